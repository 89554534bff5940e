"""How a clause stands to the one above it: which of that one's reasons it inherits, and which it adds.

A rule's trigger is the label of the clause's verb, or "complement" for any label that has no rule of its own. It gets
the clause and the one above, if there is one. The first rule that answers decides.
"""

from collections.abc import Callable

from ...syntax.morphology import verb_forms
from ..drafts import Reasons
from ..extraction import ContextKind
from ..lexicon import AFFIRMING, ATTITUDE_NOUNS, ATTITUDE_VERBS, FACTIVES, QUANTIFIERS, SEEKING_VERBS, words
from ..rules import Rules
from ..tokens import NOTHING, Tokens, after, between, tokens_of
from .clauses import Clause, enclosing
from .conditions import is_condition, opening_role
from .links import is_in_order_to
from .mood import mood
from .nouns import tells_of, unsplit
from .quotations import quotation
from .tree import NAME_TAGS, Node

rule = Rules[Callable[[Clause, Clause | None], Reasons | None]]()

_REPORTED = ("attribution", "belief", "denial")
_SEEMING = verb_forms("sound look seem feel")
_DEFINITE = words("the this these that")


def standing(clause: Clause) -> Reasons:
    outer, dep = enclosing(clause.verb), clause.verb.dep
    if not clause.governor:
        trigger = "relcl" if dep == "acl" and clause.antecedent else dep
        for judge in rule.on.get(trigger) or rule["complement"]:
            if (reasons := judge(clause, outer)) is not None:
                return reasons
    return _all_of(outer)


def _all_of(outer: Clause | None) -> Reasons:
    return outer.context if outer else ()


def presupposed(outer: Clause | None) -> Reasons:
    """A question or a condition takes its asides for granted, but a speaker's asides are still the speaker's."""
    return tuple([reason for reason in outer.context if reason[0] in _REPORTED]) if outer and outer.context else ()


def source(clause: Clause) -> Tokens:
    """Who says it, and the verb: "Ada said"."""
    subject = unsplit(clause.subject, clause.subject_without).whole if clause.subject else NOTHING
    return tokens_of(subject) | tokens_of(clause.relation)


def is_independent(clause: Clause, outer: Clause) -> bool:
    """The parser hangs "It rained; we left" from its last verb, as if that reported the first."""
    verb, tree = clause.verb, clause.tree
    if verb.i > outer.verb.i:
        return verb.opening.form_before == ";"
    if ";" in tree.forms[verb.closing.i : outer.verb.i]:
        return True
    says_more = outer.object is not None or len(outer.complements) > 1 or outer.is_copula
    return says_more and outer.verb.form not in ATTITUDE_VERBS and not tree.marks.quotes & between(verb.i, outer.verb.i)


def _follows_comma_and_joint(clause: Clause) -> bool:
    opening = clause.verb.opening
    joint = clause.tree.nodes[opening.i - 1]
    return joint.form == ";" or (joint.tag == "CC" and joint.form_before in {",", ";"})


@rule(on="conj")
def conjunct(clause: Clause, earlier: Clause | None) -> Reasons:
    """A condition ends where a clause with its own subject begins after a comma and a conjunction.

    We stay if it rains, and they leave the camp.  ->  they | leave | the camp
    """
    if not earlier:
        return mood(clause)
    reasons, passed = earlier.context, between(earlier.verb.i + 1, clause.verb.i)
    if clause.subject is not earlier.subject and _follows_comma_and_joint(clause):
        reasons = tuple([reason for reason in reasons if reason[0] != "condition" or tokens_of(reason[1]) & ~passed])
    if not reasons and not earlier.governor and clause.is_command:
        return (("command", clause.group),)
    return reasons


@rule(on="parataxis")
def inserted_clause(clause: Clause, outer: Clause | None) -> Reasons:
    """The dam, she said, is unsafe.  ->  she | said | The dam is unsafe"""
    verb = clause.verb
    if verb.form in ATTITUDE_VERBS:
        return mood(clause)
    return mood(clause) + (quotation(clause.tree.sentence.tags, verb.i) or presupposed(outer))


def _is_supposed(clause: Clause) -> bool:
    return any(kind == "condition" for kind, _ in clause.context)


def _is_advice(clause: Clause) -> bool:
    return clause.subject is not None and clause.subject.form == "you" and clause.first_verb.tag == "VBP"


def _narrowed(noun: Node) -> Reasons:
    return (("restriction", noun.tree.tidy(noun.below & ~after(noun.i))),)


