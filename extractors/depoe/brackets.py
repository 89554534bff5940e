"""Facts that stand in brackets after a noun. They are read from the words, since the parser has no rule for them."""

import re
from collections.abc import Iterator

from ..grammar.nouns import Noun, fixed
from ..grammar.tree import NAME_TAGS, NOUN_TAGS, Node
from ..lexicon import words
from ..tokens import between

_YEAR = re.compile(r"\d{3,4}")
_DASHES = words("- – -- ‒")
_MINOR_WORDS = words("of and the for on in to a - & ,")
_LONGEST = 60


def contents(bracket: Node) -> list[Node]:
    """What stands between an opening bracket and its closing one."""
    following = bracket.tree.nodes[bracket.i + 1 : bracket.i + _LONGEST]
    length = next((place for place, node in enumerate(following) if node.form in "()"), 0)
    return following[:length]


def _span(nodes: list[Node]) -> Noun:
    return fixed(nodes[-1], between(nodes[0].i, nodes[-1].i + 1))


def person_before(bracket: Node) -> Noun | None:
    name = bracket.tree.nodes[bracket.i - 1]
    is_person = name.entity == "PERSON" or (name.tag in NAME_TAGS and name.dep == "nsubj" and not name.entity)
    return fixed(name, between(min(name.entity_start, name.i), name.i + 1)) if bracket.i and is_person else None


def _date(nodes: list[Node]) -> Noun | None:
    """The date that these open with, up to its year."""
    for place, node in enumerate(nodes[:6]):
        if _YEAR.fullmatch(node.form):
            return _span(nodes[: place + 1])
        if not (node.form.isdigit() or node.form in MONTHS or node.form in (",", "c.", "ca.")):
            break
    return None


MONTHS = words("january february march april may june july august september october november december")


def life_dates(inside: list[Node]) -> Iterator[tuple[str, Noun]]:
    """ "born" and "died", each with its date. Two bare years are a life only if it was long enough to be one."""
    forms = [node.form for node in inside]
    for word in ("born", "died"):
        if word in forms and (date := _date(inside[forms.index(word) + 1 :])):
            yield word, date
    start = max([place + 1 for place, form in enumerate(forms) if form == ";"], default=0)
    dash = next((place for place in range(start, len(forms)) if forms[place] in _DASHES), None)
    birth, death = (_date(inside[start:dash]), _date(inside[dash + 1 :])) if dash else (None, None)
    if birth and death and (birth.whole != birth.head.alone or int(death.head.form) - int(birth.head.form) >= 35):
        yield "born", birth
        yield "died", death


def long_form(bracket: Node, short: Node) -> Noun | None:
    """The words before the bracket whose initials, and perhaps two letters more, spell the abbreviation."""
    letters = [letter.lower() for letter in short.word.removesuffix("s") if letter.isalpha()]
    before = bracket.tree.nodes[max(bracket.i - len(letters) - 4, 0) : bracket.i]
    if len(letters) < 2 or sum(map(str.isupper, short.word)) < 2 or not before or before[-1].tag not in NOUN_TAGS:
        return None
    stretches = (before[start:] for start in reversed(range(len(before))))
    return next((_span(nodes) for nodes in stretches if _spells(nodes, letters)), None)


def _spells(nodes: list[Node], letters: list[str]) -> bool:
    initials = [node.form[0] for node in nodes if node.form not in _MINOR_WORDS]
    if nodes[0].form[0] != letters[0] or nodes[0].form in _MINOR_WORDS or len(initials) < len(letters) - 2:
        return False
    return _is_within(initials, letters) and _is_within(letters, "".join([node.form for node in nodes]))


def _is_within(letters: list[str], text: list[str] | str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
