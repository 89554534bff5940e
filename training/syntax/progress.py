"""What every run of training does besides learn: it starts alike, reports its agreement and keeps a checkpoint."""

import gc
import random
import time
from collections import Counter
from pathlib import Path

import torch

from ...syntax.features import DEPS
from ..schedule import DEVICE
from ..sources import read_parses
from .batches import Dataset
from .examples import Example
from .networks import Parser, Tagger

_REPORTS = 8


def start() -> random.Random:
    gc.disable()  # millions of small lists, and no cycles
    random.seed(0)
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    torch.set_flush_denormal(True)
    return random.Random(0)


@torch.no_grad()
def agreement(network: Tagger | Parser, dev: Dataset) -> dict[str, float]:
    """The share of each kind of label that equals the teacher's."""
    right, total = Counter[str](), Counter[str]()
    for batch in dev.in_order():
        same = {name: labels == getattr(batch, name) for name, labels in network.eval()(batch.features).items()}
        if "heads" in same:
            same["attachment"] = (same.pop("heads") & same.pop("deps"))[batch.deps != DEPS.index("punct")]
        right.update({name: int(hits.sum()) for name, hits in same.items()})
        total.update({name: hits.numel() for name, hits in same.items()})
    return {name: round(100 * right[name] / total[name], 2) for name in total}


class Progress:
    def __init__(self, data: Path, vocabulary: dict[str, int]) -> None:
        self._vocabulary = vocabulary
        self._devs = {
            name: Dataset(map(Example.from_record, read_parses(data / f"parsed/{name}.jsonl.gz")), vocabulary, DEVICE)
            for name in ("carb-dev", "genres-dev")
        }

    def report(self, network: Tagger | Parser, label: str) -> None:
        scores = (f"{name} {agreement(network, dev)}" for name, dev in self._devs.items())
        print(f"{label}, {time.process_time():.0f} s:", *scores, flush=True)

    def save(self, network: Tagger | Parser, checkpoint: Path) -> None:
        weights = {key: tensor.half().cpu() for key, tensor in network.state_dict().items()}
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        torch.save({"vocabulary": "\n".join(self._vocabulary), "weights": weights}, checkpoint)

    def after_step(self, network: Tagger | Parser, checkpoint: Path, steps: int, taken: int) -> None:
        """Reports and saves at even intervals, and at the end."""
        if taken * _REPORTS % steps < _REPORTS:
            self.report(network, f"step {taken}")
            self.save(network, checkpoint)
