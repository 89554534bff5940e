"""Runs the rules on each clause of a sentence."""

from collections.abc import Iterator

from ...syntax.sentence import Sentence
from ..confidence import Logistic, load_model
from ..drafts import Argument, Draft
from ..extraction import MAX_EXPANSION, Shape
from ..extractor import Extractor
from .arguments import subjects
from .clauses import Clause, is_free_relative
from .coordination import pairs_up
from .dependents import find_clauses
from .links import link_clauses
from .nary import clause_tuple
from .nominal import nominal_drafts
from .proposals import Proposal, Proposer
from .ranking import pick
from .tree import Tree
from .triples import apply_rules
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
        if self.shape == "clauses":
            drafts += filter(None, [clause_tuple(tree, clauses, clauses[verb]) for verb in sorted(clauses)])
        else:
            for proposer in self._proposers(tree, clauses):
                picked = [proposal for rivals in proposer.groups for proposal in pick(rivals, self.ranker)]
                for place, proposal in enumerate(picked):
                    proposal.features += (min(place, 3), min(len(picked), 5))
                drafts += _drafts(proposer, picked)
        return drafts + nominal_drafts(tree, clauses, self.shape, self.max_expansion)

    def proposals(self, sentence: Sentence) -> Iterator[Draft]:
        """Every triple that the ranker would choose from."""
        for proposer in self._proposers(*analyse(sentence)):
            yield from _drafts(proposer, [proposal for rivals in proposer.groups for proposal in rivals])

    def _proposers(self, tree: Tree, clauses: dict[int, Clause]) -> Iterator[Proposer]:
        for verb in sorted(clauses):
            clause = clauses[verb]
            is_inner = clause.continued or is_free_relative(tree, clause)
            if not is_inner and (found := subjects(tree, clause, self.max_expansion)):
                apply_rules(proposer := Proposer(tree, clauses, clause, found, self.max_expansion))
                yield proposer


def _drafts(proposer: Proposer, proposals: list[Proposal]) -> list[Draft]:
    tree, context = proposer.tree, proposer.clause.context
    drafts = [
        Draft(
            Argument(subject.whole),
            p.slot.relation,
            Argument(p.object),
            (),
            context + subject.context + p.slot.context,
            p.features,
        )
        for subject in proposer.subjects
        for p in proposals
    ]
    if "respectively" in tree.forms:
        return [d for d in drafts if pairs_up(tree, d.tokens)]
    return drafts
