"""Proposes a triple for each of a clause's prepositional phrases and adverbials."""

from ...syntax.morphology import verb_forms
from ..grammar.arguments import objects
from ..grammar.clauses import Clause, Complement
from ..tokens import Phrase, then, tokens_of
from .predicates import extended
from .proposals import Proposer, Slot

_RANGING = verb_forms("range vary change shift turn switch convert")


def each_phrase(
    proposer: Proposer,
    stem: Slot,
    phrases: list[Complement],
    main: Complement | None,
    anchor: Complement | None,
    limit: int,
) -> None:
    """`main` must have a triple, and `anchor` stays in the relation of the others."""
    clause = proposer.clause
    for place, phrase in enumerate(phrases):
        head, preposition = phrase.head, phrase.preposition
        if preposition == "from" and _opens_range(phrase, phrases[place + 1 : place + 2]):
            continue
        relations = _relations(clause, stem.relation, phrase, phrases[place - 1] if place else None, anchor)
        certainty, follows_verb = min(head.certainty, head.head.certainty), head.i > clause.verb.i
        name = f"{stem.name}{phrase.kind}{'' if follows_verb else '<'}{'!' if phrase is main else ''}"
        # The ranker may doubt an adverb or an opening phrase, but not drop the "to Bob" or "in 1990" after a verb.
        is_required = phrase is main or (phrase.kind == "prep" and follows_verb)
        for argument in objects(clause, head, phrase.without, phrase.link, limit):
            context, rivals = stem.context + phrase.context + argument.context, []
            for mark, relation in relations.items():
                slot = Slot(name + mark, then(relation, phrase.link), is_required, certainty, preposition, context)
                rivals += proposer.bounded(slot, argument, limit)
            proposer.groups.append(rivals)


def _opens_range(start: Complement, following: list[Complement]) -> bool:
    """ "ranges from 5 to 9" is not "ranges from 5"."""
    is_measure = start.head.head.head.form in _RANGING or start.head.entity == "AMOUNT"
    return is_measure and any(other.preposition == "to" for other in following)


def _relations(
    clause: Clause, relation: Phrase, phrase: Complement, previous: Complement | None, anchor: Complement | None
) -> dict[str, Phrase]:
    """The rival relations of a phrase: the plain one, and under "+" the one that takes in the phrase before it."""
    link = tokens_of(phrase.link)
    if link and clause.tree.first(link).dep == "conj":
        return {"": relation}
    if anchor and phrase is not anchor and (phrase.preposition, anchor.preposition) != ("from", "to"):
        relation = extended(clause, relation, anchor)
    if not previous or previous is anchor or previous.head.i >= phrase.head.i:
        return {"": relation}
    if (previous.preposition, phrase.preposition) == ("from", "to"):  # "grew from 5 to 9" is not "grew to 9"
        return {"+": extended(clause, relation, previous)}
    if previous.head.i > clause.verb.i:
        return {"": relation, "+": extended(clause, relation, previous)}
    return {"": relation}
