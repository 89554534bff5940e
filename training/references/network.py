"""Fits the pronoun ranker."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from ...discourse.references.features import OF_CANDIDATE, OF_PRONOUN, Row
from ...discourse.references.ranker import GROUPS, NONE, UNSEEN, Ranker, Vocabulary, encode

# Several small networks learn side by side, and their scores are averaged.
_MEMBERS, _HIDDEN = 3, 16
_EPOCHS, _BATCH, _RATE, _DECAY, _DROPPED = 8, 128, 0.005, 0.3, 0.15
_LEAST_COUNT, _LEAST_WORD_COUNT = 5, 25
_GROUPS = len(set(GROUPS.values()))
_THRESHOLD = 0.8  # until held-out documents have set one


class Example(NamedTuple):
    group: int
    pronoun: Row
    candidates: list[Row]
    are_right: list[bool]
    """For "none", and then for each candidate."""
    weight: float


def _vocabulary(examples: Sequence[Example]) -> Vocabulary:
    columns = [*zip(*(e.pronoun for e in examples)), *zip(*(row for e in examples for row in e.candidates))]
    vocabulary, size = [], NONE + 1
    for name, column in zip((*OF_PRONOUN, *OF_CANDIDATE), columns):
        least = _LEAST_WORD_COUNT if name in ("noun", "verb") or "word " in name else _LEAST_COUNT
        values = [value for value, count in Counter(column).items() if count >= least]
        vocabulary.append(dict(zip(values, range(size, size + len(values)))))
        size += len(values)
    return vocabulary


class _Batch:
    def __init__(self, examples: Sequence[Example], vocabulary: Vocabulary, size: int) -> None:
        own, rows = zip(*(encode(vocabulary, e.pronoun, e.candidates) for e in examples))
        counts = torch.tensor([len(e.are_right) for e in examples])
        shifts = torch.tensor([e.group * size for e in examples])
        self.owner = torch.repeat_interleave(counts)
        self.pronouns = torch.tensor(own) + shifts[:, None]
        ids = torch.from_numpy(np.concatenate(rows)).view(-1, len(OF_CANDIDATE))
        self.candidates = ids + shifts[self.owner, None]
        self.are_right = torch.tensor([is_right for e in examples for is_right in e.are_right])[:, None]
        self.weights = torch.tensor([e.weight for e in examples])[:, None]


def _summed(table: torch.Tensor, ids: torch.Tensor) -> torch.Tensor:
    kept = (torch.rand(ids.shape) > _DROPPED) / (1 - _DROPPED)
    return torch.nn.functional.embedding_bag(ids, table, mode="sum", per_sample_weights=kept)


def _loss(table: torch.Tensor, output: torch.Tensor, batch: _Batch) -> torch.Tensor:
    """Any right candidate will do."""
    hidden = _summed(table, batch.candidates) + _summed(table, batch.pronouns)[batch.owner]
    odds = (hidden.relu() * output).view(-1, _MEMBERS, _HIDDEN).sum(2).clamp(-30, 30).exp()
    total = torch.zeros(len(batch.weights), _MEMBERS).index_add(0, batch.owner, odds)
    right = torch.zeros_like(total).index_add(0, batch.owner, odds * batch.are_right)
    return ((total.log() - right.log()) * batch.weights).mean()


def fit(examples: Sequence[Example]) -> Ranker:
    """Each group of pronouns adds weights of its own to those that all share."""
    torch.manual_seed(0)
    vocabulary = _vocabulary(examples)
    size, width = NONE + 1 + sum(map(len, vocabulary)), _MEMBERS * _HIDDEN
    shuffled = [examples[place] for place in torch.randperm(len(examples)).tolist()]
    batches = [_Batch(shuffled[start : start + _BATCH], vocabulary, size) for start in range(0, len(shuffled), _BATCH)]
    shared, own = (torch.randn(size, width) * 0.05).requires_grad_(), torch.zeros(_GROUPS, size, width).requires_grad_()
    output = (torch.randn(width) * 0.3).requires_grad_()
    is_seen = (torch.arange(size) != UNSEEN)[:, None]

    def embedding() -> torch.Tensor:
        return (shared + 0.5 * own) * is_seen

    optimizer = torch.optim.AdamW([shared, own, output], _RATE, weight_decay=_DECAY, eps=1e-4, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _EPOCHS * len(batches))
    for _ in range(_EPOCHS):
        for place in torch.randperm(len(batches)).tolist():
            optimizer.zero_grad()
            _loss(embedding().view(-1, width), output, batches[place]).backward()
            optimizer.step()
            schedule.step()
    return Ranker(vocabulary, embedding().detach().numpy(), output.detach().numpy() / _MEMBERS, [_THRESHOLD] * _GROUPS)
