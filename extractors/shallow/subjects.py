"""Widens the noun phrase that an extractor found to the whole subject, and splits it where it is a list."""

import re

from ...syntax.morphology import BE
from ..grammar.collective import subjects_are_joint
from ..lexicon import DAYS, JOINT_NOUNS, TIME_NOUNS
from ..tokens import has
from .chunked import BACKWARD_NOUN, NOUN, Chunked, Link, Member, Range
from .codes import NOUN_PHRASE
from .lists import members

_NP = BACKWARD_NOUN
# This one reads the codes backwards.
_LISTED_BEFORE = re.compile(rf"c,?{_NP}(?:[if]{_NP})*(?:,{_NP}(?=,B|,I|$))*c?(?=$|[,.sw_])")
_BEFORE_ASIDE = re.compile(rf"(?:^|(?<=[,.s]))[_r]*+({NOUN_PHRASE}(?:_*(?:c|p?i++){NOUN_PHRASE})*+)_*,")
_CHUNK = re.compile("[BI]I*")


def before_aside(chunked: Chunked, verb: int) -> Range | None:
    """In "Other faults, such as rust, cause it" the first verb's subject is the first noun before a comma."""
    codes = chunked.codes
    if codes[verb - 1 : verb + 1] != ",v" or "v" in codes[:verb]:
        return None
    for found in _BEFORE_ASIDE.finditer(codes, 0, verb):
        head = found.end(1) - 1
        if chunked.forms[head] not in TIME_NOUNS and chunked.tags[head] != "CD":
            return found.span(1)
    return None


def subjects(chunked: Chunked, link: Link, verb: str, limit: int) -> tuple[list[Member], int]:
    """The subject's conjuncts, and where the first begins."""
    if link.subject is None:
        return [(("you",), ())], link.relation[0]
    start, stop = link.subject
    before = chunked.codes[start - 1] if start else ""
    if before in ("B", "I") and chunked.forms[start] in DAYS and (noun := chunked.nearest_noun(start)):
        start, stop = chunked.widened(noun[0]), noun[1]  # "Troops today seized"
    elif before and has(chunked.limiting, start - 1):
        start = _with_limit(chunked, start)
    elif before == "c" and (opening := _list_start(chunked, start)) is not None:
        is_whole = has(chunked.limiting, opening) or _are_joint(chunked, (opening, stop), link.relation, verb)
        return members(chunked, opening, stop, 1 if is_whole else limit), opening
    return [(chunked.phrase(start, stop), ())], start


def _with_limit(chunked: Chunked, start: int) -> int:
    """ "Not all", "Only", "Neither Jo nor"."""
    if chunked.forms[start - 1] == "nor":
        return chunked.forms.index("neither") if "neither" in chunked.forms[:start] else start - 1
    return start - 1 if chunked.codes[start - 1] == "r" else start


def _list_start(chunked: Chunked, start: int) -> int | None:
    """In "Jo sold tea and Al left", "tea" is no subject."""
    codes = chunked.codes
    if not (listed := _LISTED_BEFORE.match(chunked.reversed, len(codes) - start)):
        return None
    opening = len(codes) - listed.end()
    follows_verb = "v" in codes[codes.rfind(",", 0, start - 2) + 1 : start]
    return None if follows_verb and codes[opening - 1] != "s" else opening


def _are_joint(chunked: Chunked, subject: Range, relation: Range, verb: str) -> bool:
    forms, (start, stop) = chunked.forms, relation
    if forms[subject[0]] == "both" or "respectively" in forms or "or" in forms[slice(*subject)]:
        return False
    if chunked.tags[start] == "VBZ" or (verb in BE and _is_group(chunked, start + 1)):
        return True
    has_object = chunked.codes[stop - 1] not in "if" and NOUN.match(chunked.codes, stop) is not None
    return subjects_are_joint(verb, forms[start:], has_object)


def _is_group(chunked: Chunked, start: int) -> bool:
    if not (chunk := _CHUNK.match(chunked.codes, start)):
        return False
    return chunked.tags[chunk.end() - 1] in ("NNS", "NNPS") or chunked.forms[chunk.end() - 1] in JOINT_NOUNS
