"""Proposes argument pairs from the parse, as the paper does with ClausIE's."""

from collections.abc import Iterator
from typing import NamedTuple

from ..depoe.vetoes import clause_rule, unvetoed
from ..extraction import Shape
from ..grammar.arguments import clause_argument, objects, subjects, whole_subject
from ..grammar.clauses import Clause, enclosing, in_order
from ..grammar.nouns import Noun, fixed, unsplit
from ..grammar.prepositions import read_preposition
from ..grammar.tree import Tree
from ..tokens import Phrase, Tokens, end, first, from_last_gap, tokens_of
from .tagging import Pair

_WIDEST_PAIR = 100


class Candidate(NamedTuple):
    subject: Noun
    object: Noun
    pair: Pair
    clause: Clause
    """The clause that holds the object."""
    owner: Clause
    """The clause whose subject it is."""


def bounds(subject: Phrase, object_: Phrase) -> Pair | None:
    """The stretches that two phrases span, if they are apart."""
    one, other = tokens_of(subject), tokens_of(object_)
    if not (one and other):
        return None
    pair = first(one), end(one), first(other), end(other)
    return pair if pair[1] <= pair[2] or pair[3] <= pair[0] else None


def candidates(tree: Tree, shape: Shape, limit: int) -> list[Candidate]:
    """Each argument with its own clause's subject and with the next one up, so their number grows linearly."""
    found: dict[Pair, Candidate] = {}
    for clause in in_order(tree):
        if clause.continued:
            continue
        own = [(subject, clause) for subject in _subjects(clause, shape, limit)]
        outer = None if clause.verb.child("nsubj") else enclosing(clause.verb)
        above = [(subject, outer) for subject in _subjects(outer, shape, limit)[:1]] if outer else []
        for object_ in _arguments(clause, shape, limit // max(len(own), 1)):
            for subject, owner in own + above:
                pair = bounds(_own_run(subject), _own_run(object_))
                if pair and max(pair) - min(pair) <= _WIDEST_PAIR:
                    found.setdefault(pair, Candidate(subject, object_, pair, clause, owner))
    return list(found.values())


def _subjects(clause: Clause, shape: Shape, limit: int) -> list[Noun]:
    if shape == "clauses":
        return list(filter(None, [whole_subject(clause)]))
    return unvetoed(clause, subjects(clause, limit), clause_rule)


def _own_run(argument: Noun) -> Tokens:
    """A conjunct's shared determiner would stretch it over the conjuncts before it."""
    return from_last_gap(tokens_of(argument.whole), argument.head.i)


def _arguments(clause: Clause, shape: Shape, limit: int) -> Iterator[Noun]:
    for part in clause.direct_object + clause.complements:
        if part.kind in ("ccomp", "xcomp"):
            yield fixed(part.head, clause_argument(clause, part))
        elif part.kind in ("advcl", "stranded"):
            continue
        elif shape == "clauses":
            yield unsplit(part.head, part.without)
        else:
            for argument in objects(clause, part.head, part.without, part.link, limit):
                yield from _with_modifiers(argument)


def _with_modifiers(argument: Noun) -> Iterator[Noun]:
    """ "a mill in Leeds" gives "a mill" and "Leeds"."""
    yield Noun(argument.head, argument.core, argument.core, (), argument.context)
    for modifier in argument.modifiers:
        if modifier.dep == "prep" and not modifier.is_in(tokens_of(argument.core)):
            for phrase in read_preposition(modifier):
                inner = unsplit(phrase.head)
                inner.context = argument.context
                yield inner
