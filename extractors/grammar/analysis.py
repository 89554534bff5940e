"""A parsed sentence's clauses, linked and marked for what is claimed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...syntax.sentence import Sentence
from . import list_repairs, repairs
from .dependents import find_clauses
from .idioms import join_idioms
from .links import link_clauses
from .stray_cues import mark_stray_cues
from .tree import Tree
from .truth import mark_context


def _repair(tree: Tree) -> None:
    for triggers in (repairs.rule.on, list_repairs.rule.on):
        for node in [node for node in tree.nodes if node.dep in triggers or node.form in triggers]:
            for mend in (*triggers.get(node.form, ()), *triggers.get(node.dep, ())):
                if node.is_attached and node.head is not node:
                    mend(node)


_STEPS = (join_idioms, _repair, find_clauses, link_clauses, mark_context, mark_stray_cues)


def _trees(sentences: Sequence[Sentence]) -> list[Tree]:
    """Each step runs on every tree before the next begins, which keeps its code in the processor's cache."""
    trees = [Tree(sentence) for sentence in sentences]
    for step in _STEPS:
        for tree in trees:
            step(tree)
    return trees


def analyse(sentence: Sentence) -> Tree:
    return _trees([sentence])[0]


@contextmanager
def analysed(sentences: Sequence[Sentence]) -> Iterator[list[Tree]]:
    """The trees are freed at the end of the `with` block."""
    trees = _trees(sentences)
    yield trees
    for tree in trees:
        tree.close()