@rule(on="relcl")
def within_quotation(clause: Clause, outer: Clause | None) -> Reasons | None:
    """
    Jo called it "a fraud that the agency has been hiding."
        ->  the agency | has been hiding | a fraud  [attribution]
    """
    quoted = quotation(clause.tree.sentence.tags, clause.verb.i) if clause.tree.marks.quotes else ()
    return None if not quoted or presupposed(outer) else quoted


@rule(on="relcl")
def aside(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Did a clerk, who owns the key, open the safe?  ->  a clerk | owns | the key"""
    return presupposed(outer) if clause.verb.is_set_off else None


@rule(on="relcl")
def quantified_relative(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Every loan that the bank made turned sour.  ->  the bank | made | Every loan  [restriction]"""
    noun = clause.verb.head
    is_quantified = noun.opening.form in QUANTIFIERS or noun.opening.is_in(clause.tree.limiting)
    return presupposed(outer) + _narrowed(noun) if is_quantified else None


@rule(on="relcl")
def defining_relative(clause: Clause, outer: Clause | None) -> Reasons | None:
    """It only says which are meant, unless it names something. The noun's own triple has all its words.

    Jo lists the files that have a header.  ->  the files | have | a header  [restriction]
    Jo read the book that won the Booker Prize.  ->  the book | won | the Booker Prize
    """
    noun = clause.antecedent
    if not noun or clause.subject is not noun or tells_of(clause.verb, noun):
        return None
    return presupposed(outer) + _narrowed(noun)


@rule(on="relcl")
def definite_relative(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Did the man who owns the mill sell it?  ->  the man | owns | the mill"""
    noun = clause.verb.head
    if not (noun.opening.form in _DEFINITE or noun.tag in NAME_TAGS or noun.child("poss")):
        return None
    return _all_of(outer) if outer and _is_supposed(outer) and clause.first_verb.tag != "VBD" else presupposed(outer)


@rule(on="relcl")
def unspecific_relative(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Jo wants a car that Toyota builds.  ->  Toyota | builds | a car  [restriction]"""
    if not outer:
        return None
    noun = clause.verb.head
    tense = (outer if outer.is_finite else clause.tree.root.clause or outer).first_verb.tag
    is_general = tense in {"VBP", "VBZ", "MD"} and clause.first_verb.tag != "VBD"
    is_generic = is_general and (noun.tag == "NNS" or outer.subject is noun or clause.first_verb.tag == "VBZ")
    is_generic = is_generic and (noun.dep != "attr" or clause.subject is noun)
    is_sought = outer.verb.form in SEEKING_VERBS or (outer.lead and noun.i > outer.verb.i)
    return outer.context + _narrowed(noun) if is_generic or is_sought or outer.is_limited else None


@rule(on="advcl")
def conditional_clause(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Even if the vote fails, the mayor will build the bridge.  ->  the vote | fails  [condition]"""
    if is_condition(clause) or clause.mark_form == "whether":
        return (*presupposed(outer), ("condition", clause.verb.tidied))
    return None


@rule(on="advcl")
def unrealized_clause(clause: Clause, outer: Clause | None) -> Reasons | None:
    """He acts as if he owned the hotel.  ->  he | owned | the hotel  [hypothetical]"""
    role, mark, tense = clause.mark_role, clause.mark_form, clause.first_verb.tag
    if mark in {"that", "so"}:
        is_unrealized = tense == "MD" or (outer is not None and outer.is_command)
    elif role == "pending" or mark == "after":
        is_unrealized = tense in {"VBZ", "VBP", "MD"}
    else:
        is_unrealized = (
            role == "unreal"
            or (mark == "like" and clause.verb.head.form in _SEEMING)
            or (mark != "" and opening_role(clause.verb) == "unreal")
        )
    return (*presupposed(outer), ("hypothetical", clause.verb.tidied)) if is_unrealized else None


@rule(on="advcl")
def possible_result(clause: Clause, outer: Clause | None) -> Reasons | None:
    """A participle is no surer than its main verb.

    The merger would have closed in June, creating the largest bank.
        ->  The merger | creating | the largest bank  [hypothetical]
    """
    if outer and not clause.is_finite and clause.verb.tag == "VBG" and clause.verb.i > outer.verb.i:
        top = outer.first_in_chain
        if (top.is_modal and top.first_verb.form != "will") or outer.group & outer.tree.negative:
            return (*outer.context, ("hypothetical", outer.relation))
    return None


@rule(on="advcl")
def presupposed_clause(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Did the school close because the roof had a leak?  ->  the roof | had | a leak"""
    return presupposed(outer) if clause.mark and clause.is_finite and not (outer and _is_supposed(outer)) else None


@rule(on="complement")
def indirect_question(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Nobody knows whether the museum owns the painting.  ->  the museum | owns | the painting  [question]"""
    if clause.mark and clause.mark.form in {"whether", "if"}:
        return (*presupposed(outer), ("question", clause.mark.alone))
    return None


@rule(on="complement")
def clause_in_fragment(clause: Clause, outer: Clause | None) -> Reasons | None:
    """The rumour that the bank lost money.  ->  the bank | lost | money  [attribution]"""
    if outer:
        return None
    head = clause.verb.head
    return ((ATTITUDE_NOUNS.get(head.form, "attribution"), head.alone),) if clause.verb.dep == "acl" else mood(clause)


@rule(on="complement")
def clause_run_on(clause: Clause, outer: Clause | None) -> Reasons | None:
    """
    Al/NNP/nsubj/1 said/VBD/ROOT/1 no/UH/intj/1 ;/:/punct/1 Bo/NNP/nsubj/5 sold/VBD/ccomp/1 it/PRP/dobj/5
        ->  Bo | sold | it
    """
    return mood(clause) if outer and clause.verb.dep == "ccomp" and is_independent(clause, outer) else None


@rule(on="complement")
def aim(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Jo saved in order that Al could buy a boat.  ->  Al | could buy | a boat  [hypothetical]"""
    if is_in_order_to(clause):
        return (*presupposed(outer), ("hypothetical", clause.tree.nodes[clause.verb.head.i - 1].tidied))
    return None


@rule(on="complement")
def possible_means(clause: Clause, outer: Clause | None) -> Reasons | None:
    """You can save money by selling the car.  ->  You | selling | the car  [hypothetical]"""
    is_means = outer and clause.verb.dep == "pcomp" and clause.subject is outer.subject
    if outer and is_means and (outer.is_limited or outer.lead or outer.is_modal or _is_advice(outer)):
        return (*outer.context, ("hypothetical", clause.verb.head.tidied))
    return None


@rule(on="complement")
def after_preposition(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Jo saved money by selling the car.  ->  Jo | selling | the car"""
    head = clause.verb.head
    is_real = clause.verb.dep == "pcomp" and head.role != "proviso" and head.form not in {"without", "before"}
    return _all_of(outer) if is_real else None


def _taker(clause: Clause, outer: Clause) -> Node:
    """The word that takes a clause: "false" in "It is false that ...", "hope" in "The hope is that ..."."""
    verb = clause.verb
    if outer.is_copula and (verb.head is outer.verb or verb.dep in {"csubj", "csubjpass"}):
        return next((node for node in (outer.object, outer.subject) if node and node is not verb), verb.head)
    return verb.head


@rule(on="complement")
def known_fact(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Nina did not realize that the key opened the safe.  ->  the key | opened | the safe"""
    taker = outer and _taker(clause, outer)
    if outer and taker and taker.form in FACTIVES and not (taker.tag == "VBN" and outer.lead):
        return outer.context if _is_supposed(outer) else presupposed(outer)
    return None


@rule(on="complement")
def affirmed(clause: Clause, outer: Clause | None) -> Reasons | None:
    """It is true that the firm bribed officials.  ->  the firm | bribed | officials"""
    if not outer or outer.is_limited or outer.is_modal:
        return None
    taker = _taker(clause, outer)
    is_attitude = taker.form in ATTITUDE_NOUNS or taker.form in ATTITUDE_VERBS
    vouches = taker.form in AFFIRMING or taker is outer.subject or clause.verb.dep == "csubj"
    return outer.context if vouches and not is_attitude else None


@rule(on="complement")
def reported(clause: Clause, outer: Clause | None) -> Reasons | None:
    """Any other clause that a verb, a noun or an adjective takes is only someone's word.

    Officials said the dam threatens two villages.  ->  the dam | threatens | two villages  [attribution]
    It is not true that the firm bribed officials.  ->  the firm | bribed | officials  [denial]
    """
    if not outer:
        return None
    verb, taker = clause.verb, _taker(clause, outer)
    cue = verb.head.below & ~after(verb.head.i) if verb.dep in {"acl", "pcomp"} else source(outer) | taker.alone
    reason = _attitude(taker, clause, outer), clause.tree.tidy(cue & ~verb.below)
    return (*outer.context, reason, *(mood(clause) if verb.i < outer.verb.i else ()))


def _attitude(taker: Node, clause: Clause, outer: Clause) -> ContextKind:
    if taker.role == "proviso" and (not outer.subject or clause.verb.dep == "pcomp"):
        return "condition"
    if clause.verb.dep == "pcomp":
        return "hypothetical"
    if taker.form in AFFIRMING:
        return "denial" if outer.group & outer.tree.negative else "belief"
    return ATTITUDE_VERBS.get(taker.form) or ATTITUDE_NOUNS.get(taker.form, "attribution")
