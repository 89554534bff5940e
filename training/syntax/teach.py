"""Trains the quick parser or the tagger: `python -m hybrid_openie.training.syntax.teach --help`.

Both read the full parser's embedding table, which stays as it is.
"""

from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal

import torch
import typer
from torch.optim import Optimizer

from ...syntax.networks import feature_vocabulary
from ..muon import Muon
from ..schedule import DEVICE, adam, descend
from ..sources import read_parses, training_parses
from .batches import Dataset
from .examples import Example, examples_of, with_copies
from .networks import Parser, Tagger
from .progress import Progress, start
from .shipped import shipped_parser, shipped_table, shipped_tagger

Pupil = Literal["quick", "tagger"]
_BATCH_TOKENS = 2_000
_INNER = ("encoder.", "as_", "label_")


def _pupil(name: Pupil, resume: bool) -> Parser | Tagger:
    table = shipped_table()
    if resume:
        network = shipped_parser(name, table) if name == "quick" else shipped_tagger(table)
    else:
        network = Parser(*table.shape, hidden=62, arc=32, dropout=0) if name == "quick" else Tagger(*table.shape)
    network.encoder.embedding.requires_grad_(False).weight.copy_(torch.from_numpy(table))
    return network


def optimizers(network: Parser | Tagger, rate: float) -> list[Optimizer]:
    """Muon for the inner matrices, where it learns more in a step; AdamW for biases and the last layers."""
    learning = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    inner = [name for name, weight in learning.items() if weight.ndim == 2 and name.startswith(_INNER)]
    return [Muon([learning.pop(name) for name in inner], rate), adam(learning.values(), rate)]


def main(
    pupil: Pupil,
    data: Path = typer.Option(..., help="Holds parsed/."),
    lessons: Path = typer.Option(..., help="Made by training.syntax.lessons."),
    output: Path = typer.Option(..., help="A folder for quick.pt or tagger.pt."),
    steps: int = typer.Option(...),
    rate: float = 0.01,
    resume: bool = typer.Option(False, help="Start from the shipped network, not from random weights."),
) -> None:
    rng, vocabulary = start(), feature_vocabulary()
    taught = chain(examples_of(training_parses(data)), (Example(*row) for row in read_parses(lessons)))
    examples = Dataset((copy for example in taught for copy in with_copies(example, rng)), vocabulary, DEVICE)
    network, progress = _pupil(pupil, resume).to(DEVICE), Progress(data, vocabulary)
    descend(
        network,
        lambda batch: network.loss(batch) / _BATCH_TOKENS,
        examples.shuffled(_BATCH_TOKENS),
        optimizers(network, rate),
        steps=steps,
        after_step=partial(progress.after_step, network, output / f"{pupil}.pt", steps),
    )


if __name__ == "__main__":
    typer.run(main)
