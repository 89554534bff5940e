"""A small network that gives each candidate of a pronoun its chance."""

from collections.abc import Iterator, Sequence
from functools import cache

from ...syntax.runtime import Network
from ...syntax.tables import read_lines
from .entities import Line, NounPhrase
from .features import windows
from .word_classes import WEIGHTS

RANKER, RANKER_WORDS = WEIGHTS / "pronouns.onnx", WEIGHTS / "pronouns-words.txt.gz"
_LEAST_CHANCE = 0.01

Ranking = list[tuple[NounPhrase, float]]
"""The phrases that a pronoun may refer back to, pronouns among them. What their chances leave is that of none."""


@cache
def _shipped() -> tuple[Network, dict[str, int]]:
    return Network(RANKER), {word: row for row, word in enumerate(read_lines(RANKER_WORDS), 1)}


def rankings(lines: Sequence[Line]) -> Iterator[Ranking]:
    """One for each third-person pronoun, in order."""
    network, vocabulary = _shipped()
    for phrases, inputs in windows(lines, vocabulary):
        (chances,) = network(**inputs)
        for places, own in zip(inputs["candidates"].tolist(), chances.tolist()):
            yield [(phrases[place], chance) for place, chance in zip(places, own) if chance > _LEAST_CHANCE]
