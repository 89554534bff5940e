"""ReVerb: relation phrases that match a pattern of tags and are common enough to be relations."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...syntax.morphology import verb_lemma
from ...syntax.tables import read_lines
from ..confidence import WEIGHTS
from ..extraction import SHAPES
from ..grammar.brackets import BracketFeatures
from ..grammar.valency import needs_preposition
from .chunked import Chunked, Link, Range
from .codes import NOUN_PHRASE
from .drafting import ShallowFeatures
from .extractor import ShallowExtractor
from .subjects import before_aside

LEXICON = WEIGHTS / "reverb-relations.txt.gz"

# V | V P | V W* P, where matches that touch merge. The letters are those of `shallow.codes`.
_V = r"(?:r*+[vbpg](?:r*[bpg])*+t?(?:r(?!r*[jBIv]))*+)"
_V_P = rf"(?:{_V}(?:[tif]++|o(?=r*b))?)"
SHORT_RELATION = re.compile(rf"(?=[rvbpg]){_V_P}(?:(?!r*v){_V_P})*+")
_W_P = re.compile(rf"[BIjr]++(?:[tif]++|o(?=r*b))(?:(?!r*v){_V_P})*+(?=_*[BIj])")
_RELATIVE_HEAD = re.compile(rf"({NOUN_PHRASE})(?:_*,?[if]?w|s)")
_AUXILIARIES = re.compile(r"[vbpg](?=r*[bpg])")


@cache
def known_relations() -> frozenset[str]:
    """The normal forms of the long relations that were seen with enough distinct pairs of arguments."""
    return frozenset(read_lines(LEXICON))


def normal_form(chunked: Chunked, start: int, end: int) -> str:
    """ "has been a founding member of" gives "be member of"."""
    codes, forms, kept = chunked.codes, chunked.forms, []
    for token in range(start, end):
        code = codes[token]
        if code in "BI":
            if codes[token + 1] != "I":
                kept.append(forms[token])
        elif code in "vbpg":
            if not _AUXILIARIES.match(codes, token):
                kept.append(verb_lemma(forms[token]))
        elif code != "r":
            kept.append(forms[token])
    return " ".join(kept)


def relation_matches(chunked: Chunked) -> Iterator[tuple[int, int, int]]:
    """Where each relation starts, where its short match ends, and where its longest does."""
    codes = chunked.codes
    for match in SHORT_RELATION.finditer(codes):
        start, end = match.span()
        before, verb = codes[start - 1] if start else "", match[0].lstrip("r")[0]
        if before != "o" and (verb in "vb" or before == "c"):
            longer = _W_P.match(codes, end) if codes[end - 1] not in "if" else None
            yield start, end, longer.end() if longer else end


class MatchFeatures(NamedTuple):
    subject: str
    """How it was found."""
    is_long: bool
    could_be_long: bool


_match_features = cache(MatchFeatures)


class ReVerb(ShallowExtractor):
    name = "reverb"
    features = dict.fromkeys(SHAPES, (MatchFeatures, ShallowFeatures, BracketFeatures))

    def links(self, chunked: Chunked) -> list[Link]:
        return find_links(chunked, known_relations())


def find_links(chunked: Chunked, known: frozenset[str]) -> list[Link]:
    links, subjects, covered = [], _Subjects(chunked), 0
    for start, end, longest in relation_matches(chunked):
        if start >= covered and (found := subjects.of_relation(start, links[-1] if links else None)):
            subject, way = found
            is_long = longest > end and (
                _is_chain(chunked.codes[end:longest]) or _is_known(normal_form(chunked, start, longest), known)
            )
            covered = longest if is_long else end
            links.append(Link(subject, (start, covered), _match_features(way, is_long, longest > end)))
    return links


def _is_chain(codes: str) -> bool:
    """An adjective or an infinitive cannot end the relation's meaning: "is able to", "asked him to"."""
    return codes.lstrip("r")[0] == "j" or "o" in codes


class _Subjects:
    """Finds the subject of each of a sentence's relations, from left to right."""

    __slots__ = ("_chunked", "_main", "_waiting")

    def __init__(self, chunked: Chunked) -> None:
        self._chunked = chunked
        self._main: Range | None = None  # the subject of the last main clause
        self._waiting: Range | None = None  # a noun whose relative clause came before its verb

    def of_relation(self, start: int, previous: Link | None) -> tuple[Range | None, str] | None:
        """The subject, which a command lacks, and how it was found."""
        chunked = self._chunked
        before, nearest = chunked.codes[:start].rstrip("_"), chunked.nearest_noun(start)
        is_inner = not self._main and self._opens_relative_clause(before)
        if (code := before[-1:]) in ("w", "e"):
            return (nearest, "relative") if code == "w" and nearest else None
        if self._waiting and not is_inner and code != "c":
            return self._resume(self._waiting, len(before)), "resumed"
        if nearest and nearest[1] == len(before):
            subject = chunked.widened(nearest[0]), nearest[1]
            self._main = self._main if is_inner else subject
            return subject, "adjacent"
        if previous and self._is_shared(before, start, previous):
            return self._waiting or self._main, "shared"
        return self._distant(start, nearest)

    def _distant(self, start: int, nearest: Range | None) -> tuple[Range | None, str] | None:
        if nearest:
            self._main = before_aside(self._chunked, start) or _before_apposition(self._chunked, nearest)
            return self._main, "distant"
        return (None, "command") if _is_imperative(self._chunked, start) else None

    def _opens_relative_clause(self, before: str) -> bool:
        if self._waiting or not (("w" in before or "s" in before) and (head := _RELATIVE_HEAD.search(before))):
            return False
        self._waiting = self._chunked.widened(head.start()), head.end(1)
        return True

    def _resume(self, noun: Range, stop: int) -> Range:
        """Without commas the clause between narrows the subject: "anyone who cheats fails"."""
        self._main, self._waiting = noun if "," in self._chunked.codes[noun[1] : stop] else (noun[0], stop), None
        return self._main

    def _is_shared(self, before: str, start: int, previous: Link) -> bool:
        is_joined = before.endswith(("c", ",")) or self._chunked.forms[start] == "nor"
        return is_joined and bool(self._main or self._waiting or previous.subject is None)


def _is_imperative(chunked: Chunked, start: int) -> bool:
    return chunked.codes[start:].lstrip("r")[0] == "b" or chunked.forms[start] == "do"


def _is_known(relation: str, known: frozenset[str]) -> bool:
    """The lexical constraint. A verb that needs its preposition takes any noun: "linked the outbreak to"."""
    verb, *_, preposition = relation.split(" ") * 2
    return relation in known or needs_preposition(f"{verb} something", preposition)


def _before_apposition(chunked: Chunked, nearest: Range) -> Range:
    """In "Ana Holt, the mayor, spoke" the subject is the first noun phrase."""
    start, end = chunked.widened(nearest[0]), nearest[1]
    comma = chunked.codes.rfind(",", 0, start)
    outer = chunked.nearest_noun(comma) if comma > 0 and chunked.codes[end:].lstrip("_")[:1] == "," else None
    return (chunked.widened(outer[0]), outer[1]) if outer else (start, end)
