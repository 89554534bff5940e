"""Holds the network's triples to the grammar: a relation gets what its clause cannot do without, or is dropped.

Any `veto` that answers yes drops a triple. Every `repair` runs on the others, in order.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..grammar.arguments import clause_argument, is_cue
from ..grammar.clauses import RELATIVE_TAGS, SUBORDINATE, Clause, Complement
from ..grammar.nouns import unsplit
from ..grammar.tree import Node
from ..grammar.valency import required_complement
from ..rules import Rules
from ..tokens import NOTHING, Tokens, tokens_of
from .candidates import Candidate


@dataclass(slots=True)
class Tagged:
    candidate: Candidate
    relation: Tokens
    chance: float
    clause: Clause
    """The clause of the relation's last verb."""
    tail: Tokens = NOTHING
    """What a repair has added after the object."""

    @property
    def head(self) -> Node:
        return self.candidate.object.head

    @property
    def object(self) -> Tokens:
        return tokens_of(self.candidate.object.whole) | self.tail

    @property
    def object_start(self) -> int:
        return self.candidate.pair[2]

    @property
    def said(self) -> Tokens:
        return self.relation | self.object | tokens_of(self.candidate.subject.whole)


veto = Rules[Callable[[Tagged], bool]]("hnn4ort")
repair = Rules[Callable[[Tagged], None]]("hnn4ort")


def whole_facts(found: list[Tagged]) -> list[Tagged]:
    kept = [tagged for tagged in found if not veto.any(tagged)]
    for tagged in kept:
        for mend in repair.all:
            mend(tagged)
    return kept


def _phrases(clause: Clause) -> list[Complement]:
    return [c for c in clause.complements if c.kind not in SUBORDINATE and not (clause.context and is_cue(clause, c))]


def _take_in(tagged: Tagged, part: Complement) -> None:
    """A complement before the object goes into the relation, and one after it into the object."""
    if part.head.i > tagged.clause.verb.i and not part.head.below & tagged.object:
        tokens = tokens_of(part.link) | tokens_of(unsplit(part.head, part.without).whole)
        if part.head.i > tagged.head.i > tagged.clause.verb.i:
            tagged.tail |= tokens
        elif not part.head.is_in(tagged.said):
            tagged.relation |= tokens


@veto()
def subject_of_another_verb(tagged: Tagged) -> bool:
    """The manual is useful when repairing a bicycle.  ->  never The manual | repairing | a bicycle"""
    owner = tagged.candidate.owner
    return tagged.clause.subject is not owner.subject and not owner.verb.is_in(tagged.relation)


@veto()
def object_of_another_verb(tagged: Tagged) -> bool:
    """Hugo no longer smokes or drinks coffee.  ->  never Hugo | no longer smokes | coffee"""
    clause, holder = tagged.clause, tagged.candidate.clause
    if holder.verb.is_in(tagged.relation):
        return holder.verb.i < clause.verb.i and holder.verb.dep == "pcomp"
    return not any(tagged.head.is_in(part.head.below) for part in clause.direct_object + _phrases(clause))


@veto()
def pronoun_for_object(tagged: Tagged) -> bool:
    """
    It/PRP/nsubj/1 rained/VBD/ROOT/1 after/IN/prep/5 which/WDT/pobj/2 we/PRP/nsubj/5 left/VBD/advcl/1
        ->  never we | left after | which
    """
    return tagged.head.tag in RELATIVE_TAGS and tagged.object == tagged.head.alone


@veto()
def content_left_out(tagged: Tagged) -> bool:
    """It was reported on Monday that the mill had closed.  ->  never It | was reported on | Monday"""
    clause = tagged.clause
    contents = [c for c in clause.complements if c.kind == "ccomp" and c.head.i > clause.verb.i]
    return any(clause_argument(clause, c) and not c.head.below & tagged.object for c in contents[:1])


@veto()
def complement_left_out(tagged: Tagged) -> bool:
    """They linked the outbreak to a farm.  ->  never They | linked | the outbreak"""
    clause = tagged.clause
    needed = required_complement(clause, _phrases(clause)) if tagged.head is clause.object else None
    return needed is not None and needed.kind == "prep" and not needed.head.is_in(tagged.said)


@veto()
def crossed_pair(tagged: Tagged) -> bool:
    """The shop sells plums in August and apples in October.  ->  never The shop | sells plums in | October"""
    node = tagged.head
    while not node.clause and node.head is not node:
        if node.dep == "conj" and node.head.is_in(tagged.relation) and not node.is_in(tagged.relation):
            return True
        node = node.head
    return False


@veto()
def without_its_partner(tagged: Tagged) -> bool:
    """Costs were $4 million and $5 million in 2019 and 2020, respectively.  ->  never Costs | were | $4 million"""
    tree = tagged.clause.tree
    if "respectively" not in tree.forms:
        return False
    nouns = [node for node in tree.within(tagged.said) if node.tag[0] != "V"]
    return [node for node in nouns if node.dep == "conj" or node.child("conj")] == [tagged.head]


@veto()
def object_out_of_place(tagged: Tagged) -> bool:
    """A verb's own object is in the triple, and no noun stands before the verb in a relation.

    Jo read the papers I had taken with it.  ->  never I | the papers had taken with | it
    """
    clause, object_ = tagged.clause, tagged.clause.object
    if object_ and not (object_.is_in(tagged.said) or tagged.head.is_in(object_.below)):
        return True
    return next((node.tag[0] for node in clause.tree.within(tagged.relation) if node.tag[0] in "VMN"), "") == "N"


@repair()
def own_preposition(tagged: Tagged) -> None:
    """Instead of selling the farm, Jo leased the barn.  ->  never Jo | leased the barn of | selling the farm"""
    for part in _phrases(tagged.clause):
        if part.head is tagged.head:
            tagged.relation |= tokens_of(part.link)


@repair()
def whole_denial(tagged: Tagged) -> None:
    """Ken has not seen his sister or written to her since 2015.  ->  never Ken | has not seen | his sister"""
    for part in _phrases(tagged.clause) if tagged.clause.is_limited else ():
        _take_in(tagged, part)
