"""Reads what follows a relation phrase: its object, and the phrases after that."""

import re
from dataclasses import dataclass
from typing import Literal

from ...syntax.morphology import BE
from ..grammar.collective import objects_are_joint
from ..lexicon import ATTITUDE_VERBS, FACTIVES
from ..tokens import NOTHING, Tokens
from .chunked import Chunked, Member
from .codes import ADJECTIVE, LIST_TAIL, NOUN_PHRASE
from .lists import members

_CLAUSE_VERBS = frozenset([*ATTITUDE_VERBS, *FACTIVES])
_NP = NOUN_PHRASE
_OBJECT = re.compile(rf"_*(?:({_NP})({LIST_TAIL})?|({ADJECTIVE})((?:,j)*,?cj)?)")
_CLAUSE = re.compile(rf"[_,.]*+s?+_*+((?:{_NP}(?:[ic]{_NP})*|e)_*r*v[^.]*)")
_FURTHER = re.compile(rf"_*(r*(?:[itf]+|ob+|i+g)+_*{_NP}{LIST_TAIL}?|{_NP}|r+(?![vpgj]))(?!_*r*v)")


@dataclass(slots=True)
class Object:
    members: list[Member]
    stop: int
    kind: Literal["clause", "noun", "adjective", "none"]


def find_object(chunked: Chunked, start: int, verb: str, limit: int) -> Object | None:
    """None where the relation is no fact without one."""
    codes = chunked.codes
    takes_clause = verb in _CLAUSE_VERBS or chunked.forms[start : start + 1] == ("that",)
    if takes_clause and codes[start - 1] not in "if" and (clause := _CLAUSE.match(codes, start)):
        opening = clause.start(1) - (chunked.forms[clause.start(1) - 1] in ("if", "whether"))
        return Object([(chunked.phrase(opening, clause.end()), ())], clause.end(), "clause")
    if not (match := _OBJECT.match(codes, start)):
        return Object([(NOTHING, ())], start, "none") if _is_intransitive(chunked, start, verb) else None
    stop, kind = match.end(), "noun" if match[1] else "adjective"
    if match[2] and _opens_another_fact(chunked, start, match.end(1), stop):
        stop = match.end(1)
    elif (match[2] or match[4]) and not _are_joint(chunked, start, verb):
        return Object(members(chunked, start, stop, limit), stop, kind)
    return Object([(chunked.phrase(start, stop), ())], stop, kind)


def _is_intransitive(chunked: Chunked, stop: int, verb: str) -> bool:
    ends_clause = chunked.code(stop) in ("", ".", ",") and chunked.codes[stop - 1] in "vbpgtr"
    return ends_clause and verb not in BE and verb not in ATTITUDE_VERBS


def _opens_another_fact(chunked: Chunked, start: int, joint: int, stop: int) -> bool:
    """ "plums in August and apples in October", "fish, and Al soup" and "$18 million, or $1 a share" are no lists."""
    codes = chunked.codes
    if codes[joint : joint + 2] == ",c":
        return chunked.forms[joint + 1] != "or" or "CD" in chunked.tags[joint:stop]
    return codes[start - 2 : start] in ("Bi", "Ii") and chunked.form(stop) == chunked.forms[start - 1]


def _are_joint(chunked: Chunked, start: int, verb: str) -> bool:
    forms = chunked.forms
    return objects_are_joint(verb, forms[start - 2], forms[start - 1] if chunked.codes[start - 1] in "if" else "")


def further_phrases(chunked: Chunked, place: int) -> tuple[list[Tokens], int]:
    """The prepositional phrases, infinitives and adverbs after an object, and where they end."""
    found = []
    while match := _FURTHER.match(chunked.codes, place):
        found.append(chunked.phrase(*match.span(1)))
        place = match.end()
    return found, place
