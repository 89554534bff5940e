"""Sorts what a clause says of its subject, for the rules that make triples of it."""

from dataclasses import dataclass
from typing import Literal

from ..grammar.arguments import clause_argument, is_cue, objects
from ..grammar.clauses import SUBORDINATE, Clause, Complement
from ..grammar.nouns import unsplit
from ..tokens import Phrase, end, first, then

Pattern = Literal["limited", "content", "object", "plain"]


@dataclass(slots=True)
class Predicate:
    clause: Clause
    relation: Phrase
    """The verb group, with any indirect object, stranded preposition and adverb that stands within the relation."""
    phrases: list[Complement]
    subordinate: list[Complement]

    @property
    def pattern(self) -> Pattern:
        """Whether it is true only whole, has a clause for its content, has an object, or none of these."""
        if self.clause.is_limited:
            return "limited"
        if self.subordinate and any(c.kind != "advcl" and clause_argument(self.clause, c) for c in self.subordinate):
            return "content"
        return "object" if self.clause.object else "plain"


def predicate_of(clause: Clause) -> Predicate:
    relation, phrases, subordinate = clause.relation, [], []
    for complement in clause.complements:
        if (clause.context and is_cue(clause, complement)) or _is_comment(clause, complement):
            continue
        if complement.kind == "stranded" or (complement.kind == "adverb" and _is_inner_adverb(clause, complement)):
            relation = then(relation, complement.link or complement.head.tidied)
        else:
            (subordinate if complement.kind in SUBORDINATE else phrases).append(complement)
    if clause.indirect:
        relation = then(relation, unsplit(clause.indirect).whole)
    return Predicate(clause, relation, phrases, subordinate)


def _is_comment(clause: Clause, complement: Complement) -> bool:
    """ "Alternatively, ..." comments on the clause, and so does a phrase in brackets or after a dash."""
    head = complement.head
    if head.is_bracketed and not clause.verb.is_bracketed and not complement.without and not complement.link:
        return True
    if complement.kind == "adverbial" and head.opening.form_before == "--":
        return True
    return complement.kind == "adverb" and head.i < clause.verb.i and (head.form.endswith(("ly", "th")))


def _is_inner_adverb(clause: Clause, adverb: Complement) -> bool:
    """ "contributes heavily to X" keeps its adverb; in "rose sharply" the adverb is the object."""
    if first(adverb.head.below) != end(clause.group):
        return False
    if clause.object:
        return clause.object.i > adverb.head.i
    return any(c.head.i > adverb.head.i and c.kind == "prep" for c in clause.complements)


def extended(clause: Clause, relation: Phrase, phrase: Complement) -> Phrase:
    """A relation that takes in a complement: "met Bob"."""
    (argument,) = objects(clause, phrase.head, phrase.without, phrase.link, 1)
    return then(then(relation, phrase.link), argument.core)
