"""Runs the rules on each clause of a sentence."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from ...syntax.sentence import Sentence
from ..confidence import Logistic, load_model
from ..drafts import Draft
from ..extraction import MAX_EXPANSION, Shape
from ..extractor import Extractor
from ..grammar.analysis import analyse
from ..grammar.arguments import subjects
from ..grammar.clauses import in_order
from ..grammar.coordination import pairs_up
from ..grammar.features import ClauseFeatures
from ..grammar.nouns import argument_at
from ..grammar.tree import Tree
from .nary import TupleFeatures, clause_tuple
from .nominal import NounRuleFeatures, nominal_drafts
from .proposals import ObjectFeatures, Proposal, Proposer
from .ranking import pick
from .triples import apply_rules


class ChoiceFeatures(NamedTuple):
    """Where a triple stands among those that the ranker chose for its clause."""

    place: int
    chosen: int


class DepOE(Extractor):
    name = "depoe"
    needs_parse = True
    features: ClassVar = {
        "triples": (ObjectFeatures, ClauseFeatures, ChoiceFeatures, NounRuleFeatures),
        "clauses": (TupleFeatures, ClauseFeatures, NounRuleFeatures),
    }

    def __init__(
        self,
        shape: Shape = "triples",
        max_expansion: int = MAX_EXPANSION,
        confidence: Logistic | None = None,
        ranker: Logistic | None = None,
    ) -> None:
        super().__init__(shape, max_expansion, confidence)
        self.ranker = ranker or load_model("depoe-ranker", ObjectFeatures, ClauseFeatures)

    def draft(self, sentence: Sentence) -> list[Draft]:
        with analyse(sentence) as tree:
            if self.shape == "clauses":
                drafts = list(filter(None, map(clause_tuple, in_order(tree))))
            else:
                drafts = [draft for proposer in self._proposers(tree) for draft in self._chosen(proposer)]
            return drafts + nominal_drafts(tree, self.shape, self.max_expansion)

    def proposals(self, sentence: Sentence) -> Iterator[Draft]:
        """Every triple that the ranker would choose from."""
        for proposer in self._proposers(analyse(sentence)):
            yield from _drafts(proposer, [proposal for rivals in proposer.groups for proposal in rivals])

    def _proposers(self, tree: Tree) -> Iterator[Proposer]:
        for clause in in_order(tree):
            if not (clause.continued or clause.is_free_relative) and (found := subjects(clause, self.max_expansion)):
                apply_rules(proposer := Proposer(clause, found, self.max_expansion))
                yield proposer

    def _chosen(self, proposer: Proposer) -> list[Draft]:
        chosen = [proposal for rivals in proposer.groups for proposal in pick(rivals, self.ranker)]
        for place, proposal in enumerate(chosen):
            proposal.features += (ChoiceFeatures(min(place, 3), min(len(chosen), 5)),)
        return _drafts(proposer, chosen)


def _drafts(proposer: Proposer, proposals: list[Proposal]) -> list[Draft]:
    tree, drafts = proposer.clause.tree, []
    for subject in proposer.subjects:
        argument, context = subject.argument, proposer.clause.context + subject.context
        drafts += [
            Draft(argument, p.slot.relation, argument_at(p.head, p.object), (), context + p.slot.context, p.features)
            for p in proposals
        ]
    return [draft for draft in drafts if pairs_up(tree, draft.tokens)] if "respectively" in tree.forms else drafts
