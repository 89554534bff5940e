"""Examples as tensors, in batches of one sentence length, so that nothing is padded."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...syntax.chunks import chunks_from_tree
from ...syntax.features import CHUNKS, DEPS, ENTITIES, FEATURE_KINDS, TAGS, feature_ids, feature_keys
from .examples import Example

_KEPT_FEATURES = dict(zip(FEATURE_KINDS, [45_000, 4_000, 700, 3_000, 7_000, 300]))
_LOWER_CASED, _UPPER_CASED = 0.07, 0.04


class Batch(NamedTuple):
    features: Tensor
    tags: Tensor
    heads: Tensor
    deps: Tensor
    entities: Tensor
    chunks: Tensor


def build_vocabulary(sentences: Iterable[Sequence[str]]) -> dict[str, int]:
    counts = {kind: Counter[str]() for kind in FEATURE_KINDS}
    for word, count in Counter(chain.from_iterable(sentences)).items():
        for key in feature_keys(word):
            counts[key[0]][key] += count
    kept = (key for kind, size in _KEPT_FEATURES.items() for key, _ in counts[kind].most_common(size))
    return {key: index for index, key in enumerate(chain(FEATURE_KINDS, kept))}


class Words:
    """Numbers every spelling, and holds its features as written, in lower case and in capitals."""

    def __init__(self, sentences: Iterable[Sequence[str]], vocabulary: dict[str, int], device: str) -> None:
        self.index = {word: index for index, word in enumerate(set(chain.from_iterable(sentences)))}
        cased = [[feature_ids(case(word), vocabulary) for word in self.index] for case in (str, str.lower, str.upper)]
        self.features = torch.from_numpy(np.array(cased)).to(device)

    def encode(self, sentences: Iterable[Sequence[str]]) -> Tensor:
        rows = [list(map(self.index.__getitem__, words)) for words in sentences]
        return torch.from_numpy(np.array(rows)).to(self.features.device)


class Dataset:
    def __init__(self, examples: Iterable[Example], vocabulary: dict[str, int], device: str) -> None:
        by_length = defaultdict(list)
        for example in examples:
            by_length[len(example.words)].append(example)
        self._words = Words((e.words for group in by_length.values() for e in group), vocabulary, device)
        self._groups = [self._encode(group) for group in by_length.values()]

    def _encode(self, group: list[Example]) -> Tensor:
        def numbered(names: Sequence[str], rows: Iterable[list[str]]) -> list[list[int]]:
            number = {name: index for index, name in enumerate(names)}.__getitem__
            return [list(map(number, row)) for row in rows]

        words = self._words.encode(e.words for e in group)
        labels = [
            numbered(TAGS, (e.tags for e in group)),
            [e.heads for e in group],
            numbered(DEPS, (e.deps for e in group)),
            numbered(ENTITIES, (e.entities for e in group)),
            numbered(CHUNKS, (chunks_from_tree(e.tags, e.heads, e.deps) for e in group)),
        ]
        return torch.cat([words[None], torch.from_numpy(np.array(labels)).to(words.device)])

    def in_order(self) -> Iterator[Batch]:
        for words, *labels in self._groups:
            yield Batch(self._words.features[0, words], *labels)

    def shuffled(self, tokens: int) -> Iterator[Batch]:
        """Batches without end, with a few sentences of each in lower case or in capitals."""
        device = self._words.features.device
        while True:
            plan = [
                (group, rows)
                for group in self._groups
                for rows in torch.randperm(group.shape[1], device=device).chunk(-(-group[0].numel() // tokens))
            ]
            random.shuffle(plan)
            for group, rows in plan:
                words, *labels = group[:, rows]
                chance = torch.rand(len(rows), 1, device=device)
                case = (chance < _LOWER_CASED + _UPPER_CASED).long() + (chance < _UPPER_CASED)
                yield Batch(self._words.features[case, words], *labels)
