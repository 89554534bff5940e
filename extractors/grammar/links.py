"""Gives each clause what it takes from those around it: an antecedent, a shared subject, the verbs before it.

A rule's trigger is the label of the clause's verb. Every rule runs, in order; a clause is linked after those above it.
"""

from collections.abc import Callable

from ..lexicon import ATTITUDE_VERBS, words
from ..rules import Rules
from ..tokens import NOTHING, first, onward
from .chains import continue_chain
from .clauses import RELATIVE_TAGS, Clause, Complement
from .relatives import agreeing_noun, resolve_relative
from .sharing import share_complements, share_verb_group
from .tree import NOMINAL_TAGS, Node, Tree

rule = Rules[Callable[[Clause], None]]()

_SAME_SUBJECT = words("by after while since upon despite")
_CONSEQUENCES = words("resulting leading causing prompting")
_LATER = words("later then subsequently eventually soon afterwards finally now since after until")


def link_clauses(tree: Tree) -> None:
    for clause in tree.clauses:
        for link in rule.on.get(clause.verb.dep, ()):
            link(clause)


def _parent(head: Node) -> Clause | None:
    """The clause of a head, or of the verb whose adjective or preposition it is."""
    return head.clause or (head.head.clause if head.tag not in NOMINAL_TAGS else None)


def is_in_order_to(clause: Clause) -> bool:
    return clause.verb.head.form == "order" and clause.verb.head.form_before == "in"


@rule(on="acl")
def in_order_to(clause: Clause) -> None:
    """Jo sold the farm in order to buy a boat.  ->  Jo | sold the farm to buy | a boat"""
    if not clause.subject and is_in_order_to(clause):
        order = clause.verb.head
        verb = clause.tree.nodes[order.i - 1].head
        if verb.clause:
            verb.clause.complements = [c for c in verb.clause.complements if c.head is not order]
        if (parent := _parent(verb)) and parent is not clause and clause.is_infinitive:
            continue_chain(clause, parent, is_purpose=True)


@rule(on="relcl acl")
def relative_clause(clause: Clause) -> None:
    """
    The mill, which closed in May, made paper.  ->  The mill | closed in | May
    Jo read a book written by Ada.  ->  a book | written by | Ada
    """
    verb = clause.verb
    if verb.dep == "relcl" or not (clause.subject or clause.is_infinitive or is_in_order_to(clause)):
        resolve_relative(clause, agreeing_noun(clause, verb.head), verb.below)


@rule(on="relcl acl")
def description_of_subject(clause: Clause) -> None:
    """Acme is a firm founded in 1990.  ->  Acme | founded in | 1990"""
    noun = clause.verb.head
    copula = noun.head.clause if clause.subject is noun and noun.dep == "attr" else None
    if not (copula and copula.subject and copula.object) or copula.pronoun or copula.is_limited:
        return
    is_plain = copula.subject.dep == "nsubj" and not copula.lead and not copula.is_modal
    if is_plain and copula.object.opening.form in {"a", "an"}:
        clause.subject, clause.subject_without = copula.subject, copula.subject_without


@rule(on="pcomp")
def gerund(clause: Clause) -> None:
    """Jo retired after selling the farm.  ->  Jo | selling | the farm"""
    preposition = clause.verb.head
    parent = _parent(preposition) if not clause.subject and preposition.form in _SAME_SUBJECT else None
    if parent and not _lacks_doer(parent):
        clause.take_subject(parent)


@rule(on="conj")
def nor(clause: Clause) -> None:
    """The court neither confirmed nor denied the report.  ->  The court | nor denied | the report"""
    earlier = _parent(clause.verb.head)
    joint = earlier and earlier.verb.child("cc")
    if earlier and joint and joint.form == "nor" and (clause.is_finite or not earlier.auxiliaries):
        clause.group |= joint.alone


@rule(on="conj")
def second_relative(clause: Clause) -> None:
    """Jo met the man who owns the mill and who runs the shop.  ->  the man | runs | the shop"""
    earlier = _parent(clause.verb.head)
    if earlier and earlier.antecedent and clause.subject and clause.subject.tag in RELATIVE_TAGS:
        resolve_relative(clause, earlier.antecedent, earlier.verb.below)


