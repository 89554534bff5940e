"""Fine-tunes RoBERTa on gold coreference, to label text for the pronoun ranker. It is not shipped."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
import typer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from ...discourse.references.entities import Line, NounPhrase
from ...evaluation.references import Document, read_documents
from ...routers import Pipeline
from ..schedule import DEVICE, adam, descend, half_precision
from .passages import PASSAGE_TOKENS, Passage, gold_clusters, is_labelled, is_third_person, passages, read_lines

ENCODER, _MOST_PIECES, _FROZEN_LAYERS = "FacebookAI/roberta-base", 512, 4
_WIDTH, _DISTANCES = 256, torch.tensor([1, 2, 3, 4, 6, 9, 13, 20, 32])
# The share of each corpus's passages that each pass takes. OntoGUM is the most like users' text, so it comes last too.
_PASSES = [{"ontogum": 1, "litbank": 0.6, "gap": 0.25, "craft": 0.1}, {"ontogum": 1, "gap": 0.1}, {"ontogum": 1}]
_WEIGHT_OF_OTHER_PHRASES = 0.3


class Teacher(nn.Module):
    """Each phrase picks an earlier one of its passage, or itself for none."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer, self.encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
        for frozen in (self.encoder.embeddings, self.encoder.pooler, *self.encoder.encoder.layer[:_FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.phrase = nn.Sequential(nn.Linear(2 * self.encoder.config.hidden_size, 3 * _WIDTH), nn.GELU())
        self.sides, self.alone = nn.Linear(3 * _WIDTH, 2 * _WIDTH + 2), nn.Linear(3 * _WIDTH, 1)
        self.distance = nn.Linear(3 * _WIDTH, len(_DISTANCES) + 1)

    def forward(self, passage: Passage) -> Tensor:
        """The logarithm of each choice's chance, a row to a phrase."""
        pieces = self.tokenizer(passage.text, return_offsets_mapping=True, truncation=True, max_length=_MOST_PIECES)
        ends = torch.tensor([end for _, end in pieces["offset_mapping"][:-1]])
        spans = torch.tensor([(start + 1, end) for _, (start, end) in passage.phrases()]) - passage.start
        with half_precision():
            states = self.encoder(torch.tensor([pieces["input_ids"]], device=DEVICE)).last_hidden_state[0]
            phrases = self.phrase(states[torch.searchsorted(ends, spans).clamp(max=len(ends))].flatten(1))
            later, earlier = self.sides(phrases).float().chunk(2, 1)
            alone, distance = self.alone(phrases).float(), self.distance(phrases).float()
        back = torch.arange(len(spans))[:, None] - torch.arange(len(spans))
        scores = later @ earlier.T / _WIDTH**0.5 + distance.gather(1, torch.bucketize(back, _DISTANCES).to(DEVICE))
        return scores.where(back.to(DEVICE) > 0, alone).masked_fill(back.to(DEVICE) < 0, -1e4).log_softmax(1)


class Exercise(NamedTuple):
    passage: Passage
    are_right: Tensor
    are_known: Tensor
    """Whether each phrase is known to be right or wrong."""
    weights: Tensor


def _exercise(document: Document, passage: Passage, clusters: Mapping[NounPhrase, int]) -> Exercise | None:
    phrases = [phrase for phrase, _ in passage.phrases()]
    lines = {phrase: line for line in passage.lines for phrase in line.phrases}
    weights = [
        is_labelled(document, p, clusters) * (1 if is_third_person(p, lines[p]) else _WEIGHT_OF_OTHER_PHRASES)
        for p in phrases
    ]
    if 1 not in weights:
        return None
    numbers = torch.tensor([clusters.get(phrase, -1 - place) for place, phrase in enumerate(phrases)])
    earlier = (numbers[:, None] == numbers).tril(-1)
    is_first, is_gap = ~earlier.any(1), document["source"] == "gap"
    are_known = torch.tensor([not (is_gap and p.form == "pronoun") or p in clusters for p in phrases])
    kept = torch.tensor(weights) * ~(is_first & is_gap)
    return Exercise(passage, *(part.to(DEVICE) for part in (earlier | is_first.diag(), are_known, kept)))


def _exercises(read: Sequence[tuple[Document, list[Line]]], shares: Mapping[str, float]) -> list[Exercise]:
    """A long document is cut in other places each time."""
    found = []
    for document, lines in read:
        clusters = gold_clusters(document, lines)
        first_size = PASSAGE_TOKENS if document["source"] == "gap" else random.randint(100, PASSAGE_TOKENS)
        for passage in passages(document["text"], lines, first_size):
            if random.random() < shares.get(document["source"], 0):
                found.append(_exercise(document, passage, clusters))
    return random.sample(kept := list(filter(None, found)), len(kept))


def _loss(teacher: Teacher, exercise: Exercise) -> Tensor:
    scores = teacher(exercise.passage)
    right, known = (scores.masked_fill(~kept, -1e4).logsumexp(1) for kept in (exercise.are_right, exercise.are_known))
    return ((known - right) * exercise.weights).sum() / 10


def _documents(data: Path) -> Iterator[Document]:
    return chain.from_iterable(read_documents(data / f"references/train/{name}.jsonl.gz") for name in _PASSES[0])


def main(data: Path = typer.Option(...), output: Path = typer.Option(..., help="A .pt file.")) -> None:
    random.seed(0)
    torch.manual_seed(0)
    pipeline, teacher = Pipeline(), Teacher().to(DEVICE)
    read = [(document, read_lines(document["text"], pipeline)) for document in _documents(data)]
    exercises = [exercise for shares in _PASSES for exercise in _exercises(read, shares)]
    own = [weight for name, weight in teacher.named_parameters() if not name.startswith("encoder.")]
    descend(
        teacher,
        lambda exercise: _loss(teacher, exercise),
        exercises,
        [adam([weight for weight in teacher.encoder.parameters() if weight.requires_grad], 4e-5), adam(own, 4e-4)],
        steps=len(exercises),
        after_step=lambda taken: None if taken % 200 else print(f"step {taken} of {len(exercises)}", flush=True),
    )
    torch.save(teacher.state_dict(), output)


if __name__ == "__main__":
    typer.run(main)
