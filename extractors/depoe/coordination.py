"""Splits a coordinated argument where each conjunct is true alone."""

from ..lexicon import COLOURS, OPEN_ENDED
from ..tokens import Tokens, between, first, tokens_of
from .nouns import Noun, named_by, noun, title_of, unsplit
from .tree import Tree

# A list that the parser is less sure of stays whole: one doubtful triple is better than several.
_LEAST_CERTAINTY = 0.3


def conjuncts(tree: Tree, head: int) -> list[int]:
    found = [head]
    for member in found:
        found += [child for child in tree.children[member] if tree.deps[child] == "conj"]
    return sorted(found)


def readings(tree: Tree, head: int, limit: int, negated: bool = False, without: Tokens = 0) -> list[Noun]:
    """ "Chile and Peru" gives "Chile" and "Peru"; "Chile or Peru" gives them as alternatives.

    Under negation it is the other way round: "not Chile or Peru" denies each, "not Chile and Peru" neither.
    """
    for child in tree.children[head]:
        if tree.deps[child] == "conj" and not without >> child & 1:
            break
    else:
        return [_minimal(tree, head, without)]
    members = [member for member in conjuncts(tree, head) if not without >> member & 1]
    joints = [child for member in members for child in tree.children[member] if tree.deps[child] == "cc"]
    is_choice = any(tree.forms[joint] in ("or", "and/or") for joint in joints)
    if len(members) > limit or (negated and not is_choice) or _is_one_phrase(tree, members, joints):
        return [unsplit(tree, head, without)]
    closing = members[-1]
    nouns = []
    for member in members:
        shared = _shared_determiner(tree, head, member) | _shared_modifiers(tree, members, member, closing)
        nouns.append(_minimal(tree, member, without, shared & ~without))
    if is_choice and not negated:
        for reading in nouns:
            reading.context = (("alternative", tokens_of(unsplit(tree, head, without).whole)),)
    return nouns


def kinds_of(tree: Tree, phrase: Noun, limit: int) -> list[Noun]:
    """ "direct and indirect taxes" gives "direct taxes" and "indirect taxes"."""
    head = phrase.head
    if tree.tags[head] != "NNS" or tree.entities[head] or tree.child(head, "conj") is not None:
        return [phrase]
    for child in tree.children[head]:
        if tree.deps[child] == "nummod":
            break
        if (
            child < head
            and tree.deps[child] in ("amod", "nmod")
            and (joint := tree.child(conjuncts(tree, child)[-2:][0], "cc"))
        ):
            members = conjuncts(tree, child)
            if 1 < len(members) <= limit and tree.forms[joint] == "and" and not _is_one_phrase(tree, members, [joint]):
                listed = tree.below[child] & between(0, max(members) + 1)
                own = [tokens_of(noun(tree, member).whole) & listed for member in members]
                whole, core = tokens_of(phrase.whole) & ~listed, tokens_of(phrase.core) & ~listed
                return [Noun(head, whole | tokens, core | tokens, phrase.modifiers) for tokens in own]
    return [phrase]


def _minimal(tree: Tree, head: int, without: Tokens, shared: Tokens = 0) -> Noun:
    if not tree.children[head]:
        return noun(tree, head, without, shared)
    name = head if without else named_by(tree, head)
    return noun(tree, name, without | title_of(tree, name), shared)


def _is_one_phrase(tree: Tree, members: list[int], joints: list[int]) -> bool:
    """A name ("Johnson and Johnson"), a total ("30 cats and dogs"), a range, or a list with an exception."""
    forms, head, closing = tree.forms, members[0], members[-1]
    if any(tree.entities[joint] == "+" or forms[joint] in ("&", "nor", "than", "plus") for joint in joints):
        return True
    if tree.negative & tree.below[head] & between(max(head - 2, 0), closing):
        return True
    if min([tree.certainty[member] for member in members[1:]]) < _LEAST_CERTAINTY:
        return True
    if forms[closing] in OPEN_ENDED or (
        forms[head] in COLOURS and tree.tags[head] == "JJ" and forms[closing] in COLOURS
    ):
        return True
    is_counted = tree.child(head, "nummod") is not None and tree.tags[head] == tree.tags[closing] == "NNS"
    return (is_counted and first(tree.below[closing]) == closing) or not (
        joints or len(members) > 2 or head + 1 < closing
    )


def _shared_determiner(tree: Tree, head: int, member: int) -> Tokens:
    """ "her books and papers" gives "her papers"."""
    if member == head or tree.tags[member] != tree.tags[head] or tree.tags[head] not in ("NN", "NNS"):
        return 0
    if any(tree.deps[child] in ("det", "poss", "nummod") for child in tree.children[member]):
        return 0
    shared = 0
    for child in tree.children[head]:
        if tree.deps[child] in ("poss", "det", "predet") and tree.forms[child] not in ("a", "an"):
            shared |= tree.kept[child]
    return shared


def _shared_modifiers(tree: Tree, members: list[int], member: int, closing: int) -> Tokens:
    """ "the design and sale of chips" gives "the design of chips"."""
    shared = 0
    for owner in members:
        if owner != member:
            for child in tree.children[owner]:
                if child > closing and tree.deps[child] in ("prep", "acl", "relcl") and not tree.is_set_off(child):
                    is_bare_pair = first(tree.below[owner]) == owner and tree.tags[owner] == tree.tags[member] != "NNP"
                    if owner != members[-1] or (is_bare_pair and tree.child(member, "prep") is None):
                        shared |= tree.kept[child]
    return shared


def pairs_up(tree: Tree, said: Tokens) -> bool:
    """ "Ann and Bob won gold and silver, respectively" pairs Ann with gold and Bob with silver."""
    places: dict[int, int] = {}
    for head, dep in enumerate(tree.deps):
        if dep != "conj" and len(members := conjuncts(tree, head)) > 1 and tree.tags[head][0] != "V":
            inside = [place for place, member in enumerate(members) if said >> member & 1]
            if len(inside) == 1 and places.setdefault(len(members), inside[0]) != inside[0]:
                return False
    return True
