"""The ways in which one argument of a clause can be bounded, as triples for the ranker to choose among."""

from dataclasses import dataclass
from typing import NamedTuple

from ..confidence import certainty_class, size_class
from ..drafts import Features, Reasons
from ..grammar.arguments import objects
from ..grammar.clauses import Clause, Complement
from ..grammar.features import clause_features
from ..grammar.nouns import Noun, selects
from ..grammar.prepositions import read_preposition
from ..grammar.tree import NAME_TAGS, Node
from ..grammar.valency import entry, required_complement, share
from ..lexicon import words
from ..tokens import NOTHING, Phrase, Tokens, before, count, end, onward, then, tokens_of

_DEEPEST = 2
_NEEDS_OF = 15
# "a part of Spain" is about Spain, so "a part" alone is never an argument.
_PARTITIVES = words(
    "number lot lots part parts kind type sort group series variety range piece pair couple majority rest half "
    "percent % total amount set form portion"
)


class ObjectFeatures(NamedTuple):
    slot: str
    extent: str
    preposition: str
    tag: str
    dep: str
    entity: str
    size: int
    relation_size: int
    certainty: int
    next_tag: str
    is_in_order: bool


@dataclass(slots=True)
class Slot:
    """A place in a clause that an object can fill."""

    name: str
    relation: Phrase
    is_required: bool = True
    """Whether it must be filled, whatever the ranker thinks."""
    certainty: float = 1.0
    preposition: str = ""
    context: Reasons = ()
    depth: int = 0
    """How many noun phrases it lies within."""


@dataclass(slots=True, eq=False)
class Proposal:
    slot: Slot
    object: Phrase
    head: Node
    closing: Node | None
    """The object's last token."""
    said: Tokens
    """The tokens of the relation and the object."""
    features: Features
    claim: Tokens
    """Two proposals of a group whose claims overlap say the same thing, and only one of them may stay."""


class Proposer:
    """Collects one clause's proposals, in groups of possible rivals. They hold for each of its `subjects`."""

    __slots__ = ("_shared", "clause", "groups", "limit", "subjects")

    def __init__(self, clause: Clause, subjects: list[Noun], limit: int) -> None:
        self.clause, self.subjects = clause, subjects
        self.limit = limit // len(subjects)
        """How many ways an object may still be split."""
        self.groups: list[list[Proposal]] = []
        self._shared = clause_features(clause, subjects[0], len(subjects) > 1)

    def add(self, slot: Slot, object_: Phrase, head: Node, extent: str = "") -> None:
        """A proposal that has no rival."""
        self.groups.append([self._proposal(slot, object_, head, extent)])

    def bounded(self, slot: Slot, argument: Noun, limit: int) -> list[Proposal]:
        """Every way to bound an argument.

        "bought a mill in Leeds" gives (bought, a mill in Leeds), or (bought, a mill), (bought a mill in, Leeds).
        """
        head = argument.head
        rivals = [self._proposal(slot, argument.whole, head, "whole" if argument.modifiers else "")]
        if argument.core != argument.whole:
            rivals.append(self._proposal(slot, argument.core, head, "core"))
        if slot.depth == _DEEPEST:
            return rivals
        if head.dep == "pcomp" and not argument.modifiers and not head.child("conj"):
            rivals += self._within(slot, NOTHING, head, limit, is_whole=True)
        for modifier in argument.modifiers:
            rivals += self._cut_at(modifier, slot, tokens_of(argument.core), limit)
        return rivals

    def _cut_at(self, modifier: Node, slot: Slot, core: Tokens, limit: int) -> list[Proposal]:
        """The ways that part a noun from one of its modifiers."""
        if not modifier.is_in(core):
            return self._within(slot, core, modifier, limit, is_whole=True)
        head, stem = modifier.head, modifier.tree.tidy(core & before(modifier.opening.i))
        is_bare = modifier.form == "of" and _stands_alone(head, modifier)
        rivals = [self._proposal(slot, stem, head, "bare")] if is_bare else []
        if end(core) <= end(modifier.below) and modifier.form != "than":
            rivals += self._within(slot, stem, modifier, limit, _may_end_relation(modifier))
        return rivals

    def _within(self, outer: Slot, stem: Tokens, modifier: Node, limit: int, is_whole: bool) -> list[Proposal]:
        """Moves the relation's end to a preposition or a verb within the argument: (has the right to veto, laws).

        If that leaves nothing out (`is_whole`), it can stand in for the argument.
        """
        rivals, depth, is_required = [], outer.depth + 1, outer.is_required and is_whole
        relation, certainty = then(outer.relation, stem), min(outer.certainty, modifier.certainty)
        for phrase in _inner_complements(modifier):
            head, word = phrase.head, "" if phrase.kind == "infinitive" else phrase.preposition
            if head.children or head.tag != "CD" or word != "of":
                name, longer = f"noun{depth}+{phrase.kind}", then(relation, phrase.link)
                # "the son of Zeus and Leto" is not that of each.
                found = objects(self.clause, head, NOTHING, phrase.link, 1 if modifier.form == "of" else limit)
                for argument in found:
                    context = outer.context + phrase.context + argument.context
                    slot = Slot(name, longer, is_required, certainty, word, context, depth)
                    rivals += self.bounded(slot, argument, limit // len(found))
            is_required = False
        return rivals

    def _proposal(self, slot: Slot, object_: Phrase, head: Node, extent: str) -> Proposal:
        nodes, tokens, relation = head.tree.nodes, tokens_of(object_), tokens_of(slot.relation)
        stop = end(tokens)
        features = ObjectFeatures(
            slot.name,
            extent,
            slot.preposition,
            head.tag,
            head.dep,
            head.tree.entities[head.i],
            size_class(count(tokens)),
            size_class(count(relation)),
            certainty_class(slot.certainty),
            nodes[stop].tag if stop < len(nodes) else "",
            isinstance(slot.relation, int),
        )
        # A determiner that conjuncts share does not make them rivals.
        claim, closing = tokens & onward(head.i) or head.alone, nodes[stop - 1] if tokens else None
        return Proposal(slot, object_, head, closing, relation | tokens, (features, self._shared), claim)


def _may_end_relation(modifier: Node) -> bool:
    """Not "applies to all vehicles except", whose exceptions hold only together, nor "sold a part of"."""
    return not (
        modifier.makes_exception
        or selects(modifier.head)
        or modifier.head.form in _PARTITIVES
        or modifier.head.tag == "CD"
    )


def _stands_alone(head: Node, of: Node) -> bool:
    """ "became a senior judge of the High Court" also says "became a senior judge"."""
    if (
        head.tag not in {"NN", "NNS"}
        or head.form in _PARTITIVES
        or head.opening.form == "the"
        or head.i < head.opening.i + 2
    ):
        return False
    if share(entry(head), "of") >= _NEEDS_OF:
        return False
    return any(child.tag in NAME_TAGS for child in of.children)


def _inner_complements(modifier: Node) -> list[Complement]:
    if modifier.dep == "prep":
        return [phrase for phrase in read_preposition(modifier) if phrase.kind != "stranded"]
    inner = modifier.clause
    if not inner or inner.subject or not inner.object or inner.is_limited:
        return []
    link = inner.group | tokens_of(objects(inner, inner.object, NOTHING, NOTHING, 1)[0].core)
    further = [Complement("further", then(link, c.link), c.head) for c in inner.complements if c.kind == "prep"]
    if needed := required_complement(inner, inner.complements):
        return [phrase for phrase in further if phrase.head is needed.head]
    return [Complement("infinitive", inner.group, inner.object), *further]
