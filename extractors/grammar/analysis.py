"""A parsed sentence's clauses, linked and marked for what is claimed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...syntax.sentence import Sentence
from . import list_repairs  # noqa: F401, since importing it registers its rules
from .compounds import joined_parse
from .dependents import find_clauses
from .idioms import join_idioms
from .links import link_clauses
from .repairs import repair
from .stray_cues import mark_stray_cues
from .tree import Tree
from .truth import mark_context

_STEPS = (join_idioms, repair, find_clauses, link_clauses, mark_context, mark_stray_cues)


def _trees(sentences: Sequence[Sentence]) -> list[Tree]:
    """Each step runs on every tree before the next begins, which keeps its code in the processor's cache."""
    parses = [joined_parse(sentence) for sentence in sentences]
    trees = [Tree(sentence, *parse) for sentence, parse in zip(sentences, parses)]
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
