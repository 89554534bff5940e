"""The rules for the `triples` shape: which slots a clause has. `proposals` fills them, and `ranking` chooses."""

from ...syntax.morphology import verb_forms
from ..drafts import Reasons
from ..lexicon import words
from ..tokens import Phrase, Tokens, first, then, tokens_of
from .arguments import clause_argument, is_cue, objects, statements
from .clauses import Complement, is_finite, is_limited, last_verb_as_object
from .dependents import read_preposition
from .nouns import unsplit
from .proposals import Proposer, Slot
from .valency import misattached, preposition, required_complement

_NEVER_ALONE = verb_forms("be have do") - {"done"}
_NARROWING_MARKS = words("after before until when while")
_LINKING_MARKS = _NARROWING_MARKS | {"because", "since"}
# Before a clause, these comment on it and do not narrow it: "Despite the rain, she did not leave".
_COMMENT_PREPOSITIONS = words("despite unlike like of to as")


def apply_rules(proposer: Proposer) -> None:
    tree, clause = proposer.tree, proposer.clause
    relation, phrases, subordinate = clause.relation, [], []
    for complement in clause.complements:
        if clause.context and complement.link and is_cue(clause, complement):
            continue
        if complement.kind == "adverb" and complement.head < clause.verb and tree.forms[complement.head].endswith("ly"):
            continue  # "Alternatively, ..." comments on the clause
        if complement.kind == "stranded" or (complement.kind == "adverb" and _is_inner_adverb(proposer, complement)):
            relation = then(relation, complement.link or tree.tidy(tree.below[complement.head]))
        else:
            (subordinate if complement.kind in ("ccomp", "advcl", "xcomp") else phrases).append(complement)
    if clause.indirect is not None:
        relation = then(relation, unsplit(tree, clause.indirect).whole)
    if is_limited(tree, clause):
        whole_clause(proposer, relation, phrases, subordinate)
    elif subordinate and any(
        c.kind != "advcl" and clause_argument(tree, proposer.clauses, clause, c) for c in subordinate
    ):
        with_content(proposer, relation, phrases, subordinate)
    elif clause.object is not None:
        with_object(proposer, relation, clause.object, phrases)
        if subordinate:
            direct = Complement("object", 0, clause.object, clause.object_without)
            with_clauses(proposer, _extended(proposer, relation, direct), subordinate)
    else:
        if phrases:
            without_object(proposer, relation, phrases)
        with_clauses(proposer, relation, subordinate)
    if not proposer.groups and tree.forms[clause.verb] not in _NEVER_ALONE:
        verb_alone(proposer, relation)


def _is_inner_adverb(proposer: Proposer, adverb: Complement) -> bool:
    """ "contributes heavily to X" keeps its adverb; in "rose sharply" the adverb is the object."""
    clause = proposer.clause
    if first(proposer.tree.below[adverb.head]) != clause.group.bit_length():
        return False
    return clause.object is not None or any(c.head > adverb.head and c.kind == "prep" for c in clause.complements)


def with_object(proposer: Proposer, relation: Phrase, head: int, phrases: list[Complement]) -> None:
    """ "Ada met Bob in Bath" gives (Ada, met, Bob) and (Ada, met Bob in, Bath).

    A complement that the verb needs is never left out: "linked the outbreak to a farm" gives one triple.
    """
    tree, clause = proposer.tree, proposer.clause
    without = clause.object_without
    if not phrases and not without and (lifted := misattached(tree, clause, head)):
        read_preposition(tree, lifted, 0, phrases)
        without = tree.below[lifted]
    needed = required_complement(tree, clause, phrases) if phrases else None
    found = objects(tree, clause, head, without, 0, proposer.limit)
    limit = proposer.limit // len(found)
    for direct in found:
        if needed is None:
            slot = Slot("object", relation, True, tree.certainty[head], "", direct.context)
            proposer.add_bounded([slot], direct, limit)
        if phrases:
            stem = Slot("object+", then(relation, direct.core), context=direct.context)
            _each_phrase(proposer, stem, phrases, needed, needed, limit)


def without_object(proposer: Proposer, relation: Phrase, phrases: list[Complement]) -> None:
    """ "It was built in 1990 by monks" gives (It, was built in, 1990) and (It, was built by, monks).

    "Hana was in Lisbon on Monday" gives (Hana, was in, Lisbon) and (Hana, was in Lisbon on, Monday), since the
    verb needs the first phrase. An active verb is taken to need any that is not a time: never (Al, headed in, May).
    """
    tree, clause = proposer.tree, proposer.clause
    needed = required_complement(tree, clause, phrases) if len(phrases) > 1 else phrases[0]
    main = needed or next((phrase for phrase in phrases if phrase.head > clause.verb), phrases[0])
    is_goal = main.head > clause.verb and main.kind == "prep" and tree.entity(main.head) != "TIME"
    anchor = needed or (main if is_goal and tree.tags[clause.verb] != "VBN" else None)
    _each_phrase(proposer, Slot("verb+", relation), phrases, main, anchor, proposer.limit)


