"""Sets of a sentence's tokens, as the bits of an integer: `a | b` joins two, `a & ~b` takes one from another."""

from collections.abc import Container, Sequence

Tokens = int
Phrase = Tokens | tuple[Tokens | str, ...]
"""Tokens in the sentence's order; or parts in their own order, where a string is a supplied word."""


def between(start: int, end: int) -> Tokens:
    """The tokens from `start` up to, but not including, `end`."""
    return (1 << end) - (1 << start)


def first(tokens: Tokens) -> int:
    return (tokens & -tokens).bit_length() - 1


def last(tokens: Tokens) -> int:
    return tokens.bit_length() - 1


def where(labels: Sequence[str], wanted: Container[str]) -> Tokens:
    return sum([1 << token for token, label in enumerate(labels) if label in wanted])


def tokens_of(phrase: Phrase) -> Tokens:
    if isinstance(phrase, int):
        return phrase
    tokens = 0
    for part in phrase:
        if isinstance(part, int):
            tokens |= part
    return tokens


def then(before: Phrase, after: Phrase) -> Phrase:
    """One phrase followed by another, wherever they stand in the sentence."""
    if isinstance(after, int):
        if isinstance(before, int):
            return before | after if before < after & -after or not after else (before, after)
        end = before[-1]
        if isinstance(end, int) and (end < after & -after or not after):
            return (*before[:-1], end | after)
        return (*before, after) if after else before
    for part in after:
        if isinstance(part, int):
            before = then(before, part)
        elif isinstance(before, int):
            before = (before, part) if before else (part,)
        else:
            before = (*before, part)
    return before
