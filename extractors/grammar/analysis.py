"""A parsed sentence's clauses, linked and marked for what is claimed."""

from ...syntax.sentence import Sentence
from . import list_repairs, repairs
from .dependents import find_clauses
from .idioms import join_idioms
from .links import link_clauses
from .stray_cues import mark_stray_cues
from .tree import Tree
from .truth import mark_context


def analyse(sentence: Sentence) -> Tree:
    """In a `with` block, the tree is freed at its end."""
    tree = Tree(sentence)
    join_idioms(tree)
    _repair(tree)
    find_clauses(tree)
    link_clauses(tree)
    mark_context(tree)
    if tree.cues:
        mark_stray_cues(tree)
    return tree


def _repair(tree: Tree) -> None:
    for triggers in (repairs.rule.on, list_repairs.rule.on):
        for node in [node for node in tree.nodes if node.dep in triggers or node.form in triggers]:
            for mend in (*triggers.get(node.form, ()), *triggers.get(node.dep, ())):
                if node.is_attached and node.head is not node:
                    mend(node)
