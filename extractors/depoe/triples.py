"""The rules for the `triples` shape: which slots a clause has. `proposals` fills them, and `ranking` chooses.

A rule's trigger is the `pattern` of the clause's predicate. Every rule runs, in order.
"""

from collections.abc import Callable

from ...syntax.morphology import verb_forms
from ..grammar.arguments import clause_argument, objects, statements
from ..grammar.clauses import Clause, Complement
from ..grammar.conditions import opening_role
from ..grammar.nouns import unsplit
from ..grammar.prepositions import read_preposition
from ..grammar.valency import misattached, required_complement
from ..lexicon import words
from ..rules import Rules
from ..tokens import NOTHING, Phrase, Tokens, then
from .phrases import each_phrase
from .predicates import Predicate, extended, predicate_of
from .proposals import Proposer, Slot

rule = Rules[Callable[[Proposer, Predicate], None]]()

_NEVER_ALONE = verb_forms("be have do") - {"done"}
_NARROWING_MARKS = words("after before until when while whilst once as")
_LINKING_MARKS = _NARROWING_MARKS - {"as", "once"} | {"because", "since"}
# Before a clause, these comment on it and do not narrow it: "Despite the rain, she did not leave".
_COMMENT_PREPOSITIONS = words("despite unlike like of to as")


def apply_rules(proposer: Proposer) -> None:
    predicate = predicate_of(proposer.clause)
    for propose in rule[predicate.pattern]:
        propose(proposer, predicate)


@rule(on="object")
def with_object(proposer: Proposer, predicate: Predicate) -> None:
    """A complement that the verb needs is never left out.

    Ada met Bob in Bath.  ->  Ada | met | Bob
                          ->  Ada | met Bob in | Bath
    They linked the outbreak to a farm.  ->  never They | linked | the outbreak
    """
    clause, relation, phrases = predicate.clause, predicate.relation, predicate.phrases
    head, without = clause.object, clause.object_without
    assert head
    if not phrases and not without and (lifted := misattached(clause, head)):
        phrases, without = read_preposition(lifted), lifted.below
    needed = required_complement(clause, phrases) if phrases else None
    found = objects(clause, head, without, NOTHING, proposer.limit)
    limit = proposer.limit // len(found)
    for direct in found:
        if not needed:
            slot = Slot("object", relation, True, head.certainty, "", direct.context)
            proposer.groups.append(proposer.bounded(slot, direct, limit))
        if phrases:
            stem = Slot("object+", then(relation, direct.core), context=direct.context)
            each_phrase(proposer, stem, phrases, needed, needed, limit)


@rule(on="plain")
def without_object(proposer: Proposer, predicate: Predicate) -> None:
    """An active verb is taken to need any phrase that is not a time: never (Al, headed in, May).

    It was built in 1990.  ->  It | was built in | 1990
    Hana was in Lisbon on Monday.  ->  Hana | was in Lisbon on | Monday
    """
    clause, phrases = predicate.clause, predicate.phrases
    if not phrases:
        return
    needed = required_complement(clause, phrases) if len(phrases) > 1 else phrases[0]
    main = needed or next((phrase for phrase in phrases if phrase.head.i > clause.verb.i), phrases[0])
    is_goal = main.head.i > clause.verb.i and main.kind == "prep" and main.head.entity != "TIME"
    anchor = needed or (main if is_goal and (clause.verb.tag != "VBN" or main.preposition in {"by", "to"}) else None)
    each_phrase(proposer, Slot("verb+", predicate.relation), phrases, main, anchor, proposer.limit)


@rule(on="limited")
def whole_clause(proposer: Proposer, predicate: Predicate) -> None:
    """
    Ada did not visit Bath in 1840.  ->  Ada | did not visit Bath in | 1840
                                     ->  never Ada | did not visit | Bath
    """
    clause, relation, parts = predicate.clause, predicate.relation, _narrowing_phrases(predicate)
    ending = next(filter(None, [_narrowing_clause(clause, complement) for complement in predicate.subordinate]), None)
    for part in parts if ending else parts[:-1]:
        relation = then(then(relation, part.link), unsplit(part.head, part.without).whole)
    if ending:
        proposer.add(Slot("limited clause", relation), ending, clause.tree.first(ending))
    elif parts:
        part = parts[-1]
        for argument in objects(clause, part.head, part.without, part.link, proposer.limit):
            context = part.context + argument.context
            slot = Slot("limited", then(relation, part.link), True, part.head.certainty, part.preposition, context)
            proposer.add(slot, argument.whole, argument.head, "whole")


