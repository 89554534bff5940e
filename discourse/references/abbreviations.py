"""Whether some capitals stand for some words."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from .lexicon import LINKING_WORDS
from .names import Name, before_of

ABBREVIATION = re.compile(r"(?=(?:[^A-Z]*[A-Z]){2})[A-Za-z][A-Za-z\d&.-]{1,9}")
_FEWEST_SHARED = 3


def initials(words: Sequence[str]) -> str:
    return "".join([word[0] for word in words if word not in LINKING_WORDS and word[0].isalnum()]).upper()


def acronyms(name: Name) -> set[str]:
    """What may stand for a name unexplained: "SEC" for the U.S. Securities and Exchange Commission."""
    words = name.words
    forms = [words, before_of(words), name.text.lower().removeprefix("the ").split()]
    if words[:2] == ("united", "states") and len(words) > 4:
        forms.append(words[2:])
    return {*map(initials, forms), "".join([word[0] for word in words]).upper()}


def letters(abbreviation: str) -> str:
    return "".join(filter(str.isalpha, abbreviation.removesuffix("s"))).upper()


def is_drawn_from(abbreviation: str, text: str) -> bool:
    """Its letters stand in the text in order, from the first: "NAVFOR" and "Naval Forces"."""
    wanted, rest = letters(abbreviation), iter(text.upper())
    return text[:1].upper() == wanted[:1] and all(letter in rest for letter in wanted)


def has_its_initials(abbreviation: str, text: str) -> bool:
    """Among others, or all but one of them: "US-ACAN" and "Advisory Committee on Antarctic Names"."""
    wanted, own = letters(abbreviation), initials(re.split(r"[\s-]+", text.strip("-")))
    shared = sum(block.size for block in SequenceMatcher(None, wanted, own).get_matching_blocks())
    return shared >= max(min(len(wanted), len(own)) - 1, _FEWEST_SHARED)


def long_form_start(words: Sequence[str], end: int, abbreviation: str) -> int | None:
    """Where the words start that end at `end` and have the abbreviation's letters for initials."""
    wanted = letters(abbreviation)
    for start in range(end - 2, max(end - 2 * len(wanted) - 3, -1), -1):
        if words[start] in ("(", ")", ";", ":"):
            break
        if words[start][0].upper() == wanted[0] and words[start] not in LINKING_WORDS:
            every = "".join([word[0] for word in words[start:end] if word[0].isalpha()]).upper()
            if wanted in (initials(words[start:end]), every):
                return start
    return None
