"""Reads a name as words that can be compared with another's."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from ...syntax.broken_words import rejoined
from ..mentions import EntityType
from .lexicon import (
    COMPANY_SUFFIXES,
    GENDERS,
    GENERATIONS,
    HONORIFICS,
    LINKING_WORDS,
    OFFICIAL_NAMES,
    STANDARD_FORMS,
    TYPES,
    Gender,
)

FOREIGN_LETTER = "[\u0370-\u1dff\u1f00-\u1fff\u2e80-\ud7ff]"
"""Of another script than the Latin."""

_PLAIN = re.compile(r"(?:The )?+(?:[A-Z][a-z]{2}|\d)[A-Za-z\d]*+(?: [A-Za-z\d]++)*+", re.ASCII)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?[+#]*|&")
_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,}(?:[A-Z]\b)?(?! [A-Z][a-z]+$)|\bU\.[SK]\b\.?(?!A)")
_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_ACRONYM = 4
_OFFICIAL = {tuple(official.split()): tuple(usual.split()) for official, usual in OFFICIAL_NAMES.items()}
_THINGS = frozenset(noun for noun, kind in TYPES.items() if kind != "PERSON")
_LEADING_NOUNS = frozenset(["lake", "river", "hurricane"])
_IN_TITLES = frozenset(["to", "in", "on", "and", "with"])
"""As in "Mr Smith Goes to Washington", which is nobody."""
_OUTER_WORDS = HONORIFICS | GENERATIONS | COMPANY_SUFFIXES


@dataclass(slots=True)
class Name:
    """Shared between documents, so never changed."""

    text: str
    """As written, on one line, and without an honorific unless that is needed: "Mrs Varga"."""
    words: tuple[str, ...]
    """In lower case, without accents, article, honorific or company suffix. An acronym keeps its capitals."""
    noun: str = ""
    """The word that says what it is: "university" in "University of Leeds"."""
    honorific: str = ""
    generation: str = ""
    """As in "Tomas Reyl Jr."."""
    is_company: bool = False

    @property
    def first_word(self) -> str:
        return self.text.partition(" ")[0]

    @property
    def gender(self) -> Gender:
        return GENDERS.get(self.honorific, "")

    @property
    def type(self) -> EntityType | None:
        return "PERSON" if self.honorific else "ORG" if self.is_company else TYPES.get(self.noun)

    @property
    def is_acronym(self) -> bool:
        return len(self.words) == 1 and self.text.isupper()


@lru_cache(maxsize=20_000)
def read_name(text: str) -> Name:
    if _PLAIN.fullmatch(text):
        words = tuple(text.removeprefix("The ").lower().split())
    else:
        text = " ".join((text if text.isprintable() else rejoined(text)).split())
        words = _words(text) or (text,)
    if len(words) == 1:
        return Name(text, words)
    if words[0] in _OUTER_WORDS or words[-1] in _OUTER_WORDS:
        return _without_outer_words(text, list(words))
    return Name(text, _OFFICIAL.get(words, words), _noun(words))


def _words(text: str) -> tuple[str, ...]:
    plain = text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    written = _WORD.findall(_DOTTED.sub(lambda dotted: dotted[0].replace(".", ""), plain) if "." in plain else plain)
    if len(written) > 1 and written[0] in ("The", "the"):
        del written[0]
    if written and written[0] in STANDARD_FORMS:
        written[:1] = STANDARD_FORMS[written[0]].split()
    if len(written) == 1 and written[0].isupper() and len(written[0]) <= _LONGEST_ACRONYM:
        return (written[0],)
    return tuple(map(str.lower, written))


def _without_outer_words(text: str, words: list[str]) -> Name:
    honorific = generation = ""
    if len(words) > 1 and words[0] in HONORIFICS and _IN_TITLES.isdisjoint(words) and words[1] not in LINKING_WORDS:
        honorific = words.pop(0)
        text = text.partition(" ")[2] if len(words) > 1 and " " in text and honorific != "mrs" else text
    if len(words) > 2 and words[-1] in GENERATIONS:
        generation = words.pop()
    is_company = len(words) > 1 and words[-1] in COMPANY_SUFFIXES
    while len(words) > 1 and words[-1] in COMPANY_SUFFIXES and words[-2] not in LINKING_WORDS:
        words.pop()
    core = tuple(words)
    return Name(
        text, _OFFICIAL.get(core, core), _noun(core) if len(core) > 1 else "", honorific, generation, is_company
    )


def before_of(words: tuple[str, ...]) -> tuple[str, ...]:
    """ "Supreme Court", of "Supreme Court of Pakistan"."""
    if "of" not in words and "for" not in words:
        return words
    return next((words[:place] for place in range(1, len(words)) if words[place] in ("of", "for")), words)


def _noun(words: tuple[str, ...]) -> str:
    head = before_of(words)[-1]
    return head if head in _THINGS else words[0] if words[0] in _LEADING_NOUNS else ""
