"""What coordinated verbs have in common."""

from ..tokens import Tokens, before, only_first
from .clauses import Clause


def share_verb_group(clause: Clause, earlier: Clause, joint: str) -> None:
    """ "does not eat ham or drink rum" gives the second verb its "does not"."""
    tree = clause.tree
    if not _is_parallel(clause, earlier):
        if joint == "or" and not clause.auxiliaries:  # "never drinks or smokes"
            clause.group |= earlier.group & tree.negative
        return
    clause.lead, clause.governor = earlier.lead, earlier.governor
    if not clause.auxiliaries:
        clause.auxiliaries = _shared_auxiliaries(clause, earlier)
        clause.group |= clause.auxiliaries
        if clause.auxiliaries and joint != "but":
            clause.group |= earlier.group & (tree.negative | tree.limiting) & before(earlier.verb.i)
    elif clause.first_verb.tag == "VB":  # "will open and be sold"
        clause.group |= only_first(earlier.auxiliaries)


def _is_parallel(clause: Clause, earlier: Clause) -> bool:
    """The tagger often takes the second verb of "were hired and trained" for a finite one."""
    tags = earlier.verb.tag, clause.verb.tag
    is_adjacent = clause.verb.i == earlier.verb.i + 2
    return tags == ("VB", "VBP") or (tags == ("VBN", "VBD") and is_adjacent) or not clause.is_finite


def _shared_auxiliaries(clause: Clause, earlier: Clause) -> Tokens:
    if clause.verb.tag in (earlier.verb.tag, "VBD"):
        return earlier.auxiliaries
    if clause.verb.tag == "VB":
        return only_first(earlier.auxiliaries)
    return earlier.verb.alone if earlier.is_copula else earlier.auxiliaries


def share_complements(clause: Clause, earlier: Clause) -> None:
    """What follows "bought and sold" belongs to both, whichever the parser gave it to."""
    if not earlier.object and not earlier.continued and clause.verb.i == earlier.verb.i + 2:
        _hand_back(clause, earlier)
    if earlier.object:
        is_relative = clause.object and clause.object.tag == "WDT"
        is_bare = not clause.object and not clause.complements
        if is_relative or (is_bare and (earlier.object.i > clause.verb.i or earlier.object_without)):
            clause.object, clause.object_without = earlier.object, earlier.object_without
    clause.complements += [c for c in earlier.complements if c.head.i > clause.verb.i and c not in clause.complements]


def _hand_back(clause: Clause, earlier: Clause) -> None:
    if clause.verb.tag == earlier.verb.tag:
        earlier.object = clause.object
    if earlier.verb.tag == "VBN" or earlier.object:
        earlier.complements += [c for c in clause.complements if c.kind == "prep"]
