"""A clause's subject and complements as phrases, for both shapes."""

from ..lexicon import ATTITUDE_VERBS, EXCEPTIONS, JOINT_NOUNS
from ..tokens import NOTHING, Phrase, Tokens, after, before, end, first, only_first, then, tokens_of, union
from .clauses import Clause, Complement
from .collective import objects_are_joint, subjects_are_joint
from .coordination import kinds_of, listed_kinds, minimal, readings
from .lists import conjuncts, list_of
from .nouns import Noun, fixed, noun, unsplit, without_clauses
from .standing import is_independent
from .tree import NAME_TAGS, Node


def whole_subject(clause: Clause) -> Noun | None:
    """The subject with all its conjuncts. A command's is "you"."""
    head, pronoun = clause.subject, clause.pronoun
    if not head:
        return fixed(clause.verb, ("you",)) if _is_order(clause) else None
    if not (pronoun and clause.antecedent):
        return unsplit(head, clause.subject_without)
    # "Ada, whose notes ..." gives "Ada's notes", and "pages, some of which ..." gives "some of pages".
    tokens = tokens_of(unsplit(head).whole)
    phrase = then(tokens & before(pronoun.i), noun(clause.antecedent, clause.subject_without).whole)
    return fixed(head, then(then(phrase, ("'s",) if pronoun.form == "whose" else NOTHING), tokens & after(pronoun.i)))


def _is_order(clause: Clause) -> bool:
    return clause.first_in_chain.is_command and any(kind == "command" for kind, _ in clause.context)


def subjects(clause: Clause, limit: int) -> list[Noun]:
    """ "Petra and Omar toured Chile" has two subjects; "Ravi and Greta are colleagues" has one."""
    head = clause.subject
    if head and not clause.pronoun and head.tag[0] != "V":
        denies_each = bool(clause.group & clause.tree.negative and head.child("cc", word="or"))
        found = readings(head, limit, denies_each, clause.subject_without)
        for subject in found:
            if subject.modifiers and not clause.is_copula:
                subject.whole = without_clauses(subject)
        if len(found) == 1 or found[0].context or not _act_together(clause, head):
            return found
    whole = whole_subject(clause)
    return [whole] if whole else []


def _act_together(clause: Clause, head: Node) -> bool:
    forms, verb, object_ = clause.tree.forms, clause.verb, clause.object
    if head.opening.form == "both" or "respectively" in forms:
        return False
    own = head.head.clause if head.dep == "nsubj" else None
    if clause.is_singular or (own and own.is_singular):  # "Research and development is ..."
        return True
    is_attribute = object_ and object_.dep in {"attr", "oprd"}
    if object_ and is_attribute and (object_.tag in {"NNS", "NNPS", "CD"} or object_.form in JOINT_NOUNS):
        return True
    return subjects_are_joint(verb.form, forms[first(clause.group) : end(verb.below)], object_ is not None)


def _equates_group(clause: Clause, head: Node) -> bool:
    """ "Their two friends were Ann and Bob" does not say that they were Ann."""
    subject = clause.subject
    is_named = head.dep == "attr" and (head.tag in NAME_TAGS or head.tag == "CD")
    return is_named and subject is not None and subject.tag == "NNS" and "respectively" not in clause.tree.forms


def objects(clause: Clause, head: Node, without: Tokens, link: Phrase, limit: int) -> list[Noun]:
    """The readings of an object, or of a preposition's: "between Leeds and York" has one."""
    if head.tag[0] == "V" and head.dep != "acomp" and not without:
        return [unsplit(head)]
    if head.children and (head.has("conj") or listed_kinds(head)):
        return _listed_objects(clause, head, without, link, limit)
    return [minimal(head, without)]


def _listed_objects(clause: Clause, head: Node, without: Tokens, link: Phrase, limit: int) -> list[Noun]:
    tree, linking = clause.tree, tokens_of(link)
    preposition = tree.last(linking)
    is_joint = objects_are_joint(clause.verb.form, *((preposition.form_before, preposition.form) if linking else ()))
    is_joint = is_joint or _equates_group(clause, head) or bool(tree.limiting and _is_exclusive(clause, linking))
    is_negated = bool(tree.negative and tree.negative & tokens_of(clause.relation))
    found = readings(head, 1 if is_joint else limit, is_negated, without)
    return kinds_of(found[0], limit) if len(found) == 1 and not (is_joint or is_negated) else found


def _is_exclusive(clause: Clause, link: Tokens) -> bool:
    """ "may only be sent by Ann and Bob" does not say that only Ann may."""
    return any(
        node.form in {"only", "solely"} or node.form in EXCEPTIONS for node in clause.tree.within(clause.group | link)
    )


def is_cue(clause: Clause, complement: Complement) -> bool:
    """Whether a phrase, like "according to Ada", is already given as the clause's context."""
    return bool(complement.link) and any(
        kind in {"attribution", "condition", "hypothetical"}
        and not clause.verb.is_in(tokens_of(cue))
        and complement.head.is_in(tokens_of(cue))
        for kind, cue in clause.context
    )


def clause_argument(clause: Clause, complement: Complement) -> Tokens:
    """A subordinate clause as an argument, or nothing if it is a chain's next verb or a sentence of its own."""
    tree, inner = clause.tree, complement.head.clause
    tokens = complement.head.below & ~complement.without
    if not inner or complement.without:
        return tree.tidy(tokens)
    if inner.governor or (complement.kind == "ccomp" and is_independent(inner, clause)):
        return NOTHING
    tokens = tree.tidy(tokens)
    closing = tree.last(tokens)
    return tree.tidy(tokens & ~closing.alone) if closing.tag == "CC" else tokens


def statements(clause: Clause, verb: Node, tokens: Tokens, limit: int) -> list[Tokens]:
    """ "said sales rose and costs fell" has two objects. A denial of both is no denial of each."""
    listed = list_of(conjuncts(verb))
    if not 1 < len(listed.members) <= limit or ATTITUDE_VERBS.get(clause.verb.form) not in {"attribution", "belief"}:
        return [tokens]
    if any(joint.form not in {"and", "but"} for joint in listed.joints) or verb.child("advcl"):
        return [tokens]
    found = [_statement(member, tokens) for member in listed.members]
    return found if all(found) else [tokens]


def _statement(verb: Node, tokens: Tokens) -> Tokens:
    """One of several reported clauses, with the words that it shares with the others."""
    clause, tree = verb.clause, verb.tree
    if not (clause and clause.subject):
        return NOTHING
    that = only_first(tokens) if tree.first(tokens).form == "that" and not clause.mark else NOTHING
    later = union([child.below for child in verb.children_by("conj", "cc")])
    return tree.tidy((verb.below & ~later | clause.subject.below | clause.group | that) & tokens)
