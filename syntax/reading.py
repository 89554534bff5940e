"""A sentence's text to the tokens that the networks read: spaCy's, but for marks and stand-ins."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from .edits import Edit, Rule
from .features import ZEROS, normalize, without_controls
from .marks import MARKS
from .sentence import Sentence, word_starts
from .stand_ins import STAND_INS
from .tokenizer import TOKEN_FIELDS, Fields, Token
from .word_codes import stand_in_code

RULES = [*MARKS, *STAND_INS]

_SIGNS = frozenset(sign for rule in RULES for sign in rule.signs)
_ZEROS = bytes(ZEROS.get(byte, byte) for byte in range(256))
_NO_SIGNS = bytes(byte for byte in range(128) if chr(_ZEROS[byte]) not in _SIGNS)
_TAKEN = "\ufffc"


def read_sentence(text: str, offset: int, tokenize: Callable[[str], Fields], token: Callable[[str], Token]) -> Sentence:
    """`tokenize` cuts up plain text, and `token` describes one word."""
    visible = without_controls(text)
    edits = _edits(visible)
    if not edits and visible == text:
        return sentence_of(text, offset, tokenize(text))
    fields: Fields = []
    stand_ins, after_marks, place = {}, 0, 0
    for start, end, stand_in, is_form in edits:
        fields += tokenize(visible[place:start])
        place, count = end, len(fields) // TOKEN_FIELDS
        if stand_in:
            word = visible[start:end]
            stand_ins[count] = stand_in
            form = normalize(stand_in if is_form else word)
            fields += word, form, token(stand_in)[2], stand_in_code(word, stand_in), 0
        else:
            after_marks |= 1 << count
    fields += tokenize(visible[place:])
    sentence = sentence_of(text, offset, fields, _covered(visible, [edit for edit in edits if not edit.stand_in]))
    sentence.stand_ins, sentence.after_marks = stand_ins, after_marks
    return sentence


def sentence_of(text: str, offset: int, fields: Fields, unmarked: str = "") -> Sentence:
    """Where the tokens are not just those of the text's pieces, `unmarked` is the text with spaces for its marks."""
    if not fields:
        return Sentence(text, offset, (), (), ())
    words, forms = tuple(fields[0::TOKEN_FIELDS]), tuple(fields[1::TOKEN_FIELDS])
    features, codes = b"".join(fields[2::TOKEN_FIELDS]), "".join(fields[3::TOKEN_FIELDS])
    starts = [0, *accumulate(fields[4::TOKEN_FIELDS])]
    is_single_spaced = starts.pop() == len(text) + 1
    if unmarked or not is_single_spaced:
        starts = word_starts(unmarked or text, words)
    return Sentence(text, offset, words, forms, starts, features, codes)


def _edits(text: str) -> list[Edit]:
    """In order. No rule sees what an earlier one has taken."""
    edits = []
    # Dropping bytes is many times quicker than a search for the signs.
    rest = text.removesuffix(".").encode(errors="ignore").translate(_ZEROS, _NO_SIGNS)
    for _, clue, pattern, edit in _rules_for(_SIGNS.intersection(rest.decode())) if rest else ():
        if clue.search(text) and (found := sorted([each for match in pattern.finditer(text) for each in edit(match)])):
            found = [each for each in found if _TAKEN not in text[each.start : each.end]]
            edits += found
            text = _covered(text, found)
    edits.sort()
    return edits


@lru_cache(maxsize=2048)
def _rules_for(signs: frozenset[str]) -> list[Rule]:
    return [rule for rule in RULES if not signs.isdisjoint(rule.signs)]


def _covered(text: str, edits: list[Edit]) -> str:
    parts, place = [], 0
    for start, end, stand_in, _ in edits:
        parts += text[place:start], (_TAKEN if stand_in else " ") * (end - start)
        place = end
    return "".join([*parts, text[place:]])
