"""What the ranker and the confidence know of a clause."""

from bisect import bisect

from ...syntax.morphology import BE, verb_forms
from ..confidence import size_class
from ..drafts import Features
from ..lexicon import ATTITUDE_VERBS
from ..tokens import tokens_of
from .clauses import Clause
from .nouns import Noun
from .tree import Tree

CERTAINTY_CLASSES = (0.35, 0.55, 0.75, 0.9, 0.97, 0.995)
_VERB_CLASSES = {**ATTITUDE_VERBS, **dict.fromkeys(BE, "be"), **dict.fromkeys(verb_forms("have"), "have")}


def clause_features(tree: Tree, clause: Clause, subject: Noun, count: int) -> Features:
    """What every extraction from one clause has in common."""
    verb, head = clause.verb, subject.head
    return (
        tree.deps[verb] + ("+" if clause.lead else ""),
        tree.tags[verb] + ("+" if clause.auxiliaries else ""),
        tree.tags[head],
        size_class(tokens_of(subject.whole).bit_count()),
        count > 1,
        bisect(CERTAINTY_CLASSES, min(tree.certainty[verb], tree.certainty[head])),
        clause.context[-1][0] if clause.context else "",
        min(len(clause.complements), 4),
        _VERB_CLASSES.get(tree.forms[verb], ""),
        len(tree.tags) // 10 if len(tree.tags) < 50 else 5,
    )
