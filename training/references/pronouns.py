"""Trains the pronoun ranker on gold coreference and on the teacher's, and writes the shipped files."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import torch
import typer
from torch import Tensor, nn

from ...discourse.references.ranker import RANKER, RANKER_WORDS
from ...evaluation.references import Document, read_documents
from ...routers import Pipeline
from ...syntax.tables import write_lines
from ..muon import Muon
from ..schedule import adam, descend
from .examples import Batch, Example, batch_of, examples_of
from .network import Network
from .passages import read_lines
from .vectors import word_vectors

# How often each gold corpus is seen for each time that the teacher's passages are. GAP is among those.
_COPIES = {"ontogum": 2, "litbank": 1, "craft": 1}
_UNPARSED_ONE_IN, _BATCH_WINDOWS, _EPOCHS, _RATE = 6, 24, 8, 0.005
_TABLES = ("words.", "codes.", "deps.", "traits.", "ties.")


def chances_of_right(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """That each pronoun's own link is right, and that all the links from it to a full phrase are."""
    chances, pronouns = network(**batch.inputs, runs=batch.runs), batch.inputs["pronouns"]
    right = chances[:, :-1] * batch.are_right
    own = right.sum(2) + chances[:, -1] * ~batch.are_right.any(2)
    asked = torch.full([len(batch.inputs["phrases"])], -1).index_put((pronouns,), torch.arange(len(pronouns)))
    earlier = asked[batch.inputs["candidates"]].expand_as(right)
    links = right.new_zeros(*own.shape, len(pronouns)).scatter_add(2, earlier.clamp(min=0), right * (earlier >= 0))
    ends = (own - links.sum(2))[..., None]
    return own, torch.linalg.solve_triangular(-links, ends, upper=False, unitriangular=True)[..., 0]


def _loss(network: Network, batch: Batch) -> Tensor:
    own, whole = ((chance.clamp(min=0) + 1e-4).log() for chance in chances_of_right(network, batch))
    return -((own + 0.3 * whole) * batch.are_labelled).mean()


def _batches(examples: Sequence[Example]) -> Iterator[Batch]:
    while True:
        shuffled = random.sample(examples, len(examples))
        yield from (batch_of(shuffled[at : at + _BATCH_WINDOWS]) for at in range(0, len(shuffled), _BATCH_WINDOWS))


def fit(examples: Sequence[Example], vectors: Tensor, epochs: float = _EPOCHS) -> Network:
    network = Network(vectors)
    weights = dict(network.named_parameters())
    matrices = [name for name, weight in weights.items() if "weight" in name and min(weight.shape) > 1]
    inner = [weights.pop(name) for name in matrices if not name.startswith(_TABLES)]
    optimizers = [Muon(inner, _RATE, decay=0.1), adam([weights.pop("words.weight")], _RATE / 2, 0)]
    optimizers.append(adam(weights.values(), _RATE))
    steps = epochs * len(examples) // _BATCH_WINDOWS
    descend(network, lambda batch: _loss(network, batch), _batches(examples), optimizers, steps=steps)
    return network


class _ByteTable(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.step = float(vectors.abs().quantile(0.9999)) / 127
        self.rows = nn.Buffer((vectors / self.step).round().clamp(-127, 127).to(torch.int8))

    def forward(self, words: Tensor) -> Tensor:
        return self.rows[words].float() * self.step


def export(network: Network, example: Example, path: Path) -> None:
    network.words = _ByteTable(network.get_parameter("words.weight").detach())
    inputs = {name: torch.from_numpy(array) for name, array in example.inputs.items()}
    sizes = {name: {0: f"{name}_count"} for name in inputs}
    torch.onnx.export(network, tuple(inputs.values()), path, input_names=[*inputs], dynamic_axes=sizes, dynamo=False)


def read_examples(documents: Sequence[Document], vocabulary: Mapping[str, int]) -> list[Example]:
    """Some documents are read without a parse, as the shallow methods read them."""
    parsing, tagging = Pipeline(), Pipeline("reverb")
    return [
        example
        for number, document in enumerate(documents, 1)
        for lines in [read_lines(document["text"], parsing if number % _UNPARSED_ONE_IN else tagging)]
        for example in examples_of(document, lines, vocabulary)
    ]


def main(
    data: Path = typer.Option(...), lessons: Path = typer.Option(..., help="Made by training.references.lessons.")
) -> None:
    random.seed(0)
    torch.manual_seed(0)
    words, vectors = word_vectors()
    documents = list(map(json.loads, lessons.read_text(encoding="utf-8").splitlines()))
    for name, copies in _COPIES.items():
        documents += read_documents(data / f"references/train/{name}.jsonl.gz") * copies
    examples = read_examples(documents, {word: row for row, word in enumerate(words, 1)})
    export(fit(examples, vectors), examples[0], RANKER)
    write_lines(RANKER_WORDS, words)


if __name__ == "__main__":
    typer.run(main)
