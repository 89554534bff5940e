"""Documents as the resolver reads them, cut into passages that the teacher can take in at once."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...discourse.quotations import within_quotations
from ...discourse.references.entities import Line, NounPhrase
from ...discourse.references.lexicon import PRONOUNS
from ...discourse.references.resolver import Resolver
from ...discourse.sections import split
from ...evaluation.references import Document
from ...extractors.extraction import Span
from ...routers import Pipeline

PASSAGE_TOKENS = 260


class Passage(NamedTuple):
    text: str
    start: int
    """Its offset in the document, which its lines count from too."""
    lines: Sequence[Line]

    def phrases(self) -> list[tuple[NounPhrase, Span]]:
        return [(p, line.span(p.first, p.head)) for line in self.lines for p in line.phrases if line.is_own(p)]


def read_lines(text: str, pipeline: Pipeline) -> list[Line]:
    section = [*pipeline.analyse(list(split(text)))]
    resolver = Resolver()
    deque(within_quotations(section), 0)
    deque(resolver.read(section), 0)
    return resolver.lines


def passages(text: str, lines: Sequence[Line], first_size: int = PASSAGE_TOKENS) -> Iterator[Passage]:
    first, room = 0, first_size
    for after, line in enumerate(lines, 1):
        room -= len(line.codes)
        if room <= 0 or after == len(lines):
            start = lines[first].analysis.item.start
            yield Passage(text[start : line.analysis.item.end], start, lines[first:after])
            first, room = after, PASSAGE_TOKENS


def is_third_person(phrase: NounPhrase, line: Line) -> bool:
    return phrase.form == "pronoun" and PRONOUNS[line.sentence.forms[phrase.head]].person != "I"


def clusters_of(lines: Sequence[Line], clusters: Sequence[Sequence[Sequence[int]]]) -> dict[NounPhrase, int]:
    """A labelled mention is the first and longest phrase that ends in it: "the mayor" of "the mayor of Leeds"."""
    ending: dict[int, list[tuple[int, NounPhrase]]] = {}
    for line in lines:
        for phrase in line.phrases:
            start, end = line.span(phrase.opening, phrase.head)
            ending.setdefault(end, []).append((start, phrase))
    found = {}
    for number, cluster in enumerate(clusters):
        for start, end in cluster:
            within = [
                (max(opening, start), -place, phrase.form != "group", phrase)
                for place in range(start + 1, end + 1)
                for opening, phrase in ending.get(place, ())
                if opening >= start or phrase.form != "group"
            ]
            if within:
                found[min(within, key=lambda ranked: ranked[:3])[3]] = number
    return found


def gold_clusters(document: Document, lines: Sequence[Line]) -> dict[NounPhrase, int]:
    """GAP labels one of a person's names, which stands for them all."""
    clusters = clusters_of(lines, document["clusters"])
    if document["source"] == "gap":
        named = {phrase.entity for phrase in clusters if phrase.form == "name"}
        clusters |= {name: 0 for line in lines for name in line.names if name.entity and name.entity in named}
    return clusters


def is_labelled(document: Document, phrase: NounPhrase, clusters: Mapping[NounPhrase, int]) -> bool:
    """Whether a phrase in no cluster is known to refer to nothing. GAP labels one pronoun, and LitBank no things."""
    return phrase in clusters or document["source"] not in ("gap", "litbank")