def _narrowing_phrases(predicate: Predicate) -> list[Complement]:
    verb, phrases = predicate.clause.verb, predicate.phrases
    fronted = [
        phrase
        for phrase in phrases
        if phrase.head.i < verb.i
        and (phrase.without or not (phrase.kind == "adverb" or phrase.preposition in _COMMENT_PREPOSITIONS))
    ]
    return [*predicate.clause.direct_object, *[phrase for phrase in phrases if phrase.head.i > verb.i], *fronted]


def _mark(complement: Complement) -> str:
    return complement.head.clause.mark_form if complement.head.clause else ""


def _narrowing_clause(clause: Clause, complement: Complement) -> Tokens:
    is_loose = complement.kind == "advcl" and _mark(complement) not in _NARROWING_MARKS
    is_loose = is_loose and opening_role(complement.head) != "unreal"
    return NOTHING if is_loose else clause_argument(clause, complement)


@rule(on="content")
def with_content(proposer: Proposer, predicate: Predicate) -> None:
    """
    Ada wrote to Bob that it works.  ->  Ada | wrote to Bob | that it works
                                     ->  never Ada | wrote to | Bob
    """
    clause, relation = predicate.clause, predicate.relation
    content = [complement for complement in predicate.subordinate if complement.kind != "advcl"]
    between = [p for p in predicate.phrases if clause.verb.i < p.head.i < content[0].head.i and p.link]
    for phrase in clause.direct_object + between:
        relation = extended(clause, relation, phrase)
    for complement in content:
        _add_statements(proposer, relation, complement)


def _add_statements(proposer: Proposer, relation: Phrase, complement: Complement) -> None:
    clause, head = proposer.clause, complement.head
    if tokens := clause_argument(clause, complement):
        for statement in statements(clause, head, tokens, proposer.limit):
            proposer.add(Slot("clause", relation, True, head.certainty), statement, head)


@rule(on="object plain")
def with_adverbial_clause(proposer: Proposer, predicate: Predicate) -> None:
    """The school closed because the roof leaked.  ->  The school | closed because | the roof leaked"""
    clause = predicate.clause
    for complement in predicate.subordinate:
        if not (tokens := clause_argument(clause, complement)):
            continue
        head, opening = complement.head, clause.tree.first(tokens)
        if opening.form == "as" and head.i > clause.verb.i and not proposer.groups:
            _add_statements(proposer, _completed(predicate), complement)
        elif opening.form in _LINKING_MARKS and opening.form == _mark(complement) and not clause.context:
            relation = then(_completed(predicate), opening.alone)
            slot = Slot("adverbial clause", relation, False, head.certainty, opening.form)
            proposer.add(slot, tokens & ~opening.alone, head)


def _completed(predicate: Predicate) -> Phrase:
    """The relation with its object, and the phrase that it needs."""
    clause, relation = predicate.clause, predicate.relation
    following = [phrase for phrase in predicate.phrases if phrase.head.i > clause.verb.i]
    is_bare = not (clause.object or clause.is_passive)
    needed = following[0] if is_bare and following else required_complement(clause, following)
    for phrase in clause.direct_object + ([needed] if needed else []):
        relation = extended(clause, relation, phrase)
    return relation


@rule(on="limited content object plain")
def verb_alone(proposer: Proposer, predicate: Predicate) -> None:
    """A bare participle or purpose gives nothing.

    The dam collapsed.  ->  The dam | collapsed
    Jo chose not to run.  ->  Jo | chose not | to run
    """
    clause = predicate.clause
    if proposer.groups or clause.verb.form in _NEVER_ALONE:
        return
    if clause.governor:
        if clause.governor.continued:
            relation, object_ = clause.last_verb_as_object()
            proposer.add(Slot("last verb", relation), object_, clause.verb)
    elif clause.is_finite or clause.verb.tag == "VB":
        proposer.add(Slot("intransitive", predicate.relation), NOTHING, clause.verb)
