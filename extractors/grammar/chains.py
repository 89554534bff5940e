"""Makes one relation of a chain of verbs: "asked Bob to sell"."""

from ..tokens import then
from .clauses import Clause, Complement
from .nouns import unsplit


def continue_chain(clause: Clause, parent: Clause, is_purpose: bool) -> None:
    """All that stands between the two verbs goes into the relation. Before a purpose, the first is a fact too."""
    if clause.mark_form == "that":
        return
    lead = parent.relation
    if parent.indirect:
        lead = then(lead, unsplit(parent.indirect).whole)
    if parent.object and not parent.object_without:
        lead = then(lead, unsplit(parent.object).whole)
    elif parent.object and not clause.object:
        clause.object, clause.object_without = parent.object, parent.object_without
    for complement in parent.complements:
        if _stands_between(complement, parent, clause):
            lead = then(then(lead, complement.link), unsplit(complement.head, complement.without).whole)
        elif not is_purpose and complement.head is not clause.verb and complement.kind != "xcomp":
            clause.complements.append(complement)
    if clause.mark:
        lead = then(lead, clause.mark.alone)
    if clause.subject:
        lead = then(lead, unsplit(clause.subject).whole)
    clause.lead, clause.governor = lead, parent
    clause.take_subject(parent)
    parent.continued |= not is_purpose


def _stands_between(complement: Complement, parent: Clause, clause: Clause) -> bool:
    is_phrase = complement.kind in ("prep", "adverb")
    return is_phrase and parent.verb.i < complement.head.i < clause.verb.i and not parent.object
