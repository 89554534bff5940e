"""HNN4ORT in torch. Equation numbers are those of Jia and Xiang's paper. Tensors are `[token, pair, ...]`."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn

from ...extractors.hnn4ort import decoding
from ...extractors.hnn4ort.inputs import OUTSIDE_ROLES, ROLES
from ...extractors.hnn4ort.tagging import LABELS
from ...syntax.features import TAGS
from .dataset import Batch

UNITS, LEVELS, FILTERS, HIDDEN = 128, 16, 48, 64
WIDTHS = (3, 5, 7)
_TAG_WIDTH, _ROLE_WIDTH = 18, 16


@dataclass(frozen=True)
class Design:
    """The parts that the ablations switch off."""

    ordered: bool = True
    local: bool = True
    global_: bool = True
    parts_of_speech: bool = True
    tuned_words: bool = True
    rescaled_attention: bool = True
    """Multiplies equation 13 by the sentence's length, so that long sentences keep their signal."""


class OrderedLstm(nn.Module):
    """Equations 1 to 9, in both directions at once. Units share master gates in `LEVELS` chunks."""

    def __init__(self, width: int, ordered: bool) -> None:
        super().__init__()
        self.ordered, gates = ordered, 4 * UNITS + 2 * LEVELS
        self.given = nn.Linear(width, 2 * gates)
        self.own = nn.Parameter(torch.empty(2, UNITS, gates).uniform_(-(UNITS**-0.5), UNITS**-0.5))

    def forward(self, inputs: Tensor) -> Tensor:
        forward, backward = self.given(inputs).chunk(2, -1)
        state = inputs.new_zeros(2, inputs.shape[1], UNITS)
        cell, states = state.view(2, -1, LEVELS, UNITS // LEVELS), []
        for given in torch.stack([forward, backward.flip(0)], 1):
            gates, candidate, masters = torch.baddbmm(given, state, self.own).split([3 * UNITS, UNITS, 2 * LEVELS], -1)
            forget, write, show = gates.sigmoid().view(2, -1, 3, *cell.shape[2:]).unbind(2)
            if self.ordered:
                master_forget, cumulative = (
                    masters.unflatten(-1, (2, LEVELS)).softmax(-1).cumsum(-1)[..., None].unbind(2)
                )
                master_write = 1 - cumulative  # equation 5 lacks the "1 -", without which the gates do not overlap
                overlap = master_forget * master_write
                forget, write = (
                    overlap * forget + (master_forget - overlap),
                    overlap * write + (master_write - overlap),
                )
            cell = forget * cell + write * candidate.tanh().view_as(cell)
            state = (show * cell.tanh()).flatten(2)
            states.append(state)
        forward, backward = torch.stack(states).unbind(1)
        return torch.cat([forward, backward.flip(0)], -1)


class Hnn4ortNetwork(nn.Module):
    def __init__(self, vectors: Tensor, design: Design) -> None:
        super().__init__()
        self.design, width = design, vectors.shape[1] + _TAG_WIDTH + _ROLE_WIDTH
        self.words = nn.Embedding.from_pretrained(vectors.clone(), freeze=not design.tuned_words)
        self.tags, self.roles = nn.Embedding(len(TAGS), _TAG_WIDTH), nn.Embedding(ROLES, _ROLE_WIDTH)
        self.lstm = OrderedLstm(width, design.ordered)
        self.attend_state, self.attend_pair = nn.Linear(2 * UNITS, 1), nn.Linear(width, 1, bias=False)
        sizes = pairwise([width] + [FILTERS] * len(WIDTHS))
        self.convolutions = nn.ModuleList(
            nn.Conv1d(*size, span, padding=span // 2) for size, span in zip(sizes, WIDTHS)
        )
        self.from_local, self.from_global = (nn.Linear(2 * UNITS, HIDDEN), nn.Linear(FILTERS, HIDDEN, bias=False))
        self.scores = nn.Linear(HIDDEN, len(LABELS))
        self.transitions = nn.Parameter(torch.zeros(len(LABELS), len(LABELS)))
        self.dropout = nn.Dropout(0.1)
        limits = [decoding.FIRST, decoding.LAST, decoding.IN_ARGUMENT, *decoding.TRANSITIONS]
        self.limits = nn.Buffer(torch.tensor([row.tolist() for row in limits]).clamp(min=-1e4), persistent=False)

    def forward(self, words: Tensor, tags: Tensor, roles: Tensor) -> Tensor:
        """The score of each label at each token."""
        design = self.design
        inputs = self.dropout(
            torch.cat([self.words(words), self.tags(tags) * design.parts_of_speech, self.roles(roles)], -1)
        )
        states = self.lstm(inputs)
        if design.local:  # equations 10 to 13; the pair's embedding is the mean of its tokens'
            in_pair = (roles >= OUTSIDE_ROLES)[..., None]
            pair = (inputs * in_pair).sum(0) / in_pair.sum(0)
            attention = (self.attend_state(states) + self.attend_pair(pair)).tanh().softmax(0)
            states = states * attention * (len(states) if design.rescaled_attention else 1)
        hidden = self.from_local(self.dropout(states))
        if design.global_:  # equation 14
            maps = inputs.permute(1, 2, 0)
            for convolution in self.convolutions:
                maps = convolution(maps).relu()
            hidden = hidden + self.from_global(maps.amax(2))
        return self.scores(hidden.tanh())

    def loss(self, batch: Batch) -> Tensor:
        """The CRF's negative log-likelihood (equation 15), over the sequences that keep to the scheme."""
        first, last, in_argument, moves = *self.limits[:3], self.transitions + self.limits[3:]
        scores = self(batch.words, batch.tags, batch.roles) + (batch.roles >= OUTSIDE_ROLES)[..., None] * in_argument
        total = scores[0] + first
        for token in scores[1:]:
            total = (total[..., None] + moves).logsumexp(1) + token
        chosen = nn.functional.one_hot(batch.labels, len(LABELS)).float()
        right = (scores * chosen).sum() + (chosen[:-1] @ self.transitions * chosen[1:]).sum()
        return ((total + last).logsumexp(1).sum() - right) / scores.shape[1]
