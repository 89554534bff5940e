"""Trains HNN4ORT or one of its ablations: `python -m hybrid_openie.training.hnn4ort.train --help`."""

from pathlib import Path
from typing import Any

import torch
import typer

from ..schedule import DEVICE, fit
from .dataset import Corpus, Source
from .network import Design, Hnn4ortNetwork

CHECKPOINT = Path(__file__).parent / "hnn4ort.pt"

_EVERYTHING = (Source.AGREED, Source.DEPOE, Source.TUPLES, Source.RECUT)
VARIANTS = {
    "hnn4ort": (Design(), _EVERYTHING),
    "bilstm-crf": (Design(ordered=False, local=False, global_=False), _EVERYTHING),
    "on-lstm-crf": (Design(local=False, global_=False), _EVERYTHING),
    "local-aware": (Design(global_=False), _EVERYTHING),
    "global-aware": (Design(local=False), _EVERYTHING),
    "attention-as-printed": (Design(rescaled_attention=False), _EVERYTHING),
    "fixed-words": (Design(parts_of_speech=False, tuned_words=False), _EVERYTHING),
    "fixed-words-and-tags": (Design(tuned_words=False), _EVERYTHING),
    "agreed": (Design(), (Source.AGREED,)),
    "agreed-and-depoe": (Design(), (Source.AGREED, Source.DEPOE)),
    "agreed-and-tuples": (Design(), (Source.AGREED, Source.TUPLES)),
}


def load_checkpoint(path: Path) -> tuple[Hnn4ortNetwork, list[str]]:
    saved: dict[str, Any] = torch.load(path)
    weights = {name: tensor.float() for name, tensor in saved["weights"].items()}
    network = Hnn4ortNetwork(weights["words.weight"], VARIANTS[saved["variant"]][0])
    network.load_state_dict(weights)
    return network.eval(), saved["vocabulary"].split("\n")


def main(
    corpus: Path,
    output: Path = CHECKPOINT,
    variant: str = typer.Option("hnn4ort", help=", ".join(VARIANTS)),
    steps: int = 9000,
    batch_size: int = 128,
) -> None:
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    examples, (design, sources) = Corpus(corpus), VARIANTS[variant]
    network = Hnn4ortNetwork(examples.vectors, design).to(DEVICE)
    fit(network, network.loss, examples.batches(sources, batch_size, DEVICE), 0.004, steps=steps)
    weights = {name: tensor.half().cpu() for name, tensor in network.state_dict().items()}
    torch.save({"variant": variant, "vocabulary": examples.vocabulary, "weights": weights}, output)


if __name__ == "__main__":
    typer.run(main)
