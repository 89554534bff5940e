"""Nodes and facts. A fact is TextRunner's: one for each normal form, with a probability and its sources."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..discourse.items import DocumentId
from .referents import KIND, NAME, NAME_OR_KIND


@dataclass
class Node:
    """`type` is null for what has no name, and for a name of unknown type. `aliases` are its other names."""

    id: str
    name: str
    type: str | None
    aliases: list[str]


@dataclass
class Source:
    document: DocumentId
    start: int
    end: int
    sentence: str


@dataclass
class Claim:
    """What a fact says, apart from where it is said and how surely."""

    subject: str
    relation: str
    object: str
    arguments: list[str]
    negated: bool
    asserted: bool


@dataclass
class Fact(Claim):
    """`subject` and `object` are its nodes' names, and `links` the other nodes that it names.

    `count` is of distinct sentences; `sources` has their copies too.
    """

    count: int
    probability: float
    sources: list[Source]
    subject_id: str
    subject_type: str | None
    subject_aliases: list[str]
    object_id: str | None
    object_type: str | None
    object_aliases: list[str]
    links: list[Node]

    @property
    def has_object(self) -> bool:
        return self.object_id is not None

    @property
    def sentence(self) -> str:
        """The first that states it."""
        return self.sources[0].sentence


class Spelling(NamedTuple):
    """How often a node's referents of one sort are called so. `is_own` is false for an alias."""

    text: str
    sort: str
    is_own: bool
    uses: int


@dataclass
class Testimony(Claim):
    """A statement's words, and its sentence. `form` is the same for the copies of a sentence."""

    confidence: float
    form: int
    source: Source


def node_of(key: int, spellings: Sequence[Spelling]) -> Node:
    """It goes by the spelling that is most often a document's fullest, and by an acronym only if it has no other."""
    uses: Counter[str] = Counter()
    for spelling in spellings:
        uses[spelling.text] += spelling.uses * spelling.is_own
    name = min(uses, key=lambda text: (not uses[text], text.isupper(), -uses[text], text))
    sorts = {spelling.sort for spelling in spellings}
    aliases = [] if KIND in sorts else sorted(uses.keys() - {name})
    return Node(f"e{key:016x}", name, min(sorts - {KIND, NAME, NAME_OR_KIND}, default=None), aliases)


def probability(confidence: float, count: int) -> float:
    """The Urns model, where both facts and errors recur by Zipf's law.

    Each further sentence then adds less than the one before: the odds grow as a power of the count, here the
    first. Noisy-or takes repeats as independent, though a parser repeats its errors.
    """
    return round(confidence * count / (confidence * count + 1 - confidence), 3)


def fact_of(subject: Node, object_: Node | None, links: Iterable[Node], testimonies: Sequence[Testimony]) -> Fact:
    """Worded as by the first."""
    best: dict[int, float] = {}
    for testimony in testimonies:
        best[testimony.form] = max(testimony.confidence, best.get(testimony.form, 0))
    sources = {(s.document, s.start, s.end, s.sentence): s for s in (testimony.source for testimony in testimonies)}
    first, other = testimonies[0], object_ or Node("", "", None, [])
    # "Mumbai was formerly Bombay" would say nothing in its node's name.
    names = (first.subject, first.object) if subject.id == other.id else (subject.name, other.name)
    return Fact(
        names[0], first.relation, names[1], first.arguments, first.negated, first.asserted,
        len(best), probability(sum(best.values()) / len(best), len(best)), list(sources.values()),
        subject.id, subject.type, subject.aliases, other.id or None, other.type, other.aliases,
        sorted((link for link in links if link.id not in (subject.id, other.id)), key=lambda link: link.id),
    )  # fmt: skip
