"""Splits a list where each member is true alone. Any rule that answers yes keeps it whole."""

import re
from collections.abc import Callable

from ..drafts import Reasons
from ..grammar.lists import is_set_pair
from ..lexicon import COLOURS, OPEN_ENDED
from ..rules import Rules
from .chunked import Chunked, Member, Range
from .codes import NOUN_PHRASE

rule = Rules[Callable[[Chunked, Range, Range], bool]]("reverb")
"""A rule gets the first member and the last."""

_MEMBER = re.compile(f"{NOUN_PHRASE}|j")


def members(chunked: Chunked, start: int, stop: int, limit: int) -> list[Member]:
    """A list's conjuncts, or the whole if there are more than the limit. Only the whole of a choice is claimed."""
    whole, forms = chunked.phrase(start, stop), chunked.forms[start:stop]
    opening = start + 1 if forms[0] in ("both", "either") else start
    found = [member.span() for member in _MEMBER.finditer(chunked.codes, opening, stop)]
    if not 1 < len(found) <= limit or rule.any(chunked, found[0], found[-1]):
        return [(whole, ())]
    if "or" not in forms:
        return [(chunked.phrase(*member), ()) for member in found]
    choice: Reasons = (("alternative", whole),)
    return [*[(chunked.phrase(*member), choice) for member in found], (whole, ())]


@rule()
def unclear_partner(chunked: Chunked, head: Range, closing: Range) -> bool:
    """Tags cannot tell what the last member is listed with.

    Jo bought an alloy of copper and tin.  ->  never Jo | bought | tin
    """
    return "i" in chunked.codes[head[0] : closing[1]] or "f" in chunked.codes[head[0] : closing[0]]


@rule()
def binding_joint(chunked: Chunked, head: Range, closing: Range) -> bool:
    """The room costs ten pounds plus a deposit.  ->  never The room | costs | a deposit"""
    return chunked.forms[closing[0] - 1] not in ("and", "or") and chunked.codes[closing[0] - 1] == "c"


@rule()
def set_pair(chunked: Chunked, head: Range, closing: Range) -> bool:
    """The battery died after a year and a half.  ->  The battery | died after | a year and a half"""
    forms = chunked.forms
    return is_set_pair(forms[head[1] - 1], forms[closing[1] - 2], forms[closing[1] - 1])


@rule()
def open_range(chunked: Chunked, head: Range, closing: Range) -> bool:
    """The risk is low or lower.  ->  never The risk | is | lower [alternative]"""
    return chunked.forms[closing[1] - 1] in OPEN_ENDED


@rule()
def colours(chunked: Chunked, head: Range, closing: Range) -> bool:
    """The flag is red and white.  ->  The flag | is | red and white"""
    return chunked.codes[closing[0]] == "j" and chunked.forms[closing[0]] in COLOURS


@rule()
def counted_together(chunked: Chunked, head: Range, closing: Range) -> bool:
    """The shelter holds 30 cats and dogs.  ->  The shelter | holds | 30 cats and dogs"""
    tags = chunked.tags
    return closing[1] - closing[0] == 1 and tags[closing[0]] == "NNS" and "CD" in tags[head[0] : head[1]]


@rule()
def shared_complement(chunked: Chunked, head: Range, closing: Range) -> bool:
    """Signs and symptoms of flu include fever.  ->  Signs and symptoms of flu | include | fever"""
    is_pair = closing[0] == head[1] + 1 and chunked.tags[head[1] - 1] in ("NN", "NNS")
    return is_pair and chunked.code(closing[0] + 1) == "f"
