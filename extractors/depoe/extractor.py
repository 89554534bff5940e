"""Runs the rules on each clause of a sentence."""

from collections.abc import Iterator
from typing import ClassVar

from ...syntax.sentence import Sentence
from ..confidence import Logistic, load_model
from ..drafts import Draft, Features
from ..extraction import MAX_EXPANSION, Shape
from ..extractor import Extractor
from ..grammar.analysis import analyse
from ..grammar.arguments import subjects
from ..grammar.clauses import Clause, in_order
from ..grammar.coordination import pairs_up
from ..grammar.features import ClauseFeatures
from ..grammar.nouns import Noun, argument_at
from ..grammar.tree import Tree
from . import vetoes
from .appraisal import CutFeatures, SubjectFeatures, cut_features, doubt_class, subject_features
from .nary import TupleFeatures, clause_tuple
from .nominal import NounRuleFeatures, nominal_drafts
from .proposals import ObjectFeatures, Proposal, Proposer
from .ranking import pick
from .triples import apply_rules


class DepOE(Extractor):
    name = "depoe"
    needs_parse = True
    features: ClassVar = {
        "triples": (ObjectFeatures, ClauseFeatures, SubjectFeatures, CutFeatures, NounRuleFeatures),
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
                doubt = doubt_class(sentence.doubt)
                drafts = [draft for proposer in self._proposers(tree) for draft in self._chosen(proposer, doubt)]
            return drafts + nominal_drafts(tree, self.shape, self.max_expansion)

    def proposals(self, sentence: Sentence) -> Iterator[Draft]:
        """Every triple that the ranker would choose from."""
        for proposer in self._proposers(analyse(sentence)):
            clause, proposals = proposer.clause, [proposal for rivals in proposer.groups for proposal in rivals]
            drafts = [_draft(clause, s, p, p.features) for s in proposer.subjects for p in proposals]
            yield from _paired(clause.tree, drafts)

    def _proposers(self, tree: Tree) -> Iterator[Proposer]:
        for clause in in_order(tree):
            if found := _subjects(clause, self.max_expansion):
                apply_rules(proposer := Proposer(clause, found, self.max_expansion))
                yield proposer

    def _chosen(self, proposer: Proposer, doubt: int) -> list[Draft]:
        clause, drafts = proposer.clause, []
        chosen = [proposal for rivals in proposer.groups for proposal in pick(rivals, self.ranker)]
        chosen = [proposal for proposal in chosen if not vetoes.rule.any(clause, proposal)]
        for subject in proposer.subjects if chosen else ():
            shared = subject_features(clause, subject, doubt)
            for proposal in chosen:
                features = *proposal.features, shared, cut_features(clause, subject, proposal)
                drafts.append(_draft(clause, subject, proposal, features))
        return _paired(clause.tree, drafts)


def _subjects(clause: Clause, limit: int) -> list[Noun]:
    if clause.continued or clause.is_free_relative:
        return []
    found = subjects(clause, limit)
    return [subject for subject in found if not vetoes.clause_rule.any(clause, subject)]


def _draft(clause: Clause, subject: Noun, proposal: Proposal, features: Features) -> Draft:
    context = clause.context + subject.context + proposal.slot.context
    return Draft(
        subject.argument, proposal.slot.relation, argument_at(proposal.head, proposal.object), (), context, features
    )


def _paired(tree: Tree, drafts: list[Draft]) -> list[Draft]:
    return [draft for draft in drafts if pairs_up(tree, draft.tokens)] if "respectively" in tree.forms else drafts
