"""Reads what follows a relation phrase: its object, and the phrases after that."""

import re
from typing import Literal, NamedTuple

from ...syntax.morphology import BE
from ..grammar.collective import objects_are_joint
from ..lexicon import ATTITUDE_VERBS, COLOURS, FACTIVES, OPEN_ENDED
from ..tokens import NOTHING, Tokens
from .chunked import Chunked, Member
from .codes import ADJECTIVE, NOUN_PHRASE

_NP = NOUN_PHRASE
_LIST_TAIL = rf"(?:(?:_*,_*{_NP})*+_*,?c_*{_NP}(?!_*r*[vb]))"
_OBJECT = re.compile(rf"_*(?:({_NP})({_LIST_TAIL})?|({ADJECTIVE})((?:,j)*,?cj)?)")
_CLAUSE = re.compile(rf"[_,.]*+s?+_*+((?:{_NP}(?:[ic]{_NP})*|e)_*r*v[^.]*)")
_FURTHER = re.compile(rf"_*(r*(?:[itf]+|ob+|i+g)+_*{_NP}{_LIST_TAIL}?|{_NP}|r+(?![vpgj]))(?!_*r*v)")


class Object(NamedTuple):
    members: list[Member]
    stop: int
    kind: Literal["clause", "noun", "adjective", "none"]


def find_object(chunked: Chunked, start: int, verb: str, limit: int) -> Object | None:
    """None where the relation is no fact without one."""
    codes = chunked.codes
    takes_clause = verb in ATTITUDE_VERBS or verb in FACTIVES or chunked.form(start) == "that"
    if takes_clause and codes[start - 1] not in "if" and (clause := _CLAUSE.match(codes, start)):
        opening = clause.start(1)
        if chunked.forms[opening - 1] in ("if", "whether"):
            opening -= 1
        return Object([(chunked.phrase(opening, clause.end()), ())], clause.end(), "clause")
    if not (match := _OBJECT.match(codes, start)):
        return Object([(NOTHING, ())], start, "none") if _is_intransitive(chunked, start, verb) else None
    stop, kind = match.end(), "noun" if match[1] else "adjective"
    if not (match[2] or match[4]) or _are_joint(chunked, start, stop, verb, kind):
        return Object([(chunked.phrase(start, stop), ())], stop, kind)
    return Object(chunked.members(start, stop, limit), stop, kind)


def _is_intransitive(chunked: Chunked, stop: int, verb: str) -> bool:
    ends_clause = chunked.code(stop) in ("", ".", ",") and chunked.codes[stop - 1] in "vbpgtr"
    return ends_clause and verb not in BE and verb not in ATTITUDE_VERBS


def _are_joint(chunked: Chunked, start: int, stop: int, verb: str, kind: str) -> bool:
    forms = chunked.forms
    if forms[stop - 1] in OPEN_ENDED or (kind == "adjective" and forms[stop - 1] in COLOURS):
        return True
    return objects_are_joint(verb, forms[start - 2], forms[start - 1] if chunked.codes[start - 1] in "if" else "")


def further_phrases(chunked: Chunked, place: int) -> tuple[list[Tokens], int]:
    """The prepositional phrases, infinitives and adverbs after an object, and where they end."""
    found = []
    while match := _FURTHER.match(chunked.codes, place):
        found.append(chunked.phrase(*match.span(1)))
        place = match.end()
    return found, place
