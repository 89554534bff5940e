"""The corpus as batches of tensors."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...extractors.hnn4ort.inputs import role_ids

LONGEST = 62
"""A relation is stored as the bits of one 64-bit integer."""


class Source(IntEnum):
    UNRELATED = 0
    AGREED = 1
    DEPOE = 2
    TUPLES = 3
    RECUT = 4
    """DepOE's other proposals, and its triples with the arguments bounded as other callers would."""


# How often an example is drawn: the model-labelled tuples are few, and the only ones that are not ours.
_WEIGHTS = {Source.UNRELATED: 1, Source.AGREED: 1, Source.DEPOE: 1, Source.RECUT: 1, Source.TUPLES: 6}
_UNRELATED_SHARE = 0.12


class Batch(NamedTuple):
    """Each is `[token, pair]`."""

    words: Tensor
    tags: Tensor
    roles: Tensor
    labels: Tensor


class Corpus:
    def __init__(self, path: Path) -> None:
        self._arrays = dict(np.load(path))
        self.vocabulary = str(self._arrays["vocabulary"])
        self.vectors = torch.from_numpy(self._arrays["vectors"]).float()

    def batches(self, sources: Sequence[Source], size: int, device: str) -> Iterator[Batch]:
        """Random batches without end, each of one sentence length."""
        arrays, rng = self._arrays, np.random.default_rng(0)
        lengths = arrays["lengths"].astype(np.int64)
        starts, of_pair = (np.cumsum(lengths) - lengths)[arrays["sentences"]], lengths[arrays["sentences"]]
        pool = np.concatenate(
            [np.flatnonzero(arrays["sources"] == source).repeat(_WEIGHTS[source]) for source in sources]
        )
        unrelated = rng.choice(np.flatnonzero(arrays["sources"] == Source.UNRELATED), int(len(pool) * _UNRELATED_SHARE))
        pool = np.concatenate([pool, unrelated])
        by_length = {length: pool[of_pair[pool] == length] for length in np.unique(lengths)}
        while True:
            length = of_pair[rng.choice(pool)]
            rows, places = rng.choice(by_length[length], size), np.arange(length)[:, None]
            tokens, inside = starts[rows] + places, arrays["relations"][rows] >> places & 1
            padded = np.pad(inside, [(1, 1), (0, 0)])
            labels = inside * np.array([[4, 1], [3, 2]])[padded[:-2], padded[2:]]  # S, B, E, I by their neighbours
            columns = (
                arrays["words"][tokens],
                arrays["tags"][tokens],
                role_ids(arrays["pairs"][rows].astype(np.int64), length),
                labels,
            )
            yield Batch(*torch.from_numpy(np.stack(columns).astype(np.int64)).to(device))
