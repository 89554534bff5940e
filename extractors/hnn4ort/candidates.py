"""Proposes argument pairs from the parse, as the paper does with ClausIE's."""

from collections.abc import Iterator
from typing import NamedTuple

from ..depoe.arguments import clause_argument, objects, subjects, whole_subject
from ..depoe.clauses import Clause, Complement
from ..depoe.dependents import read_preposition
from ..depoe.nouns import Noun, unsplit
from ..depoe.tree import Tree
from ..depoe.truth import enclosing
from ..extraction import Shape
from ..tokens import Phrase, first, tokens_of
from .tagging import Pair

_WIDEST_PAIR = 100


class Candidate(NamedTuple):
    subject: Noun
    object: Noun
    pair: Pair
    clause: Clause
    """The clause that holds the object."""


def bounds(subject: Phrase, object_: Phrase) -> Pair | None:
    """The stretches that two phrases span, if they are apart."""
    one, other = tokens_of(subject), tokens_of(object_)
    if not (one and other):
        return None
    pair = first(one), one.bit_length(), first(other), other.bit_length()
    return pair if pair[1] <= pair[2] or pair[3] <= pair[0] else None


def candidates(tree: Tree, clauses: dict[int, Clause], shape: Shape, limit: int) -> list[Candidate]:
    """Each argument with its own clause's subject and with the next one up, so their number grows linearly."""

    def subjects_of(clause: Clause | None) -> list[Noun]:
        if clause is None:
            return []
        return (
            subjects(tree, clause, limit) if shape == "triples" else list(filter(None, [whole_subject(tree, clause)]))
        )

    found: dict[Pair, Candidate] = {}
    for verb in sorted(clauses):
        clause = clauses[verb]
        if clause.continued:
            continue
        own = subjects_of(clause)
        outer = subjects_of(enclosing(tree, clauses, verb)) if tree.child(verb, "nsubj") is None else []
        for object_ in _arguments(tree, clauses, clause, shape, limit // max(len(own), 1)):
            for subject in own + outer[:1]:
                # A conjunct's shared determiner would stretch it over the conjuncts before it.
                pair = bounds(_own_run(subject), _own_run(object_))
                if pair and max(pair) - min(pair) <= _WIDEST_PAIR:
                    found.setdefault(pair, Candidate(subject, object_, pair, clause))
    return list(found.values())


def _own_run(argument: Noun) -> int:
    """The part of a phrase from the last long gap before its head."""
    tokens = tokens_of(argument.whole)
    gaps = ~tokens & ~tokens >> 1 & (1 << argument.head) - 1
    return tokens >> gaps.bit_length() << gaps.bit_length()


def _arguments(tree: Tree, clauses: dict[int, Clause], clause: Clause, shape: Shape, limit: int) -> Iterator[Noun]:
    parts = [] if clause.object is None else [Complement("object", 0, clause.object, clause.object_without)]
    for part in parts + clause.complements:
        if part.kind in ("ccomp", "xcomp"):
            tokens = clause_argument(tree, clauses, clause, part)
            yield Noun(part.head, tokens, tokens, [])
        elif part.kind in ("advcl", "stranded"):
            continue
        elif shape == "clauses":
            yield unsplit(tree, part.head, part.without)
        else:
            for argument in objects(tree, clause, part.head, part.without, part.link, limit):
                yield from _with_modifiers(tree, argument)


def _with_modifiers(tree: Tree, argument: Noun) -> Iterator[Noun]:
    """ "a mill in Leeds" gives "a mill" and "Leeds"."""
    yield Noun(argument.head, argument.core, argument.core, [], argument.context)
    phrases: list[Complement] = []
    for modifier in argument.modifiers:
        if tree.deps[modifier] == "prep" and not tokens_of(argument.core) >> modifier & 1:
            read_preposition(tree, modifier, 0, phrases)
    for phrase in phrases:
        inner = unsplit(tree, phrase.head)
        inner.context = argument.context
        yield inner
