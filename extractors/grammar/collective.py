"""Whether coordinated arguments count together, judged from the words around them."""

from collections.abc import Sequence
from itertools import pairwise

from ..lexicon import (
    COLLECTIVE_PREPOSITIONS,
    JOINT_NOUNS,
    JOINT_OBJECT_VERBS,
    JOINT_SUBJECT_VERBS,
    JOINT_WORDS,
    RECIPROCAL_VERBS,
    words,
)

_JOINT_PAIRS = frozenset([("each", "other"), ("one", "another"), ("make", "up"), ("made", "up")])
_PARTNER_PREPOSITIONS = words("with to from against")


def subjects_are_joint(verb: str, predicate: Sequence[str], has_object: bool) -> bool:
    """ "Ravi and Greta met", "... share a desk", "... work together", "... admire each other"."""
    if verb in JOINT_SUBJECT_VERBS or not JOINT_WORDS.isdisjoint(predicate[:8]):
        return True
    if not _JOINT_PAIRS.isdisjoint(pairwise(predicate)):
        return True
    is_reciprocal = verb in RECIPROCAL_VERBS or verb in JOINT_OBJECT_VERBS
    return is_reciprocal and not has_object and _PARTNER_PREPOSITIONS.isdisjoint(predicate[:4])


def objects_are_joint(verb: str, before_preposition: str = "", preposition: str = "") -> bool:
    """ "lies between Leeds and York", "combines tin and copper", "is an alloy of tin and copper"."""
    if preposition in COLLECTIVE_PREPOSITIONS or (preposition == "of" and before_preposition in JOINT_NOUNS):
        return True
    return verb in JOINT_OBJECT_VERBS and preposition in {"", "of", "into"}
