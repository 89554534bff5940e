"""What the ranker knows of a stretch of text: its words and trees, its phrases, and each pronoun's candidates."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ...syntax.features import DEPS, ENTITIES
from ..mentions import EntityType
from .entities import Entity, Form, Line, NounPhrase, Role
from .lexicon import COLLECTIVES, GENDERS, PRONOUNS, TYPES
from .word_classes import UNKNOWN, word_classes

PLACES = ("head", "first", "verb", "sentence", "paragraph", "quotation")
TRAITS = (
    "role",
    "form",
    "label",
    "is plural",
    "mentions",
    "last seen",
    "type",
    "gender",
    "personal",
    "female",
    "topic",
)
"""A phrase's row has its places, and then its traits, each a number below `VALUES`."""
VALUES, CANDIDATES, NOBODY = 16, 16, -1
# In tokens: how far back from its first pronoun a window starts, and after how many more it takes no new one.
_REACH, _LONGEST = 160, 1200
_MANY = 7
"""Counts of mentions, and of sentences since the last, stop here."""


def _numbered(values: Sequence[object]) -> dict[object, int]:
    return {value: number for number, value in enumerate(values)}


_ROLES, _FORMS, _LABELS = map(_numbered, (get_args(Role), get_args(Form), [*ENTITIES, "CAPITAL"]))
_DEPS = _numbered(["", *DEPS])
_TYPES, _GENDERS, _CLASSES = map(_numbered, ([None, *get_args(EntityType)], ["", "he", "she"], "?01234"))


class Kind(NamedTuple):
    traits: tuple[int, ...]
    """The last five of `TRAITS`."""
    persons: tuple[str, ...]
    """The pronouns that could stand for it."""


class Window(NamedTuple):
    phrases: list[NounPhrase]
    inputs: dict[str, NDArray[np.int64]]
    """The ranker's. `pronouns` and `candidates` count in `phrases`."""


def windows(lines: Sequence[Line], vocabulary: Mapping[str, int]) -> Iterator[Window]:
    """Each third-person pronoun is asked about in one. Text far from any is in none."""
    start = first = last = size = skipped = -1
    for number, line in enumerate(lines):
        if line.has_pronoun:
            if first >= 0 and (skipped > _REACH or size > _LONGEST):
                yield _window(lines[start : last + 1], first, vocabulary)
                first = -1
            if first < 0:
                start, first, size = _reach_back(lines, number), number, 0
            last, skipped = number, 0
        else:
            skipped += len(line.codes)
        size += len(line.codes)
    if first >= 0:
        yield _window(lines[start : last + 1], first, vocabulary)


def _reach_back(lines: Sequence[Line], number: int) -> int:
    room = _REACH
    while number and room > 0:
        number -= 1
        room -= len(lines[number].codes) + 1
    return number


class _Phrases:
    """Takes a window's phrases in order."""

    def __init__(self) -> None:
        self.phrases: list[NounPhrase] = []
        self.rows: list[int] = []
        self.pronouns: list[int] = []
        self.candidates: list[int] = []
        self._fitting = {person: [NOBODY] * CANDIDATES for person in ("he", "she", "it", "they")}
        self._seen: dict[Entity | str, tuple[int, int, Kind]] = {}

    def add(self, line: Line, shift: int, is_asked: bool) -> None:
        forms, seen, fitting, quoted = line.sentence.forms, self._seen, self._fitting, line.analysis.quoted
        for place, phrase in enumerate(line.phrases, len(self.phrases)):
            head, number = phrase.head, phrase.line
            key = (phrase.form == "name" and phrase.entity) or forms[head]
            mentions, last, kind = seen.get(key) or (0, number - _MANY, _kind(key))
            seen[key] = mentions + (mentions < _MANY), number, kind
            quotation = line.quotation_at(head) if quoted else None
            self.rows += (
                head + shift, phrase.first + shift, (head if phrase.verb < 0 else phrase.verb) + shift,
                number, line.paragraph, quotation.start + 1 if quotation else 0,
                _ROLES[phrase.role], _FORMS[phrase.form], _LABELS.get(phrase.label, 0), phrase.is_plural,
                mentions, min(number - last, _MANY), *kind.traits,
            )  # fmt: skip
            if is_asked and phrase.form == "pronoun" and kind.persons:
                self.pronouns.append(place)
                self.candidates += fitting[kind.persons[0]][:-CANDIDATES:-1]
                self.candidates.append(_later_subject(phrase, line, len(self.phrases)))
            for person in ("they",) if phrase.is_plural else kind.persons:
                fitting[person].append(place)
        self.phrases += line.phrases


def _window(lines: Sequence[Line], first_asked: int, vocabulary: Mapping[str, int]) -> Window:
    found, forms, deps, heads = _Phrases(), list[str](), list[str](), list[int]()
    for line in lines:
        found.add(line, len(forms), line.has_pronoun and line.phrases[0].line >= first_asked)
        heads += map(len(forms).__add__, line.sentence.heads or range(len(line.codes)))
        deps += line.sentence.deps or repeat("", len(line.codes))
        forms += line.sentence.forms
    inputs = {
        "words": np.fromiter(map(vocabulary.get, forms, repeat(0)), np.int64, len(forms)),
        "codes": np.frombuffer("".join([line.codes for line in lines]).encode(), np.uint8).astype(np.int64),
        "deps": np.fromiter(map(_DEPS.get, deps, repeat(0)), np.int64, len(deps)),
        "heads": np.array(heads, np.int64),
        "phrases": np.array(found.rows, np.int64).reshape(len(found.phrases), -1),
        "pronouns": np.array(found.pronouns, np.int64),
        "candidates": np.array(found.candidates, np.int64).reshape(-1, CANDIDATES),
    }
    return Window(found.phrases, inputs)


def _later_subject(pronoun: NounPhrase, line: Line, shift: int) -> int:
    """ "In her book, Ada argues"."""
    if pronoun.role != "subject" and line.codes[0] in "IGRW":
        for place, phrase in enumerate(line.phrases, shift):
            if phrase.role == "subject":
                return place if phrase.opening > pronoun.head and phrase.form != "pronoun" else NOBODY
    return NOBODY


def _traits(entity_type: EntityType | None, gender: str, word_class: str, is_topic: bool = False) -> tuple[int, ...]:
    return _TYPES[entity_type], _GENDERS[gender], _CLASSES[word_class[0]], _CLASSES[word_class[1]], is_topic


def _kind(named: Entity | str) -> Kind:
    """Until the document says what a name is, the tagger may be wrong about it."""
    if isinstance(named, str):
        return _kind_of_word(named)
    traits = _traits(named.type, named.gender, named.word_class, named.is_topic)
    if named.gender:
        return Kind(traits, (named.gender,))
    return Kind(traits, ("it", "they") if named.is_typed and named.type != "PERSON" else ("it", "they", "he", "she"))


@lru_cache(20_000)
def _kind_of_word(word: str) -> Kind:
    """Of a pronoun, or of a noun in the singular."""
    entity_type, gender, word_class = TYPES.get(word), GENDERS.get(word, ""), word_classes().get(word, UNKNOWN)
    traits = _traits(entity_type, gender, word_class)
    if word in PRONOUNS:
        return Kind(traits, () if PRONOUNS[word].person == "I" else (PRONOUNS[word].person,))
    if entity_type == "PERSON":
        return Kind(traits, ("they", gender) if gender else ("they", "he", "she"))
    if entity_type is None and word_class[0] in "?234":
        return Kind(traits, ("it", "they", "he", "she"))
    return Kind(traits, ("it", "they") if entity_type == "ORG" or word in COLLECTIVES else ("it",))
