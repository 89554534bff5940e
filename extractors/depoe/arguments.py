"""A clause's subject and complements as phrases, for both shapes."""

from ..collective import objects_are_joint, subjects_are_joint
from ..lexicon import ATTITUDE_VERBS, JOINT_NOUNS
from ..tokens import Phrase, Tokens, between, first, last, then, tokens_of
from .clauses import Clause, Complement, is_copula
from .coordination import conjuncts, kinds_of, readings
from .nouns import Noun, noun, unsplit, without_clauses
from .tree import Tree
from .truth import is_command, is_independent


def whole_subject(tree: Tree, clause: Clause) -> Noun | None:
    """The subject with all its conjuncts. A command's is "you"."""
    head = clause.subject
    if head is None:
        top = clause
        while top.governor is not None:
            top = top.governor
        is_order = is_command(tree, top) and any(kind == "command" for kind, _ in clause.context)
        return Noun(clause.verb, ("you",), ("you",), []) if is_order else None
    if clause.pronoun is None or clause.antecedent is None:
        return unsplit(tree, head, clause.subject_without)
    # "Ada, whose notes ..." gives "Ada's notes", and "pages, some of which ..." gives "some of pages".
    tokens, pronoun = tokens_of(unsplit(tree, head).whole), clause.pronoun
    phrase = then(tokens & between(0, pronoun), noun(tree, clause.antecedent, clause.subject_without).whole)
    phrase = then(then(phrase, ("'s",) if tree.forms[pronoun] == "whose" else 0), tokens & -(2 << pronoun))
    return Noun(head, phrase, phrase, [])


def subjects(tree: Tree, clause: Clause, limit: int) -> list[Noun]:
    """ "Petra and Omar toured Chile" has two subjects; "Ravi and Greta are colleagues" has one."""
    head = clause.subject
    if head is not None and clause.pronoun is None and tree.tags[head][0] != "V":
        found = readings(
            tree, head, limit, bool(clause.group & tree.negative) and _is_choice(tree, head), clause.subject_without
        )
        for subject in found:
            if subject.modifiers and not is_copula(tree, clause):
                subject.whole = without_clauses(tree, subject)
        if len(found) == 1 or not _act_together(tree, clause, head, found):
            return found
    whole = whole_subject(tree, clause)
    return [whole] if whole else []


def _is_choice(tree: Tree, head: int) -> bool:
    return any(tree.forms[child] == "or" for child in tree.children[head])


def _act_together(tree: Tree, clause: Clause, head: int, members: list[Noun]) -> bool:
    forms, verb, object_ = tree.forms, clause.verb, clause.object
    if members[0].context or forms[first(tree.below[head])] == "both" or "respectively" in forms:
        return False
    if tree.tags[clause.first_verb] == "VBZ":  # "Research and development is ..."
        return True
    is_group = object_ is not None and (tree.tags[object_] in ("NNS", "NNPS", "CD") or forms[object_] in JOINT_NOUNS)
    if is_group and tree.deps[object_ or 0] in ("attr", "oprd"):
        return True
    predicate = forms[min(first(clause.group), verb) : last(tree.below[verb]) + 1]
    return subjects_are_joint(forms[verb], predicate, object_ is not None)


def objects(tree: Tree, clause: Clause, head: int, without: Tokens, link: Phrase, limit: int) -> list[Noun]:
    """The readings of an object, or of a preposition's: "between Leeds and York" has one."""
    if tree.tags[head][0] == "V" and tree.deps[head] != "acomp" and not without:
        return [unsplit(tree, head)]
    if not tree.children[head]:
        return [noun(tree, head)]
    end = last(tokens_of(link))
    is_joint = objects_are_joint(tree.forms[clause.verb], tree.forms[end - 1], tree.forms[end] if end >= 0 else "")
    is_negated = bool(tree.negative & tokens_of(clause.relation))
    found = readings(tree, head, 1 if is_joint else limit, is_negated, without)
    return kinds_of(tree, found[0], limit) if len(found) == 1 and not (is_joint or is_negated) else found


def is_cue(clause: Clause, complement: Complement) -> bool:
    """Whether a phrase, like "according to Ada", is already given as the clause's context."""
    return any(kind in ("attribution", "condition") and cue >> complement.head & 1 for kind, cue in clause.context)


def clause_argument(tree: Tree, clauses: dict[int, Clause], clause: Clause, complement: Complement) -> Tokens:
    """A subordinate clause as an argument, or nothing if it is a chain's next verb or a sentence of its own."""
    inner, tokens = clauses.get(complement.head), tree.below[complement.head] & ~complement.without
    if inner is None or complement.without:
        return tree.tidy(tokens)
    if inner.governor is not None or (complement.kind == "ccomp" and is_independent(tree, inner, clause)):
        return 0
    tokens = tree.tidy(tokens)
    return tree.tidy(tokens & ~(1 << last(tokens))) if tree.tags[last(tokens)] == "CC" else tokens


def statements(
    tree: Tree, clauses: dict[int, Clause], clause: Clause, verb: int, tokens: Tokens, limit: int
) -> list[Tokens]:
    """ "said sales rose and costs fell" has two objects. A denial of both is no denial of each."""
    verbs = conjuncts(tree, verb)
    if not 1 < len(verbs) <= limit or ATTITUDE_VERBS.get(tree.forms[clause.verb]) not in ("attribution", "belief"):
        return [tokens]
    joints = [child for member in verbs for child in tree.children[member] if tree.deps[child] == "cc"]
    members = [clauses.get(member) for member in verbs]
    if any(tree.forms[joint] not in ("and", "but") for joint in joints) or tree.child(verb, "advcl") is not None:
        return [tokens]
    found = []
    for member in members:
        if member is None or member.subject is None:
            return [tokens]
        shared = (
            tree.below[member.subject]
            | member.group
            | tokens & -tokens * (tree.forms[first(tokens)] == "that" and member.mark is None)
        )
        later = sum([tree.below[c] for c in tree.children[member.verb] if tree.deps[c] in ("conj", "cc")])
        found.append(tree.tidy((tree.below[member.verb] & ~later | shared) & tokens))
    return found
