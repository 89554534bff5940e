"""Tells a clause or a phrase that sets a condition."""

from ..lexicon import INVERTING_VERBS
from .clauses import Clause
from .cues import Cue
from .tree import Node


def opening_cue(node: Node) -> Cue | None:
    """The cue that a phrase opens with. The parser may leave its start outside, as the "as long" of "as long as"."""
    tree = node.tree
    return tree.cues.get(tree.first(node.below & ~tree.marks.pauses or node.alone).i) if tree.cues else None


def opening_role(node: Node) -> str:
    cue = opening_cue(node)
    return cue.role if cue else ""


def _binds_rule(clause: Clause) -> bool:
    """In "Where a claim is filed, it shall be on oath" the first clause says when the rule applies."""
    host = clause.verb.head.clause
    is_present = clause.first_verb.tag in {"VBZ", "VBP"}
    modals = ("shall", "must") if clause.mark_form == "while" else ("shall", "must", "may", "will", "should")
    if not (is_present and host and clause.verb.i < host.verb.i):
        return False
    return host.first_verb.form in modals or (clause.mark_form == "where" and host.first_verb.tag in {"VBZ", "VBP"})


def is_condition(clause: Clause) -> bool:
    """ "if it rains", "when it rains", "provided that it rains", "as long as it rains", "had it rained"."""
    role, finite = clause.mark_role, clause.first_verb
    if role == "condition" or (clause.verb.role == "proviso" and not clause.subject):
        return True
    if opening_role(clause.verb) == "stipulation":
        return True
    if clause.mark_form in {"where", "while"} and _binds_rule(clause):
        return True
    if role == "time":
        return finite.tag not in {"VBD", "VBG"}
    return bool(finite.form in INVERTING_VERBS and clause.subject and finite.i < clause.subject.i and not clause.mark)
