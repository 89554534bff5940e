"""What a main clause is, if it is no statement. The first rule that answers decides."""

from collections.abc import Callable
from itertools import pairwise

from ..drafts import Reason, Reasons
from ..lexicon import INVERTING_VERBS, QUESTION_WORDS
from ..rules import Rules
from ..tokens import after, between
from .clauses import Clause
from .tree import Node
from .valency import transitivity

rule = Rules[Callable[[Clause, Node], Reason | None]]()


def mood(clause: Clause) -> Reasons:
    """The rules get the clause and its first word."""
    whole, marks = clause.verb.below, clause.tree.marks
    opening = clause.tree.first(whole & ~marks.quotes & ~marks.pauses or whole)
    for judge in rule.all:
        if reason := judge(clause, opening):
            return (reason,)
    return ()


def _is_inverted(clause: Clause) -> bool:
    finite = clause.first_verb
    return clause.subject is not None and finite.i < clause.subject.i and finite.tag != "VBG"


def _is_item(mark: Node, opening: Node) -> bool:
    """ "where the award was procured by fraud;" is one case in a list."""
    return mark is opening and mark.word in {"where", "when", "that", "whether"}


@rule()
def bare_condition(clause: Clause, opening: Node) -> Reason | None:
    """If only we owned a boat.  ->  we | only owned | a boat  [wish]"""
    if clause.mark and (clause.mark.role == "condition" or clause.mark.form == "if" or _is_item(clause.mark, opening)):
        return "wish" if (opening.form, opening.form_after) == ("if", "only") else "condition", clause.mark.alone
    return None


@rule()
def question_mark(clause: Clause, opening: Node) -> Reason | None:
    """The farmer owns the mill?  ->  The farmer | owns | the mill  [question]"""
    whole, quotes = clause.verb.below, clause.tree.marks.quotes
    closing = clause.tree.last(whole & ~quotes or whole)
    if "?" not in closing.form and (closing.form != "!" or closing.form_before != "?"):
        return None
    # In `She asked, "Why?"` the question mark is the quotation's.
    is_quoted = quotes & after(closing.i) and quotes & between(clause.verb.i, closing.i)
    return None if is_quoted else ("question", closing.alone)


@rule()
def command(clause: Clause, opening: Node) -> Reason | None:
    """Close the window.  ->  you | Close | the window  [command]"""
    is_request = opening.form == "please" and clause.verb.i > opening.i
    return ("command", clause.group) if is_request or clause.is_command else None


@rule()
def threat(clause: Clause, opening: Node) -> Reason | None:
    """The parser may take the order for a part of the subject.

    Pay/NN/nsubj/6 by/IN/prep/0 May/NNP/pobj/1 or/CC/cc/2 we/PRP/conj/2 will/MD/aux/6 sue/VB/ROOT/6 you/PRP/dobj/6
        ->  Pay by May or we | will sue | you  [alternative]
    """
    if clause.subject is opening and opening.tag == "NN" and clause.is_modal and transitivity(opening):
        for joint, following in pairwise(clause.tree.within(opening.below)):
            if joint.form == "or" and following.tag in {"DT", "PRP", "PRP$"}:
                return "alternative", joint.alone
    return None


@rule()
def inversion(clause: Clause, opening: Node) -> Reason | None:
    """Did the mayor sell the park  ->  the mayor | Did sell | the park  [question]"""
    if opening is clause.first_verb and opening.tag != "VBN" and _is_inverted(clause):
        if opening.form in INVERTING_VERBS and "," in clause.tree.forms[: clause.verb.i]:
            return "condition", opening.alone
        return "wish" if opening.form == "may" else "question", opening.alone
    return None


@rule()
def question_word(clause: Clause, opening: Node) -> Reason | None:
    """Why did the mayor sell the park  ->  the mayor | did sell | the park  [question]"""
    asked = opening.head
    is_own_word = opening.form in QUESTION_WORDS and (asked is clause.verb or asked.tag[0] != "V")
    if is_own_word and (_is_inverted(clause) or clause.subject in {opening, asked}):
        return "question", opening.alone
    return None


@rule()
def hope(clause: Clause, opening: Node) -> Reason | None:
    """Hopefully the team wins the cup.  ->  the team | Hopefully wins | the cup  [wish]"""
    return ("wish", opening.alone) if opening.role == "hope" else None
