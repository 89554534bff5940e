"""Facts that stand in brackets after a noun. They are read from the words and tags, so every method has them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...syntax.sentence import Sentence
from ..drafts import Draft, argument, entity_start
from ..lexicon import MONTHS, words
from ..tokens import NOTHING, Tokens, between, count, end, last, only, places
from .marks import QUOTE_TAGS
from .tree import NAME_TAGS, NOUN_TAGS

Fact = tuple[Tokens, tuple[str, ...], Tokens]
"""A subject, a relation of supplied words, and an object. Each argument ends in its head."""

_YEAR = re.compile(r"\d{3,4}")
_YEARS = re.compile(r"(\d{3,4})[-–‒](\d{3,4})")
_DASHES = words("- – -- ‒")
_MINOR_WORDS = words("of and the for on in to a - & ,")
_IN_DATES = MONTHS | words(", c. ca.")
_LONGEST = 60
_SHORTEST_LIFE = 35


class BracketFeatures(NamedTuple):
    relation: str


def bracket_drafts(sentence: Sentence) -> list[Draft]:
    return [
        Draft(
            argument(sentence, subject, last(subject)),
            relation,
            argument(sentence, object_, last(object_)),
            features=(BracketFeatures(relation[0]),),
        )
        for bracket in (places(sentence.forms, ("(",)) if "(" in sentence.forms else ())
        for subject, relation, object_ in (*life_dates(sentence, bracket), *abbreviations(sentence, bracket))
    ]


def _contents(forms: Sequence[str], bracket: int) -> range:
    """What stands between an opening bracket and its closing one."""
    for token in range(bracket + 1, min(bracket + _LONGEST, len(forms))):
        if forms[token] in {"(", ")"}:
            return range(bracket + 1, token)
    return range(0)


def _person_before(sentence: Sentence, bracket: int) -> Tokens:
    """A person's name, or a name of no known kind that opens the sentence."""
    entities = sentence.entities
    if bracket and entities and entities[start := entity_start(entities, bracket - 1)]:
        return between(start, bracket) if entities[start] == "PERSON" else NOTHING
    return between(0, bracket) if all(tag in NAME_TAGS for tag in sentence.tags[:bracket]) else NOTHING


def _date(forms: Sequence[str], tokens: range) -> Tokens:
    """The date that these open with, up to its year."""
    for token in tokens[:6]:
        if _YEAR.fullmatch(forms[token]):
            return between(tokens.start, token + 1)
        if not (forms[token].isdigit() or forms[token] in _IN_DATES):
            break
    return NOTHING


def _events(forms: Sequence[str], inside: range) -> Iterator[tuple[str, Tokens]]:
    """ "born" and "died", each with its date. Two bare years are a life only if it was long enough to be one."""
    start = inside.start
    for token in inside:
        if forms[token] in {"born", "died"} and (date := _date(forms, range(token + 1, inside.stop))):
            yield forms[token], date
        elif forms[token] == ";":
            start = token + 1
    if dash := next((token for token in range(start, inside.stop) if forms[token] in _DASHES), None):
        birth, death = _date(forms, range(start, dash)), _date(forms, range(dash + 1, inside.stop))
        if birth and death and (count(birth) > 1 or int(forms[last(death)]) - int(forms[start]) >= _SHORTEST_LIFE):
            yield "born", birth
            yield "died", death


def _place_after(sentence: Sentence, rest: range) -> Tokens:
    """The name that follows a date, as in "1982 in Windhoek, Namibia" or "1650, Middelburg – 1704"."""
    forms, tags = sentence.forms, sentence.tags
    if len(rest) < 2 or forms[rest[0]] not in {"in", ","}:
        return NOTHING
    stop = next((token for token in rest[1:] if tags[token] not in NAME_TAGS and forms[token] != ","), rest.stop)
    is_whole = stop == rest.stop or forms[stop] == ";" or forms[stop] in _DASHES
    return between(rest[1], stop) if is_whole and forms[stop - 1] != "," else NOTHING


def life_dates(sentence: Sentence, bracket: int) -> Iterator[Fact]:
    if not (person := _person_before(sentence, bracket)):
        return
    inside = _contents(sentence.forms, bracket)
    for event, date in _events(sentence.forms, inside):
        preposition = "on" if count(date) > 2 else "in"
        verb = ("was", event) if event == "born" else (event,)
        yield person, (*verb, preposition), date
        if place := _place_after(sentence, range(end(date), inside.stop)):
            yield person, (*verb, "in"), place
    if inside and (years := _YEARS.fullmatch(sentence.forms[inside[-1]])):  # these are one token
        is_alone = sentence.forms[inside[-1] - 1] in {"(", ";"}
        if is_alone and int(years[2]) - int(years[1]) >= _SHORTEST_LIFE:
            yield person, ("lived",), only(inside[-1])


def abbreviations(sentence: Sentence, bracket: int) -> Iterator[Fact]:
    """The long form is the words before the bracket whose initials, and perhaps two letters more, spell it."""
    forms, tags = sentence.forms, sentence.tags
    if not bracket or tags[bracket - 1] not in NOUN_TAGS:
        return
    inside = [token for token in _contents(forms, bracket) if tags[token] not in QUOTE_TAGS and forms[token] != "the"]
    if len(inside) != 1:
        return
    short = sentence.words[inside[0]]
    letters = [letter.lower() for letter in short.removesuffix("s") if letter.isalpha()]
    if len(letters) > 1 and sum(map(str.isupper, short)) > 1:
        for start in reversed(range(max(bracket - len(letters) - 4, 0), bracket)):
            if _spells(forms[start:bracket], letters):
                yield only(inside[0]), ("stands", "for"), between(start, bracket)
                return


def _spells(forms: Sequence[str], letters: list[str]) -> bool:
    if forms[0][0] != letters[0] or forms[0] in _MINOR_WORDS:
        return False
    initials = [form[0] for form in forms if form not in _MINOR_WORDS]
    return len(initials) >= len(letters) - 2 and _is_within(initials, letters) and _is_within(letters, "".join(forms))


def _is_within(letters: list[str], text: list[str] | str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
