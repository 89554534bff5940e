"""A small network that gives each candidate of a pronoun, and "none of them", its probability."""

import json
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .features import OF_CANDIDATE, OF_PRONOUN, Row
from .word_classes import WEIGHTS

RANKER = WEIGHTS / "pronouns.npz"
GROUPS = {"he": 0, "she": 0, "it": 1, "they": 2}
"""Each group of pronouns has its own weights."""
UNSEEN, NONE = 0, 1
"""The rows of the embedding for a value that training did not see, and for the choice of no candidate."""

Vocabulary = list[dict[Hashable, int]]
"""For each feature of a pronoun and then of a candidate, each value's row of the embedding."""

_UNSEEN = repeat(UNSEEN)
_FEATURES = [*OF_PRONOUN, *OF_CANDIDATE]
_NO_CANDIDATE = [NONE] + [UNSEEN] * (len(OF_CANDIDATE) - 1)


def encode(vocabulary: Vocabulary, pronoun: Row, candidates: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The pronoun's rows of the embedding; then those of "none" and of each candidate, end to end."""
    tables, ids = vocabulary[len(OF_PRONOUN) :], _NO_CANDIDATE[:]
    for row in candidates:
        ids += map(dict.get, tables, row, _UNSEEN)  # pyright: ignore
    return list(map(dict.get, vocabulary, pronoun, _UNSEEN)), ids  # pyright: ignore


class Ranker:
    """The sum of the features' embeddings is the one hidden layer. `thresholds` are the least chances, by group."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        embedding: NDArray[np.floating],
        output: NDArray[np.floating],
        thresholds: Sequence[float],
    ) -> None:
        self.vocabulary, self.thresholds = vocabulary, list(thresholds)
        self._embedding, self._output = embedding.astype(np.float32), output.astype(np.float32)
        self._ones, self._pronoun_ones = np.ones(len(OF_CANDIDATE), np.float32), np.ones(len(OF_PRONOUN), np.float32)

    def chances(self, group: int, pronoun: Row, candidates: Sequence[Row]) -> list[float]:
        """That of "none" comes first."""
        own, ids = encode(self.vocabulary, pronoun, candidates)
        embedding = self._embedding[group]
        by_feature = embedding.take(np.array(ids, np.intp).reshape(-1, len(OF_CANDIDATE)).T, 0)
        hidden = self._ones.dot(by_feature.reshape(len(OF_CANDIDATE), -1)).reshape(len(candidates) + 1, -1)
        hidden += self._pronoun_ones.dot(embedding.take(own, 0))
        odds = list(map(exp, np.maximum(hidden, 0).dot(self._output).tolist()))
        total = sum(odds)
        return [share / total for share in odds]

    def save(self, path: Path) -> None:
        about = {
            "features": _FEATURES,
            "thresholds": self.thresholds,
            "values": [list(t.items()) for t in self.vocabulary],
        }
        stored = np.frombuffer(json.dumps(about).encode(), np.uint8)
        np.savez_compressed(path, about=stored, embedding=self._embedding.astype(np.float16), output=self._output)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises ValueError if the weights were fitted to other features."""
        with np.load(path) as stored:
            about = json.loads(stored["about"].tobytes())
            if about["features"] != _FEATURES:
                raise ValueError(f"{path.name} and the code differ in their features; train it again")
            vocabulary: Vocabulary = [
                {tuple(v) if isinstance(v, list) else v: row for v, row in table} for table in about["values"]
            ]
            return cls(vocabulary, stored["embedding"], stored["output"], about["thresholds"])


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(RANKER)
