"""Finds the gap in a relative clause, and fills it with the antecedent."""

from ..lexicon import QUESTION_WORDS, words
from ..tokens import Tokens, first, onward
from .clauses import RELATIVE_TAGS, Clause, Complement
from .tree import VERB_TAGS, Node

_ADVERBIAL_NOUNS = words("way reason time place moment")


def agreeing_noun(clause: Clause, noun: Node) -> Node:
    """In "a list of names, which is long" the antecedent is the list. If no noun agrees, it is a whole clause."""
    if clause.first_verb.tag == "VBP" or clause.first_verb.form == "were":
        return _plural_noun(noun) if _is_pronoun(clause.subject) else noun
    if clause.is_singular and clause.subject and clause.subject.tag == "WDT" and noun.tag == "NNS":
        above = noun.head.head if noun.dep == "pobj" else noun.head
        return above if above.tag in {"NN", "NNP"} or above.tag in VERB_TAGS else noun
    return noun


def _plural_noun(noun: Node) -> Node:
    """In "sanctions on Korea, which were" it is the sanctions."""
    is_inner = noun.tag in {"NN", "NNP"} and noun.dep == "pobj" and not noun.child("conj")
    return noun.head.head if is_inner and noun.head.head.tag == "NNS" else noun


def resolve_relative(clause: Clause, antecedent: Node, relative: Tokens) -> None:
    if antecedent.tag in VERB_TAGS or clause.is_infinitive:
        clause.subject = None
        return
    clause.antecedent, without = antecedent, _beside(antecedent, relative)
    if not clause.subject or _is_pronoun(clause.subject):
        clause.subject, clause.subject_without = antecedent, without
    elif pronoun := _pronoun_within(clause.subject):
        clause.pronoun, clause.subject_without = pronoun, without
    else:
        _fill_gap_after_verb(clause, antecedent, without)


def _beside(antecedent: Node, relative: Tokens) -> Tokens:
    """What follows the clause, or stands beside it, is no part of the antecedent."""
    without = onward(first(relative))
    for child in antecedent.children_by("relcl", "acl", "appos"):
        if child.i > antecedent.i + 1 and not child.continues_name and (child.dep != "appos" or child.is_set_off):
            without |= child.below
    return without


def _is_pronoun(node: Node | None) -> bool:
    return node is not None and (node.tag in RELATIVE_TAGS or node.form == "that")


def _pronoun_within(subject: Node) -> Node | None:
    """ "whose son", "some of which"."""
    nodes = subject.tree.nodes[subject.opening.i : subject.closing.i + 1]
    return next((node for node in nodes if node.form in {"whose", "which", "whom"}), None)


def _fill_gap_after_verb(clause: Clause, antecedent: Node, without: Tokens) -> None:
    for complement in clause.complements:
        if complement.kind == "stranded" or _is_pronoun(complement.head):
            complement.kind, complement.head, complement.without = "prep", antecedent, without
            if _is_pronoun(clause.object):
                clause.object = None
            return
    if clause.mark_form in QUESTION_WORDS:
        if clause.mark_form == "where" or (clause.mark_form == "when" and antecedent.entity == "TIME"):
            clause.complements.append(Complement("prep", ("in",), antecedent, without))
    elif _is_pronoun(clause.object) or (not clause.object and _may_be_object(clause, antecedent)):
        clause.object, clause.object_without = antecedent, without


def _may_be_object(clause: Clause, antecedent: Node) -> bool:
    """ "the book she wrote", but not "the day she left"."""
    is_adverbial = antecedent.form in _ADVERBIAL_NOUNS or antecedent.entity == "TIME"
    return not (clause.verb.child("auxpass") or is_adverbial or any(c.kind == "ccomp" for c in clause.complements))
