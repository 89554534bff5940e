"""Reads the title before a person's name."""

from collections.abc import Iterator
from itertools import pairwise

from ..grammar.nouns import Noun, fixed, title_of
from ..grammar.tree import NAME_TAGS, NOUN_TAGS, Node
from ..tokens import NOTHING, Phrase, Tokens, after, before, between, end, first, only_first, onward, tokens_of, union

_LEAST_CERTAINTY = 0.3


def titles(opening: Node, split: bool) -> Iterator[tuple[Noun, Phrase, Noun]]:
    """The triples of the person whose name opens here: one for each role, if `split`."""
    if not (found := _titled(opening)):
        return
    tree, (person, title) = opening.tree, found
    owner = _owner(tree.within(title)) & title
    rest = title & onward(end(owner))
    if owner and tree.first(rest).tag == "POS":
        rest &= ~only_first(rest)
    if rest:
        for role in _roles(tree.within(rest)) if split else [fixed(tree.last(rest), rest)]:
            if owner:
                yield person, ("is", tokens_of(role.whole), "of"), fixed(tree.last(owner), owner)
            else:
                yield person, ("is",), role


def _titled(opening: Node) -> tuple[Noun, Tokens] | None:
    """The person whose name opens here, and the title before it."""
    tree, name = opening.tree, opening
    if not opening.i or opening.dep == "poss" or tree.nodes[opening.i - 1].tag not in NOUN_TAGS:
        return None
    while name.i < name.head.i and name.head.continues_entity and name.head.entity_start == opening.i:
        name = name.head
    title = tree.tidy(title_of(name))
    if not title or tree.last(title).tag == "NNS":
        return None
    is_sure = min(tree.sentence.certainty[first(title) : opening.i]) >= _LEAST_CERTAINTY
    return (fixed(name, between(opening.i, name.i + 1)), title) if is_sure else None


def _owner(title: list[Node]) -> Tokens:
    """The organisation or place that opens a title, or its possessor."""
    *words_, role = title
    start = 1 if title[0].tag == "DT" else 0
    for node in words_[start:]:
        if node.tag == "POS":
            return between(title[0].i, node.i)
    is_common = role.word.islower()
    if start >= len(words_):
        return NOTHING
    opening = words_[start]
    kind = "" if opening.continues_entity else opening.entity
    if kind not in {"ORG", "PLACE"} and not (opening.tag == "NNP" and is_common and kind != "PEOPLE"):
        return NOTHING
    rest = (
        node for node in words_[start + 1 :] if not (node.continues_entity or (node.tag in NAME_TAGS and is_common))
    )
    return between(opening.i, next(rest, role).i)


def _roles(title: list[Node]) -> list[Noun]:
    """ "poet and critic" is two."""
    tree, tokens = title[0].tree, union([node.alone for node in title])
    for previous, node in pairwise(title[:-1]):
        if node.form == "and" and previous.tag in NOUN_TAGS:
            return [
                fixed(previous, tree.tidy(tokens & before(node.i))),
                fixed(title[-1], tree.tidy(tokens & after(node.i))),
            ]
    return [fixed(title[-1], tokens)]
