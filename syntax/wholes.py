"""Tokens that only make sense together: a sum, a number, a name, a hyphenated word."""

import re
from collections.abc import Iterator

from .sentence import Sentence
from .word_codes import word_code

# The letters are those of `word_codes`.
_WHOLES = re.compile(
    r"""(?=[^x,.q]) (?=(
    \$d[ta]\$?[dD]m | (?<=b)d[ta][dD][m%]    # "$5 to $10 million", "from 5 to 10%"
    | \$+[ydD] | [ydDw][m%] | mm | (?<=w)ma?w | df   # "$5", "5 million", "two hundred and ten", "3 1/2"
    | c[ydD] | [Njs]v[Ni]                            # "ch. 9", "Norvik v. Haldane"
    | [Ni]i+N | N,?[js] | (?<=N)sN                   # "Walter P. King", "Norvik, Inc.", "Tessel Inc. Brazil"
    | N\.(?=[xtab])                                  # "Cos ." in another tokenizer's tokens
    ))""",
    re.VERBOSE,
)
# Each of those has one of these, which is quicker to look for.
_CLUE = re.compile(r"[ydDwmvijs]|N\.")
_JOINT = re.compile(r"-(?<=[^,.q-]-)(?=[^,.q-])")
_NAME = re.compile(r"[Ni](?:(?:p{0,2}[Ni])+[dD]?|[dD])")
_NAMED = frozenset(["PERSON", "ORG", "PLACE", "NAME"])


def bound_tokens(sentence: Sentence) -> int:
    """A bit for each token that no phrase may part from the token before it."""
    entities, bound = sentence.wholes
    if entities is not sentence.entities:
        bound = 0
        for start, end in _wholes(sentence, sentence.word_codes or "".join(map(word_code, sentence.words))):
            bound |= (1 << end) - (2 << start)
        sentence.wholes = sentence.entities, bound
    return bound


def _wholes(sentence: Sentence, codes: str) -> Iterator[tuple[int, int]]:
    for match in _WHOLES.finditer(codes) if _CLUE.search(codes) else ():
        yield match.span(1)
    for joint in _JOINT.finditer(codes) if "-" in codes else ():
        if _is_tight(sentence, joint.start()):
            yield joint.start() - 1, joint.end() + 1
    for match in _NAME.finditer(codes) if "+" in sentence.entities else ():
        yield from _names(sentence, *match.span())


def _is_tight(sentence: Sentence, joint: int) -> bool:
    """With no space around it, unless a line ends there."""
    starts, words = sentence.starts, sentence.words
    is_after = starts[joint] == starts[joint - 1] + len(words[joint - 1])
    return is_after and (starts[joint + 1] == starts[joint] + 1 or joint in sentence.stand_ins)


def _names(sentence: Sentence, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The capitalised words that one entity has in a row, and a number after them, as "Boeing 777" has."""
    entities = sentence.entities
    for first in range(start, end):
        if entities[first] in _NAMED:
            last = first + 1
            while last < end and entities[last] == "+":
                last += 1
            yield first, last
