"""What coordinated verbs have in common."""

from ..lexicon import ATTITUDE_VERBS, EXCEPTIONS, HEDGES, words
from ..tokens import NOTHING, Tokens, before, end, only_first, tokens_of, union
from .clauses import Clause, Complement
from .tree import Node
from .valency import transitivity

_MOSTLY_TRANSITIVE = 55
_MEETING = words("met married fought agreed")
_FUTURE = words("will shall")
_LIMITS = EXCEPTIONS | words("without until since before")


def share_verb_group(clause: Clause, earlier: Clause, joint: str) -> None:
    """ "does not eat ham or drink rum" gives the second verb its "does not"."""
    tree = clause.tree
    clause.group |= union([c.below for c in earlier.verb.children_by("advmod") if _hedges_both(c, earlier)])
    if not _is_parallel(clause, earlier, joint):
        if joint == "or" and not clause.auxiliaries:  # "never drinks or smokes"
            clause.group |= _denial(earlier)
        return
    if joint == "and" and earlier.group & tree.negative and _stands_apart(clause):
        return
    clause.lead, clause.governor = earlier.lead, earlier.governor
    if not clause.auxiliaries:
        clause.add_auxiliaries(_shared_auxiliaries(clause, earlier))
        if joint == "or" or (clause.auxiliaries and joint != "but"):
            clause.group |= _denial(earlier) | _hedges(earlier)
    elif clause.first_verb.tag == "VB":  # "will open and be sold"
        clause.group |= only_first(earlier.auxiliaries)


def _hedges_both(adverb: Node, clause: Clause) -> bool:
    """ "Ideally, it detects the fault and reports it"."""
    return adverb.form in HEDGES and clause.subject is not None and adverb.i < clause.subject.i


def _hedges(clause: Clause) -> Tokens:
    """ "will probably dry it and still leave flavour"."""
    return union([child.below for child in clause.verb.children if child.form in HEDGES and child.i < clause.verb.i])


def _denial(clause: Clause) -> Tokens:
    """The adverbs before the verb that deny or limit it: "not", "rarely", "no longer"."""
    limits = clause.tree.negative | clause.tree.limiting
    adverbs = [child.below for child in clause.verb.children_by("neg", "advmod") if child.below & limits]
    return clause.group & (limits | union(adverbs)) & before(clause.verb.i)


def _stands_apart(clause: Clause) -> bool:
    """In "do not transmit signals and eventually deteriorate" the second verb is not denied."""
    return clause.verb.tag == "VBP" or any(child.i < clause.verb.i for child in clause.verb.children_by("advmod"))


def _is_parallel(clause: Clause, earlier: Clause, joint: str) -> bool:
    """The tagger often takes the second verb of "were hired and trained" for a finite one."""
    tags = earlier.verb.tag, clause.verb.tag
    if tags == ("VBN", "VBD") and not clause.auxiliaries:
        lacks_object = earlier.is_passive and _lacks_object(clause.verb)
        return joint == "or" or lacks_object or clause.verb.i == earlier.verb.i + 2
    return tags == ("VB", "VBP") or not clause.is_finite


def _lacks_object(verb: Node) -> bool:
    return not verb.has("dobj", "xcomp", "ccomp") and transitivity(verb) >= _MOSTLY_TRANSITIVE


def _shared_auxiliaries(clause: Clause, earlier: Clause) -> Tokens:
    if clause.verb.tag in {earlier.verb.tag, "VBD"}:
        return earlier.auxiliaries
    if clause.verb.tag == "VB":
        return only_first(earlier.auxiliaries)
    if earlier.is_copula:
        return earlier.auxiliaries | earlier.verb.alone
    return NOTHING if earlier.verb.tag == "VB" else earlier.auxiliaries


def share_complements(clause: Clause, earlier: Clause) -> None:
    """What follows "bought and sold" belongs to both, whichever the parser gave it to."""
    bare: Clause | None = earlier
    while bare and _is_bare(bare):
        _hand_back(clause, bare)
        bare = bare.verb.head.clause if bare.verb.dep == "conj" else None
    _share_limits(clause, earlier)
    if earlier.object and _takes_object(clause, earlier.object.i > clause.verb.i or bool(earlier.object_without)):
        clause.object, clause.object_without = earlier.object, earlier.object_without
    clause.complements += [c for c in earlier.complements if c.head.i > clause.verb.i and c not in clause.complements]


def _share_limits(clause: Clause, earlier: Clause) -> None:
    """An exception before the first verb holds for the second, and a limit after the second for a denied first."""
    if earlier.has_exception:
        clause.has_exception = True
        clause.complements += [c for c in earlier.complements if c.head.i < earlier.verb.i and c.link]
    if earlier.is_limited and not _is_bare(earlier):
        earlier.complements += [c for c in clause.complements if _limits_both(c) and c not in earlier.complements]


def _takes_object(clause: Clause, is_shareable: bool) -> bool:
    """It can share an object that follows both verbs, or an antecedent."""
    return clause.object.tag == "WDT" if clause.object else is_shareable and not clause.complements


def _is_bare(clause: Clause) -> bool:
    """Whether a comma or a conjunction follows the verb at once."""
    following = clause.tree.nodes[min(end(clause.group), len(clause.tree.nodes) - 1)]
    return not clause.object and not clause.continued and (following.tag == "CC" or following.form == ",")


def _are_one_event(earlier: Clause, clause: Clause) -> bool:
    """ "were hired and trained by Acme"."""
    return earlier.is_passive and clause.verb.i <= earlier.verb.i + 3 and not clause.verb.child("prt")


def _wants_object(earlier: Clause, clause: Clause) -> bool:
    """ "turned around and offered his hand" tells of two acts, and "will set up and run the mill" of one."""
    if bool(earlier.verb.child("prt")) != bool(clause.verb.child("prt")) and earlier.first_verb.form not in _FUTURE:
        return False
    return transitivity(earlier.verb) >= _MOSTLY_TRANSITIVE and earlier.verb.form not in _MEETING


def _hand_back(clause: Clause, earlier: Clause) -> None:
    if clause.verb.tag[:2] != earlier.verb.tag[:2] or (clause.is_finite and clause.auxiliaries != earlier.auxiliaries):
        return
    if not earlier.is_passive and _wants_object(earlier, clause):
        earlier.object = clause.object
    if earlier.verb.form in ATTITUDE_VERBS and not earlier.object:
        earlier.complements += [c for c in clause.complements if c.kind == "ccomp"]
    if earlier.object or _are_one_event(earlier, clause):
        earlier.complements += [c for c in clause.complements if c.kind == "prep"]
    earlier.has_exception |= clause.has_exception


def _limits_both(complement: Complement) -> bool:
    """ "has not seen her or written to her since 2015" does not say that he never saw her."""
    head = complement.head
    if complement.kind == "advcl":
        return head.clause is not None and head.opening.form in _LIMITS
    return head.entity == "TIME" or head.tree.first(tokens_of(complement.link) or head.alone).form in _LIMITS