@rule(on="conj")
def second_verb(clause: Clause) -> None:
    """
    She has bought and sold land.  ->  She | has bought | land
                                   ->  She | has sold | land
    Jo does not eat ham or drink rum.  ->  Jo | does not drink | rum
    """
    earlier = _parent(clause.verb.head)
    if not earlier or clause.subject:
        return
    joint = _joint_before(clause.verb)
    clause.take_subject(earlier)
    share_verb_group(clause, earlier, joint.form if joint else "")
    share_complements(clause, earlier)
    if joint and joint.form == "and" and earlier.subject and not _has_own_time(clause.verb):
        opening = first(earlier.subject.below)
        clause.complements += [c for c in earlier.complements if c.head.i < opening and c.kind in {"prep", "adverbial"}]


def _joint_before(verb: Node) -> Node | None:
    """In "modify, add or remove" the last joint holds for all."""
    member: Node | None = verb
    while member:
        if joint := member.head.child("cc"):
            return joint
        member = member.child("conj")
    return None


def _has_own_time(verb: Node) -> bool:
    """Without one, a second verb shares the opening phrase: "In 1990 she retired and sold the mill"."""
    own = slice(verb.opening.i, verb.closing.i + 1)
    return "TIME" in verb.tree.entities[own] or not _LATER.isdisjoint(verb.tree.forms[own]) or verb.tag != verb.head.tag


@rule(on="xcomp oprd acomp ccomp")
def chain_of_verbs(clause: Clause) -> None:
    """
    She asked Bob to sell the firm.  ->  She | asked Bob to sell | the firm
                                     ->  never Bob | sell | the firm
    """
    verb, parent = clause.verb, _parent(clause.verb.head)
    if not parent or clause.is_finite or (verb.dep in {"oprd", "acomp"} and not clause.auxiliaries):
        return
    if verb.dep != "ccomp" or not (verb.i < parent.verb.i or (verb.tag == "VB" and parent.verb.form == "said")):
        continue_chain(clause, parent, is_purpose=False)


@rule(on="advcl")
def purpose(clause: Clause) -> None:
    """Jo sold the farm to buy a boat.  ->  Jo | sold the farm to buy | a boat"""
    parent = _parent(clause.verb.head)
    is_headline = parent and clause.verb.i < parent.verb.i and parent.verb.form in ATTITUDE_VERBS
    if parent and clause.is_infinitive and not (is_headline and not (parent.object or parent.verb.child("ccomp"))):
        continue_chain(clause, parent, is_purpose=True)


def _host_of_participle(clause: Clause) -> Clause | None:
    return None if clause.subject or clause.is_finite or clause.is_infinitive else _parent(clause.verb.head)


@rule(on="advcl")
def consequence(clause: Clause) -> None:
    """It is the rise that leads, and not the prices.

    Prices rose, leading to riots.  ->  Prices rose | leading to | riots
    """
    parent = _host_of_participle(clause)
    is_result = parent and clause.verb.form in _CONSEQUENCES and clause.verb.i > parent.verb.i
    if parent and is_result and parent.verb.dep == "ROOT" and not parent.verb.child("conj"):
        clause.subject, clause.subject_without = parent.verb, onward(first(clause.verb.below))


@rule(on="advcl")
def participle(clause: Clause) -> None:
    """Not after "as" ("as announced"), and not where the doer is unstated.

    She left the house, taking the keys.  ->  She | taking | the keys
    The manual is useful when repairing a bicycle.  ->  never The manual | repairing | a bicycle
    """
    parent, verb = _host_of_participle(clause), clause.verb
    if not parent or verb.role == "proviso" or verb.form in _CONSEQUENCES or clause.mark_form in {"as", "than"}:
        return
    if verb.tag != "VBG" or not _lacks_doer(parent):
        clause.take_subject(parent)


def _lacks_doer(clause: Clause) -> bool:
    """A thing that is acted on or described, and the empty "it" and "there", do nothing."""
    subject = clause.subject
    if not subject or subject.entity in {"PERSON", "ORG"} or (subject.tag == "PRP" and subject.form != "it"):
        return False
    return subject.form in {"it", "there"} or clause.is_passive or clause.is_copula


@rule(on="parataxis")
def inserted_report(clause: Clause) -> None:
    """The dam, she said, is unsafe.  ->  she | said | The dam is unsafe"""
    verb = clause.verb
    is_report = verb.form in ATTITUDE_VERBS and not clause.object and _parent(verb.head)
    if is_report and all(complement.kind != "ccomp" for complement in clause.complements):
        clause.complements.append(Complement("ccomp", NOTHING, verb.head, verb.below))
