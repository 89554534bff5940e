"""What a search knows of a passage: its words, its names, and the words of the facts that touch each name."""

import re
import threading
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import Stemmer

from .normal_form import key_of, name_form
from .passages import Reading
from .phrases import FUNCTION_WORDS, capitalised, unqualified
from .referents import KIND
from .statements import Statement

_WORD = re.compile(r"[^\W_]{1,60}")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_MARKS = re.compile("[\u0300-\u036f]|['’]s\\b")
_STEMMER, _STEMMING = Stemmer.Stemmer("english", 0), threading.Lock()

_CUE_LETTERS = 4

TOPIC = 1
"""The lowest bit of a name's hash is set if the passage is about it."""


class Features(NamedTuple):
    """Arrays of 32-bit hashes. `cues` has a name's and then a word's, for each word of a fact that touches the name."""

    words: bytes
    names: bytes
    cues: bytes


NO_FEATURES = Features(b"", b"", b"")


def tokens(text: str) -> list[str]:
    """In lower case, without accents or a possessive."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda letter: unicodedata.normalize("NFKD", letter[0]), text)
    return _WORD.findall(_MARKS.sub("", text.casefold()))


@lru_cache(50_000)
def _cue_and_term(word: str) -> tuple[int, int]:
    with _STEMMING:
        return crc32(word[:_CUE_LETTERS].encode()), crc32(_STEMMER.stemWord(word).encode())


def terms(text: str) -> list[int]:
    return [_cue_and_term(word)[1] for word in tokens(text) if word not in FUNCTION_WORDS]


def cues(text: str) -> dict[int, int]:
    """The term of each word, by its cue: its first letters, which "founder" shares with "founded"."""
    return dict(_cue_and_term(word) for word in tokens(text) if word not in FUNCTION_WORDS)


def name_hash(words: list[str]) -> int:
    return crc32(" ".join(words[1:] if words[:1] == ["the"] else words).encode()) & ~TOPIC


@lru_cache(10_000)
def hash_of_name(name: str) -> int:
    """Looser than a node's form: a wrong hop costs a search little, and a missed one much."""
    return name_hash(tokens(name_form(unqualified(name))))


@lru_cache(10_000)
def lookup_key(name: str) -> int:
    """The same whatever its case and accents, and with or without a title's brackets."""
    return key_of(tokens(name_form(unqualified(name))) or name)


@lru_cache(1000)
def _own_cues(name: str) -> frozenset[int]:
    return frozenset(cues(name))


def _wording(statement: Statement) -> str:
    return " ".join([statement.said[0], statement.relation, statement.said[1], *statement.arguments])


def _names(reading: Reading) -> Iterator[str]:
    for told in reading.sentences:
        yield from (naming.text for naming in told.namings)
        yield from (name for start, name in capitalised(told.source.sentence) if start or " " in name)
        for said in told.statements:
            yield from (
                end.text for end in (said.subject, said.object, *said.links) if end and end.referent.sort != KIND
            )


def _topics(reading: Reading) -> list[str]:
    """The title or, without one, the first name that is a subject."""
    subjects = (said.subject for told in reading.sentences[:1] for said in told.statements)
    topic = reading.title or next((subject.text for subject in subjects if subject.referent.sort != KIND), None)
    if not topic:
        return []
    namings = [naming for told in reading.sentences for naming in told.namings]
    own = {naming.referent for naming in namings if hash_of_name(naming.text) == hash_of_name(topic)}
    return [topic, topic.partition(",")[0], *(n.text for n in namings if n.referent in own and n.claim)]


def features(reading: Reading) -> Features:
    if not reading.sentences:
        return NO_FEATURES
    words = terms(" ".join([reading.title or "", *(told.source.sentence for told in reading.sentences)]))
    names = {hashed: hashed for hashed in map(hash_of_name, _names(reading))}
    names |= {hashed: hashed | TOPIC for hashed in map(hash_of_name, _topics(reading))}
    touching = {pair for told in reading.sentences for said in told.statements for pair in _touching(said)}
    pairs = chain.from_iterable(sorted(touching))
    return Features(_packed(words), _packed(sorted(names.values())), _packed(pairs))


def _touching(statement: Statement) -> Iterator[tuple[int, int]]:
    """Each of its names, with each cue of its other words."""
    found = cues(_wording(statement))
    for end in statement.subject, statement.object, *statement.links:
        if end and end.referent.sort != KIND:
            name, own = hash_of_name(end.text), _own_cues(end.text)
            yield from [(name, cue) for cue in found if cue not in own]


def _packed(hashes: Iterable[int]) -> bytes:
    return array("I", hashes).tobytes()
