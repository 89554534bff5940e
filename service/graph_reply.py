"""The `graph` of a reply: the product's own merging, with sentences and nodes named by reference to keep it small."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..graph.facts import Claim, Fact, Node
from ..graph.memory import merge_results
from ..graph.passages import Titles
from ..routers import SentenceResult
from .threads import Checkpoint

MOST_SENTENCES = 10_000
"""Their results are all held at once."""


@dataclass
class GraphFact(Claim):
    """`links` has the ids of the other nodes that it names, and `sentences` the places of those that state it."""

    probability: float
    subject_id: str
    object_id: str | None
    links: list[str]
    sentences: list[int]


@dataclass
class GraphReply:
    nodes: list[Node]
    facts: list[GraphFact]


def graph_reply(results: Sequence[SentenceResult], titles: Titles, checkpoint: Checkpoint) -> GraphReply:
    places: dict[tuple[object, ...], int] = {}

    def noted() -> Iterator[SentenceResult]:
        for place, result in enumerate(results):
            checkpoint()
            places.setdefault((result.document, result.start, result.text), place)
            yield result

    def by_reference(fact: Fact) -> GraphFact:
        return GraphFact(
            fact.subject, fact.relation, fact.object, fact.arguments, fact.negated, fact.asserted, fact.probability,
            fact.subject_id, fact.object_id, [link.id for link in fact.links],
            [places[source.document, source.start, source.sentence] for source in fact.sources],
        )  # fmt: skip

    nodes, facts = merge_results(noted(), titles=titles, unasserted=True)
    return GraphReply(nodes, list(map(by_reference, facts)))
