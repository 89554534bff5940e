"""A sentence's text to the tokens that the networks read: spaCy's, but for marks and stand-ins."""

import re
from collections.abc import Callable
from functools import lru_cache

from .edits import Edit, Rule
from .features import ZEROS, normalize, without_controls
from .marks import MARKS
from .sentence import Sentence, word_starts
from .stand_ins import STAND_INS
from .tokenizer import Token

RULES = [*MARKS, *STAND_INS]

_SIGNS = "".join(sorted({sign for rule in RULES for sign in rule.signs}))
_SIGN = re.compile(f"[{re.escape(_SIGNS)}1-9](?!(?<=\\.)$)")
_TAKEN = "\ufffc"


def read_sentence(
    text: str, offset: int, tokenize: Callable[[str], list[Token]], token: Callable[[str], Token]
) -> Sentence:
    """`tokenize` cuts up plain text, and `token` describes one word."""
    visible = without_controls(text)
    tokens: list[Token] = []
    stand_ins, after_marks, place = {}, 0, 0
    edits, unmarked = _edits(visible)
    for start, end, stand_in, is_form in edits:
        tokens += tokenize(visible[place:start])
        place = end
        if stand_in:
            word = visible[start:end]
            stand_ins[len(tokens)] = stand_in
            tokens.append((word, normalize(stand_in if is_form else word), token(stand_in)[2]))
        else:
            after_marks |= 1 << len(tokens)
    tokens += tokenize(visible[place:])
    if not tokens:
        return Sentence(text, offset, (), (), ())
    words, forms, features = zip(*tokens)
    starts = word_starts(unmarked, words)
    return Sentence(
        text, offset, words, forms, starts, b"".join(features), stand_ins=stand_ins, after_marks=after_marks
    )


def _edits(text: str) -> tuple[list[Edit], str]:
    """In order, with the text that has spaces for its marks. No rule sees what an earlier one has taken."""
    edits, left = [], text
    for _, pattern, edit in _rules_for(frozenset("".join(_SIGN.findall(text)).translate(ZEROS))):
        if pattern.search(left):
            found = sorted([each for match in pattern.finditer(left) for each in edit(match)])
            found = [each for each in found if _TAKEN not in left[each.start : each.end]]
            edits += found
            left = _covered(left, found)
    if not edits:
        return edits, text
    edits.sort()
    return edits, _covered(text, [edit for edit in edits if not edit.stand_in])


@lru_cache(maxsize=2048)
def _rules_for(signs: frozenset[str]) -> list[Rule]:
    return [rule for rule in RULES if not signs.isdisjoint(rule.signs)]


def _covered(text: str, edits: list[Edit]) -> str:
    parts, place = [], 0
    for start, end, stand_in, _ in edits:
        parts += text[place:start], (_TAKEN if stand_in else " ") * (end - start)
        place = end
    return "".join([*parts, text[place:]])
