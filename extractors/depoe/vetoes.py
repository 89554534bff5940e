"""Triples that no reader would keep. A rule gets a clause and a triple of it; any rule that answers yes drops it."""

from collections.abc import Callable
from typing import TypeVar

from ..grammar.clauses import Clause, enclosing
from ..grammar.nouns import Noun
from ..grammar.tree import Node
from ..grammar.valency import transitivity
from ..lexicon import ATTITUDE_VERBS, words
from ..rules import Rules
from ..tokens import holes
from .proposals import Proposal

clause_rule = Rules[Callable[[Clause, Noun], bool]]()
"""These drop every triple of one subject."""
rule = Rules[Callable[[Clause, Proposal], bool]]()

_FILLERS = words("see know mean")
_WH_TAGS = words("WDT WP WP$ WRB")
_USUALLY_TRANSITIVE = 75

Part = TypeVar("Part", Noun, Proposal)


def unvetoed(clause: Clause, parts: list[Part], vetoes: Rules[Callable[[Clause, Part], bool]]) -> list[Part]:
    kept = []
    for part in parts:
        for veto in vetoes.all:
            if veto(clause, part):
                break
        else:
            kept.append(part)
    return kept


def _is_unresolved(head: Node) -> bool:
    return head.tag in _WH_TAGS or (head.form == "that" and head.form_after == "which")


@clause_rule()
def pronoun_without_antecedent(clause: Clause, subject: Noun) -> bool:
    """
    We/PRP/nsubj/1 won/VBD/ROOT/1 ,/,/punct/1 which/WDT/nsubj/4 pleased/VBD/advcl/1 Al/NNP/dobj/4
        ->  never which | pleased | Al
    We/PRP/nsubj/1 kept/VBD/ROOT/1 that/DT/dobj/1 which/WDT/nsubj/4 pleased/VBD/relcl/2 Al/NNP/dobj/4
        ->  never that | pleased | Al
    """
    return clause.verb.dep != "ROOT" and not clause.pronoun and _is_unresolved(subject.head)


@clause_rule()
def bare_infinitive(clause: Clause, subject: Noun) -> bool:
    """
    time/NN/ROOT/0 for/IN/mark/4 Al/NNP/nsubj/4 to/TO/aux/4 sell/VB/acl/0 it/PRP/dobj/4
        ->  never Al | to sell | it [attribution]
    """
    return clause.is_infinitive and not clause.lead


@clause_rule()
def said_otherwise(clause: Clause, subject: Noun) -> bool:
    """A gerund with a possessive is a noun phrase, and dates in brackets have a rule of their own.

    Tom's selling the farm upset the family.  ->  never Tom's | selling | the farm
    """
    return subject.head.child("case") is not None or (clause.verb.is_bracketed and clause.verb.form == "born")


@clause_rule()
def inner_question(clause: Clause, subject: Noun) -> bool:
    """ "how long it takes" and "whatever he owns" are noun phrases.

    We saw how the engine works.  ->  never the engine | works  [attribution]
    """
    verb = clause.verb
    if clause.governor:
        return False
    if verb.dep not in {"ccomp", "pcomp", "csubj", "xcomp", "dobj", "parataxis"}:
        return verb.dep != "ROOT" and _has_own_what(clause)
    return verb.opening.tag in _WH_TAGS and verb.opening.form not in {"when", "where", "why"}


def _has_own_what(clause: Clause) -> bool:
    for node in clause.tree.nodes[clause.verb.opening.i : clause.verb.i]:
        if node.form in {"what", "whatever"} and enclosing(node) is clause:
            return True
    return False


@rule()
def no_object(clause: Clause, proposal: Proposal) -> bool:
    """A verb that wants an object, or a clause that only completes another, says nothing alone.

    Jo/NNP/nsubj/1 demanded/VBD/ROOT/1  ->  never Jo | demanded
    """
    if proposal.object or clause.context:
        return False
    verb = clause.verb
    is_transitive = verb.form in ATTITUDE_VERBS or verb.form in _FILLERS or transitivity(verb) >= _USUALLY_TRANSITIVE
    is_active = not clause.is_passive and not verb.child("prt")
    return (is_transitive and is_active) or (verb.dep == "advcl" and clause.mark_form in {"as", "than", "where"})


@rule()
def pronoun_for_object(clause: Clause, proposal: Proposal) -> bool:
    """
    It/PRP/nsubj/1 rained/VBD/ROOT/1 after/IN/prep/5 which/WDT/pobj/2 we/PRP/nsubj/5 left/VBD/advcl/1
        ->  never we | left after | which
    """
    return clause.verb.dep != "ROOT" and proposal.object == proposal.head.alone and _is_unresolved(proposal.head)


@rule()
def points_ahead(clause: Clause, proposal: Proposal) -> bool:
    """The cost includes the following.  ->  never The cost | includes | the following"""
    return proposal.head.form in {"following", "follows"} and proposal.head.form_before in {"the", "as"}


@rule()
def listed_verb_without_object(clause: Clause, proposal: Proposal) -> bool:
    """Its object comes after a later verb, in words that the two do not share.

    We/PRP/nsubj/1 agree/VBP/ROOT/1 to/TO/aux/3 defend/VB/xcomp/1 and/CC/cc/3 try/VB/conj/3 harder/RBR/advmod/5
        ->  never We | agree | to defend
    """
    verb = clause.verb
    is_listed = proposal.head is verb and verb.form_after in {",", "and", "or"} and verb.child("conj")
    return bool(is_listed and clause.governor) and not clause.is_passive and transitivity(verb) >= _USUALLY_TRANSITIVE


@rule()
def lost_or(clause: Clause, proposal: Proposal) -> bool:
    """
    We/PRP/nsubj/1 ship/VBP/ROOT/1 directly/RB/advmod/1 or/CC/cc/1 via/IN/prep/1 Al/NNP/pobj/4
        ->  never We | ship directly via | Al
    """
    lost = holes(proposal.said)
    if not lost or proposal.slot.context:
        return False
    return any(node.form == "or" for node in clause.tree.within(lost)) and not clause.is_limited


@rule()
def unfinished_object(clause: Clause, proposal: Proposal) -> bool:
    """
    Al/NNP/nsubj/1 has/VBZ/ROOT/1 care/NN/dobj/1 of/IN/prep/2  ->  never Al | has | care of
    """
    closing = proposal.closing
    return closing is not None and closing.dep == "prep" and closing.head.tag in {"NN", "NNS"}
