"""The tagger and the parser in torch. Every input to a matrix is in [-1, 1], so 8-bit scales are constant."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding_bag

from ...syntax.features import CHUNKS, DEPS, ENTITIES, TAGS
from ..schedule import half_precision
from .batches import Batch

FARTHEST = 40


class Encoder(nn.Module):
    def __init__(self, features: int, width: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(features, width)
        nn.init.normal_(self.embedding.weight, std=0.05)
        self.lstm = nn.LSTM(width, hidden, layers, batch_first=True, bidirectional=True, dropout=dropout * (layers > 1))
        self.dropout = nn.Dropout(dropout)

    def forward(self, features: Tensor) -> Tensor:
        if self.training:  # now and then a word is unknown, and its letters must do
            features = features.clone()
            features[..., 0] *= torch.rand(features.shape[:2], device=features.device) > 0.06
        words = embedding_bag(features.flatten(0, 1), self.embedding.weight, mode="sum").tanh()
        with half_precision(self.training):
            states, _ = self.lstm(self.dropout(words.unflatten(0, features.shape[:2])))
        return self.dropout(states.float())


def _loss(scores: Tensor, labels: Tensor) -> Tensor:
    return cross_entropy(scores.flatten(0, 1), labels.flatten(), reduction="sum", ignore_index=-1)


class Tagger(nn.Module):
    def __init__(self, features: int, width: int = 94, hidden: int = 46, layers: int = 1, dropout: float = 0) -> None:
        super().__init__()
        self.encoder = Encoder(features, width, hidden, layers, dropout)
        self.tags = nn.Linear(2 * hidden, len(TAGS))
        self.chunks = nn.Linear(2 * hidden, len(CHUNKS))
        self.entities = nn.Linear(2 * hidden, len(ENTITIES))

    def loss(self, batch: Batch) -> Tensor:
        states = self.encoder(batch.features)
        words = _loss(self.tags(states), batch.tags) + _loss(self.chunks(states), batch.chunks)
        return words + 0.4 * _loss(self.entities(states), batch.entities)

    def forward(self, features: Tensor) -> dict[str, Tensor]:
        states = self.encoder(features)
        return {name: getattr(self, name)(states).argmax(2) for name in ("tags", "chunks", "entities")}


class Parser(nn.Module):
    """Each token scores every token as its head; the root picks itself."""

    def __init__(
        self, features: int, width: int = 94, hidden: int = 126, layers: int = 2, arc: int = 64, dropout: float = 0.06
    ) -> None:
        super().__init__()
        self.encoder = Encoder(features, width, hidden, layers, dropout)
        self.tags = nn.Linear(2 * hidden, len(TAGS))
        self.entities = nn.Linear(2 * hidden, len(ENTITIES))
        self.as_child, self.as_head, self.label_child, self.label_head = (nn.Linear(2 * hidden, arc) for _ in range(4))
        self.distance = nn.Embedding(2 * FARTHEST + 1, 1)
        nn.init.zeros_(self.distance.weight)
        self.deps = nn.Linear(arc, len(DEPS))

    def _arcs(self, states: Tensor) -> Tensor:
        places = torch.arange(states.shape[1], device=states.device)
        distances = (places[None] - places[:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        scores = self.as_child(states).tanh() @ self.as_head(states).tanh().transpose(1, 2)
        return scores + self.distance(distances)[..., 0]

    def _labels(self, states: Tensor, heads: Tensor) -> Tensor:
        of_head = self.label_head(states).take_along_dim(heads[..., None], 1)
        # The first label is ROOT, which the tree decides.
        return self.deps((self.label_child(states) + of_head).tanh())[..., 1:]

    def loss(self, batch: Batch) -> Tensor:
        states = self.encoder(batch.features)
        tree = _loss(self._arcs(states), batch.heads) + _loss(self._labels(states, batch.heads), batch.deps - 1)
        return tree + 0.7 * _loss(self.tags(states), batch.tags) + 0.25 * _loss(self.entities(states), batch.entities)

    def forward(self, features: Tensor) -> dict[str, Tensor]:
        states = self.encoder(features)
        heads = self._arcs(states).argmax(2)
        is_root = heads == torch.arange(heads.shape[1], device=heads.device)
        return {
            "tags": self.tags(states).argmax(2),
            "heads": heads,
            "deps": torch.where(is_root, 0, self._labels(states, heads).argmax(2) + 1),
            "entities": self.entities(states).argmax(2),
        }
