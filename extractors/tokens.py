"""Sets of a sentence's tokens, and phrases made of them.

`a | b` joins two sets, `a & b` is what they share, and `a & ~b` is `a` without `b`. The empty set is false. A set
is the bits of an integer, which only this module knows.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from itertools import compress
from itertools import count as count_up

Tokens = int
Phrase = Tokens | tuple[Tokens | str, ...]
"""Tokens in the sentence's order; or parts in their own order, where a string is a supplied word."""

NOTHING: Tokens = 0
EVERYTHING: Tokens = -1

only: Callable[[int], Tokens] = (1).__lshift__
"""The set of one token."""
count: Callable[[Tokens], int] = int.bit_count
end: Callable[[Tokens], int] = int.bit_length
"""The place after the last token."""
_SINGLES = list(map(only, range(128)))


def singles(length: int) -> list[Tokens]:
    """The set of each token by itself, for a sentence of up to this length."""
    return _SINGLES if length <= len(_SINGLES) else list(map(only, range(length)))


def between(start: int, stop: int) -> Tokens:
    """The tokens from `start` up to, but not including, `stop`."""
    return (1 << stop) - (1 << start) if start < stop else NOTHING


def before(token: int) -> Tokens:
    return (1 << token) - 1


def after(token: int) -> Tokens:
    return -(2 << token)


def onward(token: int) -> Tokens:
    """A token and all that follow it."""
    return -(1 << token)


def has(tokens: Tokens, token: int) -> bool:
    return tokens >> token & 1 == 1


def first(tokens: Tokens) -> int:
    return (tokens & -tokens).bit_length() - 1


def last(tokens: Tokens) -> int:
    return tokens.bit_length() - 1


def only_first(tokens: Tokens) -> Tokens:
    return tokens & -tokens


def following(tokens: Tokens) -> Tokens:
    """The token after each of these."""
    return tokens << 1


def inner(tokens: Tokens) -> Tokens:
    """Those that have another of the set on both sides."""
    return tokens & tokens << 1 & tokens >> 1


def holes(tokens: Tokens) -> Tokens:
    """Those that the set lacks, though it has the token on each side."""
    return tokens << 1 & tokens >> 1 & ~tokens


def each(tokens: Tokens) -> Iterator[int]:
    while tokens:
        yield (tokens & -tokens).bit_length() - 1
        tokens &= tokens - 1


def runs(tokens: Tokens) -> list[tuple[int, int]]:
    """The first and the last token of each unbroken stretch."""
    found = []
    while tokens:
        lowest = tokens & -tokens
        carried = tokens + lowest  # the carry runs to the end of the first stretch
        found.append((lowest.bit_length() - 1, (carried & -carried).bit_length() - 2))
        tokens &= carried
    return found


def from_last_gap(tokens: Tokens, token: int) -> Tokens:
    """Those that follow the last gap of two or more before a token."""
    gaps = ~tokens & ~tokens >> 1 & before(token)
    return tokens & onward(gaps.bit_length())


def union(sets: Iterable[Tokens]) -> Tokens:
    joined = NOTHING
    for tokens in sets:
        joined |= tokens
    return joined


def places(labels: Iterable[Hashable], wanted: Container[Hashable]) -> Iterator[int]:
    """Where the wanted labels stand. No step runs in Python, so it suits a scan of every sentence."""
    return compress(count_up(), map(wanted.__contains__, labels))


def where(labels: Sequence[str], wanted: Container[str]) -> Tokens:
    return sum([1 << token for token, label in enumerate(labels) if label in wanted])


def tokens_of(phrase: Phrase) -> Tokens:
    if isinstance(phrase, int):
        return phrase
    tokens = NOTHING
    for part in phrase:
        if isinstance(part, int):
            tokens |= part
    return tokens


def then(opening: Phrase, closing: Phrase) -> Phrase:
    """One phrase followed by another, wherever they stand in the sentence."""
    if isinstance(closing, int):
        if isinstance(opening, int):
            return opening | closing if opening < closing & -closing or not closing else (opening, closing)
        final = opening[-1]
        if isinstance(final, int) and (final < closing & -closing or not closing):
            return (*opening[:-1], final | closing)
        return (*opening, closing) if closing else opening
    for part in closing:
        if isinstance(part, int):
            opening = then(opening, part)
        elif isinstance(opening, int):
            opening = (opening, part) if opening else (part,)
        else:
            opening = (*opening, part)
    return opening


def widened(tokens: Tokens, bound: Tokens) -> Tokens:
    """With all of each stretch that they touch. A `bound` token is one with the token before it."""
    while cuts := bound & (tokens ^ tokens << 1):
        tokens |= cuts | cuts >> 1
    return tokens


def preceding(tokens: Tokens) -> Tokens:
    """The token before each of these."""
    return tokens >> 1
