"""A few documents' graph, without a database."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from .facts import Fact, Node, Spelling, Testimony, fact_of, node_of
from .joins import joined
from .passages import Titles, readings
from .referents import PART, Naming, Referent
from .statements import Selection

if TYPE_CHECKING:
    from ..routers import SentenceResult

_FactKey = tuple[str, str | None, int]
"""The ids of its subject and object, and its predicate."""


class Merged(NamedTuple):
    nodes: list[Node]
    facts: list[Fact]


def merge_results(
    results: Iterable["SentenceResult"],
    *,
    titles: Titles | None = None,
    unasserted: bool = False,
    pronouns: bool = False,
    min_confidence: float = 0,
) -> Merged:
    """The nodes and facts that `hybrid-openie merge` would make of these results, in the order of the text."""
    passages, selection = list(readings(results, titles=titles)), Selection(unasserted, pronouns, min_confidence)
    uses: Counter[Naming] = Counter()
    for passage in passages:
        uses.update(passage.namings())
    nodes = _nodes(uses)
    testimonies: defaultdict[_FactKey, list[Testimony]] = defaultdict(list)
    links: defaultdict[_FactKey, dict[str, Node]] = defaultdict(dict)
    touched: dict[str | None, Node] = {}
    for told in (told for passage in passages for told in passage.sentences):
        for said in filter(selection.admits, told.statements):
            named = [nodes[n.referent] for n in (said.subject, said.object, *said.links) if n and n.referent in nodes]
            key = named[0].id, named[1].id if said.object else None, said.predicate
            for node in named:
                touched[node.id] = links[key][node.id] = node
            words = said.said[0], said.relation, said.said[1], said.arguments, said.negated, said.asserted
            testimonies[key].append(Testimony(*words, said.confidence, told.form, told.source))
    facts = [fact_of(touched[key[0]], touched.get(key[1]), links[key].values(), testimonies[key]) for key in links]
    return Merged(list(touched.values()), facts)


def _nodes(uses: Counter[Naming]) -> dict[Referent, Node]:
    referents = {naming.referent for naming in uses}
    roots = joined(referents, [(naming.referent, naming.claim) for naming in uses if naming.claim])
    spellings: defaultdict[Referent, list[Spelling]] = defaultdict(list)
    for (referent, text, is_alias, _), count in uses.items():
        if referent.sort != PART:
            spellings[roots.get(referent, referent)].append(Spelling(text, referent.sort, not is_alias, count))
    nodes = {root: node_of(root.key, found) for root, found in spellings.items()}
    return {referent: nodes[root] for referent in referents if (root := roots.get(referent, referent)) in nodes}
