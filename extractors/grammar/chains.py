"""Makes one relation of a chain of verbs: "asked Bob to sell"."""

from ..tokens import Phrase, then
from .clauses import Clause, Complement
from .nouns import unsplit


def continue_chain(clause: Clause, parent: Clause, is_purpose: bool) -> None:
    """All that stands between the two verbs goes into the relation. Before a purpose, the first is a fact too."""
    if clause.mark_form == "that":
        return
    lead, takes_rest = _with_objects(clause, parent), not is_purpose or parent.is_limited
    for complement in parent.complements:
        if _stands_between(complement, parent, clause):
            lead = then(then(lead, complement.link), unsplit(complement.head, complement.without).whole)
        elif takes_rest and complement.head is not clause.verb and complement.kind != "xcomp":
            clause.complements.append(complement)
    if clause.mark:
        lead = then(lead, clause.mark.below)
    if clause.subject:
        lead = then(lead, unsplit(clause.subject).whole)
    clause.lead, clause.governor = lead, parent
    clause.take_subject(parent)
    clause.is_narrowed |= parent.is_narrowed
    clause.has_exception |= parent.has_exception
    parent.continued |= not is_purpose or _holds_only_for_purpose(clause, parent)


def _holds_only_for_purpose(clause: Clause, parent: Clause) -> bool:
    """ "need no licence to fish", "must have the gene to get the disease", "is structured to recover costs"."""
    if parent.is_limited or parent.first_verb.form == "must" or parent.verb.form in {"need", "needs"}:
        return True
    return parent.is_passive and clause.verb.opening.i == parent.verb.i + 1


def _stands_between(complement: Complement, parent: Clause, clause: Clause) -> bool:
    is_phrase = complement.kind in {"prep", "adverb"}
    return is_phrase and parent.verb.i < complement.head.i < clause.verb.i


def _with_objects(clause: Clause, parent: Clause) -> Phrase:
    """The first verb with its objects, but for an antecedent, which is the last verb's."""
    lead = parent.relation
    if parent.indirect:
        lead = then(lead, unsplit(parent.indirect).whole)
    if parent.object and not parent.object_without:
        lead = then(lead, unsplit(parent.object).whole)
    elif parent.object and not clause.object:
        clause.object, clause.object_without = parent.object, parent.object_without
    return lead
