"""What the pronouns after a word in raw text show of it. `training.references.words` counts them."""

import sys
from functools import cache
from pathlib import Path

from ...syntax.tables import read_lines

WEIGHTS = Path(__file__).parent / "weights"
WORD_CLASSES = WEIGHTS / "words.txt.gz"

UNKNOWN = "??"
"""A class is two letters. The first runs from "0", a thing, to "4", a person; the second from male to female."""


@cache
def word_classes() -> dict[str, str]:
    """Nouns are in lower case, and the first words of names have their capital."""
    return {line[2:]: sys.intern(line[:2]) for line in read_lines(WORD_CLASSES)}
