"""The name that a text opens by defining: "Low Tide (also Ebb) is a film"."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from .entities import Line
from .lexicon import PRONOUNS, TYPES
from .short_names import likely_gender
from .spellings import Spelling

_LIFE = re.compile(r"\([^()]*?(?:\bborn\b|\bn[ée]e\b|\d{3,4} ?(?:[-–—]|--) ?.{0,20}\d{3,4})")
_DEFINING = re.compile(" (?:is|was|are|were) (?:an?|the|one of) ")
_LIFE_REACH, _ALIKE = 300, 0.8


class Headword(NamedTuple):
    spelling: Spelling
    line: Line
    noun: str
    """What the text says it is; empty if it does not."""

    @property
    def has_life_dates(self) -> bool:
        return _LIFE.search(self.line.sentence.text, 0, _LIFE_REACH) is not None

    def may_be(self, pronoun: str) -> bool:
        is_person = TYPES.get(self.noun) == "PERSON" or self.has_life_dates
        return pronoun in PRONOUNS and is_person == (PRONOUNS[pronoun].person in ("he", "she"))

    def correct_type(self) -> None:
        """ "Anna Lind is a film", but "Norvik is a leader in timber" makes no person of it. Nor is one in quotes."""
        kind, spelling = TYPES.get(self.noun), self.spelling
        if kind and (kind != "PERSON" or not (spelling.name.type or (spelling.type and not self.has_life_dates))):
            spelling.type = kind
        elif self.line.codes.startswith("qM") and spelling.type == "PERSON":
            spelling.type = "WORK"

    def is_named_by(self, titled: Spelling) -> bool:
        """An article on "Bill Reyl" opens with "William Henry Reyl", and one on "Lind Manor" with "Lindh Manor"."""
        title, name = titled.name, self.spelling.name
        if titled.line == 0 or title.generation != name.generation:
            return False
        if self.spelling.type == "PERSON" and titled.type in ("PERSON", None):
            return self._is_the_person(titled) and {likely_gender(title), likely_gender(name)} != {"he", "she"}
        is_alike = len(title.words) == len(name.words) > 1 and all(map(_are_alike, title.words, name.words))
        return is_alike and not titled.phrases

    def _is_the_person(self, titled: Spelling) -> bool:
        title, name = titled.name.words, self.spelling.name.words
        if self.has_life_dates:
            return not set(title).isdisjoint(name) or _are_alike(title[-1], name[-1])
        return len(name) > len(title) > 1 and name[-1] == title[-1] and titled.type == "PERSON" and not titled.phrases


def find_headword(line: Line, first: Spelling) -> Headword | None:
    """`first` is the spelling of the first name of a text's first sentence."""
    phrase = line.names[0]
    if phrase.opening > 1 or (phrase.role == "modifier" and not first.is_title):
        return None
    headword = Headword(first, line, _predicate_noun(line) if phrase.role == "subject" else "")
    is_defined = first.is_title or _DEFINING.search(line.sentence.text) or headword.has_life_dates
    return headword if is_defined else None


def _predicate_noun(line: Line) -> str:
    """Empty for "a film and voice actress", who is no film."""
    for phrase in line.phrases:
        if phrase.role == "predicate" and phrase.form in ("definite", "indefinite"):
            noun, is_listed = line.sentence.forms[phrase.head], line.codes.startswith(("&", ","), phrase.head + 1)
            return "" if is_listed and TYPES.get(noun) != "PERSON" else noun
    return ""


def _are_alike(word: str, other: str) -> bool:
    is_comparable = word.isalpha() and word[0] == other[0]
    return word == other or (is_comparable and SequenceMatcher(None, word, other).ratio() >= _ALIKE)
