"""The phrases that say what another is: "Ada, a writer", "his father, Tomas Reyl", "Norvik is a company"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from .entities import Line, NounPhrase
from .lexicon import PARTIES, TYPES

_DEFINING = re.compile(r",?\([^()]{0,8}")
_HEAD = attrgetter("head")
_DESCRIBING = ("definite", "indefinite", "bare", "owned")
_SUBJECTS = ("subject", "inner subject")
_DENIALS = ("not", "n't", "no", "never", "neither", "nor")


def appositions(line: Line) -> list[tuple[NounPhrase, NounPhrase]]:
    """Each name that has a description beside it, with the description."""
    sentence = line.sentence
    if len(line.phrases) == len(line.names) or (sentence.heads and "appos" not in sentence.deps):
        return []
    found = []
    for one, other in _parsed_pairs(line) if sentence.heads else _adjacent_pairs(line):
        name, description = (one, other) if one.form == "name" else (other, one)
        if name.form == "name" and description.form in _DESCRIBING and not description.is_plural:
            found.append((name, description))
    return found


def _parsed_pairs(line: Line) -> Iterator[tuple[NounPhrase, NounPhrase]]:
    heads, deps, token = line.sentence.heads, line.sentence.deps, -1
    for _ in range(deps.count("appos")):
        token = deps.index("appos", token + 1)
        if (other := _phrase_at(token, line)) and (one := _phrase_at(heads[token], line)) and one is not other:
            yield one, other


def _phrase_at(token: int, line: Line) -> NounPhrase | None:
    """Whose head a token is, or the name that it is in."""
    place = bisect_left(line.phrases, token, key=_HEAD)
    phrase = line.phrases[place] if place < len(line.phrases) else None
    return phrase if phrase and (phrase.head == token or (phrase.form == "name" and phrase.first <= token)) else None


def _adjacent_pairs(line: Line) -> Iterator[tuple[NounPhrase, NounPhrase]]:
    """Without a parse, the noun must fit the name's type."""
    codes, forms = line.codes, line.sentence.forms
    for one, other in pairwise(line.phrases):
        if codes[one.head + 1 : other.opening] == "," and codes.startswith((",", ".", "I", "W"), other.head + 1):
            name, description = (one, other) if one.form == "name" else (other, one)
            kind = TYPES.get(forms[description.head])
            if kind and name.entity and name.entity.type in (kind, None) and description.form != "bare":
                yield one, other


def defined_terms(line: Line) -> Iterator[tuple[NounPhrase, NounPhrase]]:
    """Norvik Inc. (the "Company"), but not a loan from Norvik Inc. (the "Loan")."""
    codes = line.codes
    for name, term in pairwise(line.phrases):
        is_quoted = codes[term.head - 1 : term.head + 3 : 2] == "qq" and codes[term.head + 2 : term.head + 3] == ")"
        if is_quoted and name.form == "name" != term.form and _DEFINING.fullmatch(codes, name.head + 1, term.first):
            noun = line.sentence.forms[term.head]
            if noun in PARTIES or (name.entity and TYPES.get(noun, "") == name.entity.type):
                yield name, term


def subject_of(predicate: NounPhrase, line: Line) -> NounPhrase | None:
    if predicate.is_plural or predicate.form == "quantified" or line.sentence.forms[predicate.first - 1] in _DENIALS:
        return None
    if predicate.verb < 0 and "there" in line.sentence.forms[max(predicate.first - 3, 0) : predicate.first]:
        return None
    subjects = [
        phrase
        for phrase in line.phrases
        if phrase.role in _SUBJECTS and phrase.verb == predicate.verb and phrase.head < predicate.first
        if not phrase.attribute_of
    ]
    return None if not subjects or subjects[-1].is_plural else subjects[0 if predicate.verb >= 0 else -1]
