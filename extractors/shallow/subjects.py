"""Widens the noun phrase that an extractor found to the whole subject, and splits it where it is a list."""

import re

from ...syntax.morphology import BE
from ..grammar.collective import subjects_are_joint
from ..lexicon import JOINT_NOUNS
from ..tokens import has
from .chunked import BACKWARD_NOUN, NOUN, Chunked, Link, Member, Range

_NP = BACKWARD_NOUN
_LISTED_BEFORE = re.compile(rf"c,?{_NP}(?:[if]{_NP})*(?:,{_NP}(?=,B|,I|$))*c?(?=$|[,.sw_])")
_CHUNK = re.compile("[BI]I*")


def subjects(chunked: Chunked, link: Link, verb: str, limit: int) -> tuple[list[Member], int]:
    """The subject's conjuncts, and where the first begins."""
    if link.subject is None:
        return [(("you",), ())], link.relation[0]
    start, stop = link.subject
    if start and chunked.limiting and has(chunked.limiting, start - 1) and chunked.codes[start - 1] == "r":
        start -= 1  # "Not all", "Only"
    if start and chunked.forms[start - 1] == "nor":
        start = chunked.forms.index("neither") if "neither" in chunked.forms[:start] else start - 1
    elif start and chunked.codes[start - 1] == "c" and (opening := _list_start(chunked, start)) is not None:
        is_whole = has(chunked.limiting, opening) or _are_joint(chunked, (opening, stop), link.relation, verb)
        return chunked.members(opening, stop, 1 if is_whole else limit), opening
    return [(chunked.phrase(start, stop), ())], start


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
