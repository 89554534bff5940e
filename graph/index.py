"""Passages' features as sparse matrices, made in memory when a graph is first searched."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from .features import TOPIC, Features

_K1, _B = 1.2, 0.75
"""BM25's, as Lucene has them."""


class Postings:
    """A row for each passage and a column for each hash, with how often the passage has it."""

    def __init__(self, blobs: Sequence[bytes]) -> None:
        self.lengths = np.fromiter(map(len, blobs), np.int64, len(blobs)) // 4
        # One sort of plain numbers, each a hash and a row, is several times quicker than sorting rows by hash.
        pairs = np.empty((self.lengths.sum(), 2), "<u4")
        pairs[:, 0] = np.repeat(np.arange(len(blobs), dtype=np.uint32), self.lengths)
        pairs[:, 1] = np.frombuffer(b"".join(blobs), "<u4")
        pairs.view("<u8").reshape(-1).sort()
        rows, hashes = pairs.T
        starts = np.flatnonzero(np.append(len(hashes) > 0, hashes[1:] != hashes[:-1]))
        self._hashes = hashes[starts]
        parts = np.ones(len(rows), np.float32), rows.astype(np.int32), np.append(starts, len(rows)).astype(np.int32)
        self._matrix = csc_array(parts, shape=(len(blobs), len(starts)))
        self._matrix.sum_duplicates()

    def __getitem__(self, hashed: int) -> tuple[NDArray, NDArray]:
        """The rows that have it, and how often."""
        column, matrix = self._hashes.searchsorted(np.uint32(hashed)), self._matrix
        is_known = column < len(self._hashes) and self._hashes[column] == hashed
        place = slice(*matrix.indptr[column : column + 2]) if is_known else slice(0)
        return matrix.indices[place], matrix.data[place]


class Index:
    def __init__(self, passages: Sequence[Features]) -> None:
        self.passages = passages
        self._words = Postings([passage.words for passage in passages])
        self._names = Postings([passage.names for passage in passages])
        lengths = self._words.lengths
        self._damping = _K1 * (1 - _B + _B * lengths / max(lengths.sum() / max(len(lengths), 1), 1))

    def __len__(self) -> int:
        return len(self.passages)

    def rarity(self, passages: int) -> float:
        """BM25's inverse document frequency of what so many passages have."""
        return math.log1p((len(self) - passages + 0.5) / (passages + 0.5))

    def bm25(self, term: int) -> tuple[NDArray[np.int32], NDArray[np.floating]]:
        """The passages that have a word, and its score in each."""
        rows, counts = self._words[term]
        return rows, self.rarity(len(rows)) * counts / (counts + self._damping[rows])

    def naming(self, name: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The passages that are about a name, and the others that have it."""
        return self._names[name | TOPIC][0], self._names[name][0]

    def names_of(self, row: int) -> list[int]:
        return np.frombuffer(self.passages[row].names, "<u4").tolist()

    def cues_of(self, row: int) -> list[list[int]]:
        return np.frombuffer(self.passages[row].cues, "<u4").reshape(-1, 2).tolist()