def _each_phrase(
    proposer: Proposer,
    stem: Slot,
    phrases: list[Complement],
    main: Complement | None,
    anchor: Complement | None,
    limit: int,
) -> None:
    """A triple for each phrase. `main` must have one, and `anchor` stays in the relation of the others."""
    tree, clause, previous = proposer.tree, proposer.clause, None
    for phrase in phrases:
        word, is_parallel = preposition(tree, phrase), tree.deps[first(tokens_of(phrase.link) or 1)] == "conj"
        relation = stem.relation
        if anchor is not None and phrase is not anchor and not is_parallel:
            relation = _extended(proposer, relation, anchor)
        relations = {"": relation}
        if previous is not None and previous is not anchor and not is_parallel and previous.head < phrase.head:
            if (preposition(tree, previous), word) == ("from", "to"):  # "grew from 5 to 9" is not "grew to 9"
                relations = {"+": _extended(proposer, relation, previous)}
            elif previous.head > clause.verb:
                relations["+"] = _extended(proposer, relation, previous)
        certainty = min(tree.certainty[phrase.head], tree.certainty[tree.heads[phrase.head]])
        rule = stem.rule + phrase.kind + "<" * (phrase.head < clause.verb) + "!" * (phrase is main)
        # The ranker may doubt an adverb or an opening phrase, but not drop the "to Bob" or "in 1990" after a verb.
        is_required = phrase is main or (phrase.kind == "prep" and phrase.head > clause.verb)
        for argument in objects(tree, clause, phrase.head, phrase.without, phrase.link, limit):
            context = stem.context + phrase.context + argument.context
            slots = [
                Slot(rule + mark, then(own, phrase.link), is_required, certainty, word, context)
                for mark, own in relations.items()
            ]
            proposer.add_bounded(slots, argument, limit)
        previous = phrase


def _extended(proposer: Proposer, relation: Phrase, phrase: Complement) -> Phrase:
    (argument,) = objects(proposer.tree, proposer.clause, phrase.head, phrase.without, phrase.link, 1)
    return then(then(relation, phrase.link), argument.core)


def whole_clause(
    proposer: Proposer, relation: Phrase, phrases: list[Complement], subordinate: list[Complement]
) -> None:
    """ "Ada did not visit Bath in 1840" gives only (Ada, did not visit Bath in, 1840)."""
    tree, clause = proposer.tree, proposer.clause
    parts = [] if clause.object is None else [Complement("object", 0, clause.object, clause.object_without)]
    parts += [phrase for phrase in phrases if phrase.head > clause.verb]
    for phrase in phrases:
        is_comment = phrase.kind == "adverb" or preposition(tree, phrase) in _COMMENT_PREPOSITIONS
        parts += [phrase] if phrase.head < clause.verb and (phrase.without or not is_comment) else []
    ending = next(filter(None, [_narrowing_clause(proposer, complement) for complement in subordinate]), 0)
    for part in parts if ending else parts[:-1]:
        relation = then(then(relation, part.link), unsplit(tree, part.head, part.without).whole)
    if ending:
        proposer.add(Slot("limited clause", relation), ending, first(ending))
    elif parts:
        part = parts[-1]
        relation, certainty = then(relation, part.link), tree.certainty[part.head]
        for argument in objects(tree, clause, part.head, part.without, part.link, proposer.limit):
            context: Reasons = part.context + argument.context
            slot = Slot("limited", relation, True, certainty, preposition(tree, part), context)
            proposer.add(slot, argument.whole, argument.head, "whole")


def _mark(proposer: Proposer, complement: Complement) -> str:
    inner = proposer.clauses.get(complement.head)
    return "" if inner is None or inner.mark is None else proposer.tree.forms[inner.mark]


def _narrowing_clause(proposer: Proposer, complement: Complement) -> Tokens:
    if complement.kind == "advcl" and _mark(proposer, complement) not in _NARROWING_MARKS:
        return 0
    return clause_argument(proposer.tree, proposer.clauses, proposer.clause, complement)


def with_content(
    proposer: Proposer, relation: Phrase, phrases: list[Complement], subordinate: list[Complement]
) -> None:
    """ "Ada wrote to Bob that it works" gives (Ada, wrote to Bob, that it works), and not (Ada, wrote to, Bob)."""
    clause, content = proposer.clause, [complement for complement in subordinate if complement.kind != "advcl"]
    if clause.object is not None:
        relation = _extended(proposer, relation, Complement("object", 0, clause.object, clause.object_without))
    for phrase in phrases:
        if clause.verb < phrase.head < content[0].head and phrase.link:
            relation = _extended(proposer, relation, phrase)
    with_clauses(proposer, relation, content)


def with_clauses(proposer: Proposer, relation: Phrase, subordinate: list[Complement]) -> None:
    """ "Ada said it works" gives (Ada, said, it works); "left after it rained", (Ada, left after, it rained)."""
    tree, clauses, clause = proposer.tree, proposer.clauses, proposer.clause
    for complement in subordinate:
        tokens, head = clause_argument(tree, clauses, clause, complement), complement.head
        if not tokens:
            continue
        opening, certainty = tree.forms[first(tokens)], tree.certainty[head]
        if complement.kind != "advcl" or (opening == "as" and head > clause.verb and not proposer.groups):
            for statement in statements(tree, clauses, clause, head, tokens, proposer.limit):
                proposer.add(Slot("clause", relation, True, certainty), statement, head)
        elif opening in _LINKING_MARKS and opening == _mark(proposer, complement) and not clause.context:
            mark = tokens & -tokens
            proposer.add(Slot("adverbial clause", then(relation, mark), False, certainty, opening), tokens ^ mark, head)


def verb_alone(proposer: Proposer, relation: Phrase) -> None:
    """ "The dam collapsed" gives (The dam, collapsed, ""). A bare participle or purpose gives nothing."""
    tree, clause = proposer.tree, proposer.clause
    if clause.governor is not None:
        if clause.governor.continued:
            relation, object_ = last_verb_as_object(tree, clause)
            proposer.add(Slot("last verb", relation), object_, clause.verb)
    elif is_finite(tree, clause) or tree.tags[clause.verb] == "VB":
        proposer.add(Slot("intransitive", relation), 0, clause.verb)
