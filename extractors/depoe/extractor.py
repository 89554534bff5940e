"""Runs the rules on each clause of a sentence."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import ClassVar

from ...syntax.sentence import Sentence
from ..confidence import Logistic, load_model
from ..drafts import Draft, Features
from ..extraction import MAX_EXPANSION, Shape
from ..extractor import Extractor
from ..grammar.analysis import analyse, analysed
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
from .vetoes import unvetoed

# Each step runs on this many sentences before the next begins, so that its code and their trees stay in the cache.
_TOGETHER = 40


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
        return self._draft_together([sentence])[0]

    def draft_all(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        groups = [sentences[start : start + _TOGETHER] for start in range(0, len(sentences), _TOGETHER)]
        return [self.scored(drafts) for group in groups for drafts in self._draft_together(group)]

    def proposals(self, sentence: Sentence) -> Iterator[Draft]:
        """Every triple that the ranker would choose from."""
        tree = analyse(sentence)
        for proposer in self._proposers([tree]):
            pairs = product(proposer.subjects, chain.from_iterable(proposer.groups))
            yield from _paired(tree, [_draft(proposer.clause, s, p, p.features) for s, p in pairs])

    def _draft_together(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        with analysed(sentences) as trees:
            verbal = self._triples(trees) if self.shape == "triples" else _tuples(trees)
            return [found + nominal_drafts(tree, self.shape, self.max_expansion) for tree, found in zip(trees, verbal)]

    def _proposers(self, trees: list[Tree]) -> list[Proposer]:
        limit = self.max_expansion
        clauses = [clause for tree in trees for clause in in_order(tree) if clause.states_fact]
        found = [unvetoed(clause, subjects(clause, limit), vetoes.clause_rule) for clause in clauses]
        proposers = [Proposer(clause, nouns, limit) for clause, nouns in zip(clauses, found) if nouns]
        for proposer in proposers:
            apply_rules(proposer)
        return proposers

    def _triples(self, trees: list[Tree]) -> list[list[Draft]]:
        proposers = self._proposers(trees)
        picked = [pick(proposer.groups, self.ranker) for proposer in proposers]
        chosen = [unvetoed(proposer.clause, found, vetoes.rule) for proposer, found in zip(proposers, picked)]
        doubts = {tree: doubt_class(tree.sentence.doubt) for tree in trees}
        drafts: dict[Tree, list[Draft]] = {tree: [] for tree in trees}
        for proposer, proposals in zip(proposers, chosen):
            clause = proposer.clause
            for subject in proposer.subjects if proposals else ():
                shared = subject_features(clause, subject, doubts[clause.tree])
                for proposal in proposals:
                    features = *proposal.features, shared, cut_features(clause, subject, proposal)
                    drafts[clause.tree].append(_draft(clause, subject, proposal, features))
        return [_paired(tree, found) for tree, found in drafts.items()]


def _tuples(trees: list[Tree]) -> list[list[Draft]]:
    return [list(filter(None, map(clause_tuple, in_order(tree)))) for tree in trees]


def _draft(clause: Clause, subject: Noun, proposal: Proposal, features: Features) -> Draft:
    slot, object_ = proposal.slot, argument_at(proposal.head, proposal.object)
    return Draft(
        subject.argument, slot.relation, object_, (), clause.context + subject.context + slot.context, features
    )


def _paired(tree: Tree, drafts: list[Draft]) -> list[Draft]:
    return [draft for draft in drafts if pairs_up(tree, draft.tokens)] if "respectively" in tree.forms else drafts
