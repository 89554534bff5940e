"""Runs the rules on each clause of a sentence."""

from collections.abc import Iterator

from ...syntax.sentence import Sentence
from ..confidence import Logistic, load_model
from ..drafts import Draft
from ..extraction import MAX_EXPANSION, Shape
from ..extractor import Extractor
from ..tokens import tokens_of
from .clauses import Clause, find_clauses, is_free_relative, is_gerund, link_clauses
from .nary import clause_tuple
from .nominal import nominal_drafts
from .ranking import pick
from .tree import Tree
from .triples import ClauseRules, Proposal, pairs_up
from .truth import mark_context


def analyse(sentence: Sentence) -> tuple[Tree, dict[int, Clause]]:
    tree = Tree(sentence)
    clauses = find_clauses(tree)
    link_clauses(tree, clauses)
    mark_context(tree, clauses)
    return tree, clauses


class DepOE(Extractor):
    name = "depoe"
    needs_parse = True

    def __init__(
        self,
        shape: Shape = "triples",
        max_expansion: int = MAX_EXPANSION,
        confidence: Logistic | None = None,
        ranker: Logistic | None = None,
    ) -> None:
        super().__init__(shape, max_expansion, confidence)
        self.ranker = ranker or load_model("depoe-ranker")

    def draft(self, sentence: Sentence) -> list[Draft]:
        tree, clauses = analyse(sentence)
        drafts: list[Draft] = []
        for verb in sorted(clauses):
            clause = clauses[verb]
            if is_free_relative(tree, clause):
                continue
            if self.shape == "clauses":
                drafts += filter(None, [clause_tuple(tree, clauses, clause)])
            elif not (clause.continued or is_gerund(tree, clause)):
                rules = ClauseRules(tree, clauses, clause, self.max_expansion)
                if rules.proposals:
                    picked = pick(rules.proposals, self.ranker)
                    for place, proposal in enumerate(picked):
                        proposal.features += (min(place, 3), min(len(picked), 5))
                    drafts += _drafts(tree, clause, rules, picked)
        return drafts + nominal_drafts(tree, clauses, self.shape, self.max_expansion)

    def proposals(self, sentence: Sentence) -> Iterator[Draft]:
        """Every triple that the ranker would choose from."""
        tree, clauses = analyse(sentence)
        for clause in clauses.values():
            if not (clause.continued or is_gerund(tree, clause) or is_free_relative(tree, clause)):
                rules = ClauseRules(tree, clauses, clause, self.max_expansion)
                yield from _drafts(tree, clause, rules, rules.proposals)


def _drafts(tree: Tree, clause: Clause, rules: ClauseRules, proposals: list[Proposal]) -> list[Draft]:
    is_paired = "respectively" in tree.forms
    return [
        Draft(subject.whole, p.relation, p.object, (), clause.context + subject.context + p.context, p.features)
        for subject in rules.subjects
        for p in proposals
        if not is_paired or pairs_up(tree, tokens_of(subject.whole) | tokens_of(p.relation) | tokens_of(p.object))
    ]
