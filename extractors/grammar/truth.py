"""Decides which clauses the sentence itself claims, and gives the reason for each of the others.

A main clause starts from its `mood`, and any other from its `standing`. The rules here add what a dependent does to its
own clause. A rule's trigger is the dependent's label, and every rule runs.
"""

from collections.abc import Callable

from ..drafts import Reason
from ..lexicon import ATTITUDE_VERBS
from ..rules import Rules
from .clauses import Clause
from .conditions import is_condition, opening_cue, opening_role
from .lists import conjuncts
from .mood import mood
from .quotations import quotation
from .standing import source, standing
from .tree import Node, Tree

rule = Rules[Callable[[Clause, Node], Reason | None]]()


def mark_context(tree: Tree) -> None:
    for clause in tree.clauses:
        verb = clause.verb
        if verb is not tree.root:
            reasons = standing(clause)
        else:
            reasons = mood(clause) + (quotation(tree.sentence.tags, verb.i) if tree.marks.quotes else ())
        for child in verb.children:
            for qualify in rule.on.get(child.dep, ()):
                if reason := qualify(clause, child):
                    reasons += (reason,)
        clause.context = tuple(dict.fromkeys(reasons)) if len(reasons) > 1 else reasons


@rule(on="cc")
def choice_of_verbs(clause: Clause, joint: Node) -> Reason | None:
    """Jo sold the boat or lost the key.  ->  Jo | sold | the boat  [alternative]"""
    is_choice = joint.form == "or" and not clause.is_limited and clause.verb.child("conj")
    return ("alternative", joint.alone) if is_choice else None


@rule(on="prep advmod")
def named_source(clause: Clause, phrase: Node) -> Reason | None:
    """
    According to the police, the driver ignored the signal.  ->  the driver | ignored | the signal  [attribution]
    In my opinion, Ada wrote the notes.  ->  Ada | wrote | the notes  [attribution]
    """
    return ("attribution", phrase.tidied) if phrase.role == "source" else None


@rule(on="prep advmod")
def conditional_phrase(clause: Clause, phrase: Node) -> Reason | None:
    """
    In case of fire, Jo, who owns the mill, opens the doors.  ->  Jo | opens | the doors  [condition]
                                                              ->  Jo | owns | the mill
    """
    if not (role := phrase.role):
        return None
    is_open = role == "stipulation" and opening_role(phrase) == role and clause.first_verb.tag != "VBD"
    is_earlier = role == "otherwise" and (
        phrase.i < clause.verb.i - 1 or (phrase.form_after == "." and bool(clause.object))
    )
    return ("condition", phrase.tidied) if is_open or is_earlier or role == "proviso" else None


@rule(on="prep advcl amod acl")
def dependence(clause: Clause, phrase: Node) -> Reason | None:
    """
    Subject to approval, Jo, who owns the mill, will buy Halden.  ->  Jo | will buy | Halden  [condition]
                                                                  ->  Jo | owns | the mill
    """
    is_set_off = phrase.role == "dependence" and (phrase.form_before in {"", ","} or clause.is_modal)
    return ("condition", phrase.tidied) if is_set_off else None


@rule(on="prep")
def point_of_view(clause: Clause, phrase: Node) -> Reason | None:
    """To him, the world is hostile.  ->  the world | is | hostile  [belief]"""
    if phrase.i == 0 and phrase.form == "to" and clause.is_copula and phrase.closing.form_after == ",":
        viewer = phrase.child("pobj")
        if viewer and (viewer.tag in {"PRP", "NNS"} or viewer.entity == "PERSON"):
            return "belief", phrase.tidied
    return None


@rule(on="prep")
def fiction(clause: Clause, phrase: Node) -> Reason | None:
    """In her dream, Mina flew to the moon.  ->  Mina | flew to | the moon  [hypothetical]"""
    return ("hypothetical", phrase.tidied) if phrase.role == "fiction" and phrase.i < clause.verb.i else None


@rule(on="advcl parataxis")
def verbless_condition(clause: Clause, phrase: Node) -> Reason | None:
    """
    If necessary, Jo, who owns the boat, will cut the rope.  ->  Jo | will cut | the rope  [condition]
                                                             ->  Jo | owns | the boat
    """
    mark = None if phrase.clause else phrase.child("mark")
    return ("condition", phrase.tidied) if mark and mark.role == "condition" else None


@rule(on="advcl")
def condition(clause: Clause, verb: Node) -> Reason | None:
    """
    Had the board agreed, we would have hired clerks.  ->  we | would have hired | clerks  [condition]
    Even if the vote fails, the mayor will build the bridge.  ->  the mayor | will build | the bridge
    """
    inner = verb.clause
    if not inner or inner.governor or not is_condition(inner):
        return None
    cue = (inner.mark and clause.tree.cues.get(inner.mark.i)) or opening_cue(verb)
    return None if cue and cue.is_conceded else ("condition", verb.tidied)


@rule(on="conj")
def condition_after_both(clause: Clause, verb: Node) -> Reason | None:
    """
    We/PRP/nsubj/2 will/MD/aux/2 sing/VB/ROOT/2 and/CC/cc/2 dance/VB/conj/2 if/IN/mark/7 Al/NNP/nsubj/7 \
    plays/VBZ/advcl/4  ->  We | will sing  [condition]
    """
    for member in conjuncts(verb):
        second = member.clause
        if not second or second.subject is not clause.subject or member.child("aux"):
            break
        for child in member.children:
            is_trailing = opening_role(child) in {"condition", "stipulation"} and child.i > member.i
            if is_trailing and child.dep in {"advcl", "prep"} and child.opening.form != "even":
                return "condition", child.tidied
    return None


@rule(on="parataxis ccomp")
def further_condition(clause: Clause, verb: Node) -> Reason | None:
    """A clause that follows a condition after a mere comma is one more condition, and no main clause.

    We/PRP/nsubj/1 pay/VBP/ccomp/7 if/IN/mark/4 it/PRP/nsubj/4 works/VBZ/advcl/1 ,/,/punct/7 Al/NNP/nsubj/7 \
    signs/VBZ/ROOT/7 it/PRP/dobj/7  ->  Al | signs | it  [condition]
    """
    if verb.i > clause.verb.i or verb.closing.form_after != "," or clause.verb.form in ATTITUDE_VERBS:
        return None
    conditions = [child for child in verb.children if child.i > verb.i and opening_role(child) == "condition"]
    return ("condition", conditions[-1].tidied) if conditions else None


@rule(on="parataxis")
def inserted_speaker(clause: Clause, verb: Node) -> Reason | None:
    """The dam, she said, threatens the town.  ->  The dam | threatens | the town  [attribution]"""
    inner = verb.clause
    if inner and verb.form in ATTITUDE_VERBS and all(c.kind != "ccomp" or c.without for c in inner.complements):
        return ATTITUDE_VERBS[verb.form], source(inner)
    return None
