"""A parsed sentence's clauses, linked and marked for what is claimed."""

from ...syntax.sentence import Sentence
from .dependents import find_clauses
from .links import link_clauses
from .repairs import repair
from .stray_cues import mark_stray_cues
from .tree import Tree
from .truth import mark_context


def analyse(sentence: Sentence) -> Tree:
    """In a `with` block, the tree is freed at its end."""
    tree = Tree(sentence)
    repair(tree)
    find_clauses(tree)
    link_clauses(tree)
    mark_context(tree)
    if tree.cues:
        mark_stray_cues(tree)
    return tree
