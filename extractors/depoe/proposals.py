"""The ways in which one argument of a clause can be bounded, as triples for the ranker to choose among."""

from bisect import bisect
from dataclasses import dataclass

from ..confidence import size_class
from ..drafts import Features, Reasons
from ..lexicon import words
from ..tokens import Phrase, Tokens, between, first, then, tokens_of
from .arguments import objects
from .clauses import Clause, Complement, is_limited
from .dependents import read_preposition
from .features import CERTAINTY_CLASSES, clause_features
from .nouns import Noun
from .tree import Tree
from .valency import preposition

_DEEPEST = 2
# "a part of Spain" is about Spain, so "a part" alone is never an argument.
_PARTITIVES = words(
    "number lot lots part parts kind type sort group series variety range piece pair couple majority rest half "
    "percent % total amount set form portion"
)


@dataclass(slots=True)
class Slot:
    """A place in a clause that an object can fill."""

    rule: str
    relation: Phrase
    is_required: bool = True
    """Whether it must be filled, whatever the ranker thinks."""
    certainty: float = 1.0
    preposition: str = ""
    context: Reasons = ()
    depth: int = 0
    """How many noun phrases it lies within."""


@dataclass(slots=True)
class Proposal:
    slot: Slot
    object: Phrase
    features: Features
    claim: Tokens
    """Two proposals of a group whose claims overlap say the same thing, and only one of them may stay."""


class Proposer:
    """Collects one clause's proposals, in groups of possible rivals. They hold for each of its `subjects`."""

    __slots__ = ("_shared", "clause", "clauses", "groups", "limit", "subjects", "tree")

    def __init__(
        self, tree: Tree, clauses: dict[int, Clause], clause: Clause, subjects: list[Noun], limit: int
    ) -> None:
        self.tree, self.clauses, self.clause, self.subjects = tree, clauses, clause, subjects
        self.limit = limit // len(subjects)
        """How many ways an object may still be split."""
        self.groups: list[list[Proposal]] = []
        self._shared = clause_features(tree, clause, subjects[0], len(subjects))

    def add(self, slot: Slot, object_: Phrase, head: int, extent: str = "") -> None:
        """A proposal that has no rival."""
        self.groups.append([self._proposal(slot, object_, head, extent)])

    def add_bounded(self, slots: list[Slot], argument: Noun, limit: int) -> None:
        """Every way to bound an argument, in each of some rival slots."""
        self.groups.append([])
        for slot in slots:
            self._bound(slot, argument, limit)

    def _bound(self, slot: Slot, argument: Noun, limit: int) -> None:
        """ "bought a mill in Leeds" gives (bought, a mill in Leeds), or (bought, a mill), (bought a mill in, Leeds)."""
        tree, head, group = self.tree, argument.head, self.groups[-1]
        group.append(self._proposal(slot, argument.whole, head, "whole" if argument.modifiers else ""))
        if argument.core != argument.whole:
            group.append(self._proposal(slot, argument.core, head, "core"))
        if slot.depth == _DEEPEST:
            return
        if tree.deps[head] == "pcomp" and not argument.modifiers and tree.child(head, "conj") is None:
            self._descend(slot, 0, head, limit)
        for modifier in argument.modifiers:
            stem, tokens = tokens_of(argument.core), tree.below[modifier]
            if stem >> modifier & 1:
                is_last = stem.bit_length() <= tokens.bit_length()
                stem = tree.tidy(stem & between(0, first(tokens)))
                if tree.forms[modifier] == "of" and _stands_alone(tree, head, modifier):
                    group.append(self._proposal(slot, stem, head, "bare"))
                if not is_last:
                    continue
            self._descend(slot, stem, modifier, limit)

    def _descend(self, outer: Slot, stem: Tokens, modifier: int, limit: int) -> None:
        """Moves the relation's end to a preposition or a verb within the argument: (has the right to veto, laws)."""
        tree, depth = self.tree, outer.depth + 1
        relation, certainty = then(outer.relation, stem), min(outer.certainty, tree.certainty[modifier])
        for place, phrase in enumerate(_inner_complements(tree, self.clauses, modifier)):
            found = objects(tree, self.clause, phrase.head, 0, phrase.link, limit)
            word = "" if phrase.kind == "infinitive" else preposition(tree, phrase)
            # With no noun before it, as in "after giving a speech", this stands in for the whole argument.
            is_required = outer.is_required and not stem and not place
            for argument in found:
                context = outer.context + phrase.context + argument.context
                rule, longer = f"noun{depth}+{phrase.kind}", then(relation, phrase.link)
                self._bound(
                    Slot(rule, longer, is_required, certainty, word, context, depth), argument, limit // len(found)
                )

    def _proposal(self, slot: Slot, object_: Phrase, head: int, extent: str) -> Proposal:
        tree, relation = self.tree, slot.relation
        tokens = object_ if isinstance(object_, int) else tokens_of(object_)
        end = tokens.bit_length()
        features = (
            slot.rule,
            extent,
            slot.preposition,
            tree.tags[head],
            tree.deps[head],
            tree.entities[head],
            size_class(tokens.bit_count()),
            size_class((relation if isinstance(relation, int) else tokens_of(relation)).bit_count()),
            bisect(CERTAINTY_CLASSES, slot.certainty),
            tree.tags[end] if end < len(tree.tags) else "",
            isinstance(relation, int),
            *self._shared,
        )
        # A determiner that conjuncts share does not make them rivals.
        return Proposal(slot, object_, features, tokens & -(1 << head) or 1 << head)


def _stands_alone(tree: Tree, head: int, of: int) -> bool:
    """ "became a justice of the High Court" also says "became a justice"."""
    if tree.tags[head][:2] != "NN" or tree.forms[head] in _PARTITIVES or tree.forms[head - 1] == "the":
        return False
    return any(tree.tags[child][:3] == "NNP" for child in tree.children[of])


def _inner_complements(tree: Tree, clauses: dict[int, Clause], modifier: int) -> list[Complement]:
    if tree.deps[modifier] == "prep":
        found: list[Complement] = []
        read_preposition(tree, modifier, 0, found)
        return [phrase for phrase in found if phrase.kind != "stranded"]
    inner = clauses.get(modifier)
    if inner is None or inner.subject is not None or inner.object is None or is_limited(tree, inner):
        return []
    link = inner.group | tokens_of(objects(tree, inner, inner.object, 0, 0, 1)[0].core)
    further = [Complement("further", then(link, c.link), c.head) for c in inner.complements if c.kind == "prep"]
    return [Complement("infinitive", inner.group, inner.object), *further]
