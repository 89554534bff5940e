"""What the ranker and the confidences know of a clause."""

from typing import NamedTuple

from ...syntax.morphology import BE, verb_forms
from ..confidence import certainty_class, size_class
from ..lexicon import ATTITUDE_VERBS
from .clauses import Clause
from .nouns import Noun

_VERB_CLASSES = {**ATTITUDE_VERBS, **dict.fromkeys(BE, "be"), **dict.fromkeys(verb_forms("have"), "have")}


class ClauseFeatures(NamedTuple):
    """What every extraction from one clause has in common."""

    verb_dep: str
    verb_tag: str
    subject_tag: str
    subject_size: int
    has_many_subjects: bool
    certainty: int
    context: str
    complements: int
    verb_class: str
    sentence_size: int


def clause_features(clause: Clause, subject: Noun, has_many_subjects: bool) -> ClauseFeatures:
    verb = clause.verb
    return ClauseFeatures(
        f"{verb.dep}+" if clause.lead else verb.dep,
        f"{verb.tag}+" if clause.auxiliaries else verb.tag,
        subject.head.tag,
        size_class(subject.size),
        has_many_subjects,
        certainty_class(min(verb.certainty, subject.head.certainty)),
        clause.context[-1][0] if clause.context else "",
        min(len(clause.complements), 4),
        _VERB_CLASSES.get(verb.form, ""),
        min(len(clause.tree.nodes) // 10, 5),
    )
