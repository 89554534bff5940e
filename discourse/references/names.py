"""Reads a name as words that can be compared with another's."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...syntax.broken_words import rejoined
from ..mentions import EntityType
from .lexicon import COMPANY_SUFFIXES, GENDERS, GENERATIONS, HONORIFICS, LINKING_WORDS, TYPES, Gender

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?[+#]*|&")
_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,}(?:[A-Z]\b)?(?! [A-Z][a-z]+$)")
_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_ACRONYM = 4


class Name(NamedTuple):
    text: str
    """As written, on one line, and without an honorific unless that is needed: "Mrs Varga"."""
    words: tuple[str, ...]
    """In lower case, without accents, article, honorific or company suffix. An acronym keeps its capitals."""
    honorific: str
    generation: str
    """As in "Tomas Reyl Jr."."""
    is_company: bool
    noun: str
    """The word that says what it is: "university" in "University of Leeds"."""

    @property
    def gender(self) -> Gender:
        return GENDERS.get(self.honorific, "")

    @property
    def type(self) -> EntityType | None:
        return "PERSON" if self.honorific else "ORG" if self.is_company else TYPES.get(self.noun)


@lru_cache(maxsize=20_000)
def read_name(text: str) -> Name:
    text = " ".join(rejoined(text).split())
    words = _words(text)
    honorific = generation = suffix = ""
    if len(words) > 1 and words[0] in HONORIFICS and words[1] not in LINKING_WORDS:
        honorific = words.pop(0)
        text = text.partition(" ")[2] if len(words) > 1 and " " in text and honorific != "mrs" else text
    if len(words) > 2 and words[-1].lower() in GENERATIONS:
        generation = words.pop().lower()
    while len(words) > 1 and words[-1].lower() in COMPANY_SUFFIXES and words[-2] not in LINKING_WORDS:
        suffix = words.pop()
    return Name(text, tuple(words) or (text,), honorific, generation, bool(suffix), _noun(words))


def _words(text: str) -> list[str]:
    plain = text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    written = _WORD.findall(_DOTTED.sub(lambda dotted: dotted[0].replace(".", ""), plain) if "." in plain else plain)
    if len(written) > 1 and written[0] in ("The", "the"):
        del written[0]
    if len(written) == 1 and written[0].isupper() and len(written[0]) <= _LONGEST_ACRONYM:
        return written
    return [word.lower() for word in written]


def _noun(words: list[str]) -> str:
    head = next((words[place - 1] for place in range(1, len(words)) if words[place] in ("of", "for")), None)
    nouns = [head] if head else [words[-1], words[0]] if len(words) > 1 else []
    for place, noun in enumerate(nouns):
        if TYPES.get(noun, "PERSON") != "PERSON" and (place == 0 or noun in ("lake", "river", "hurricane")):
            return noun
    return ""
