"""Trains the tagger and the parser: `python -m hybrid_openie.training.syntax.train --help`.

The teacher is too slow to label all the text. So a large assistant learns from what the teacher has
labelled, labels the rest, and the two small networks learn from both.
"""

import gc
import lzma
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import typer

from ...syntax.features import DEPS, ENTITIES, TAGS
from ..schedule import DEVICE, fit
from ..sources import read_parses, training_parses
from .batches import Dataset, Words, build_vocabulary
from .examples import Example, with_copies
from .networks import Parser, Tagger

_LONGEST_SENTENCE = 80
_BATCH_TOKENS = 10_000 if DEVICE == "cuda" else 3_000


@torch.no_grad()
def agreement(network: Tagger | Parser, dev: Dataset, case: int) -> dict[str, float]:
    """The share of each kind of label that equals the teacher's."""
    right, total = Counter[str](), Counter[str]()
    for batch in dev.in_order(case):
        same = {name: labels == getattr(batch, name) for name, labels in network(batch.features).items()}
        if "heads" in same:
            same["attachment"] = (same.pop("heads") & same.pop("deps"))[batch.deps != DEPS.index("punct")]
        right.update({name: int(hits.sum()) for name, hits in same.items()})
        total.update({name: hits.numel() for name, hits in same.items()})
    return {name: round(100 * right[name] / total[name], 2) for name in total}


@torch.no_grad()
def label(assistant: Parser, sentences: list[list[str]], vocabulary: dict[str, int]) -> Iterator[Example]:
    words, by_length = Words(sentences, vocabulary, DEVICE), defaultdict(list)
    for sentence in sentences:
        by_length[len(sentence)].append(sentence)
    for group in by_length.values():
        for start in range(0, len(group), 1000):
            batch = group[start : start + 1000]
            found = assistant(words.features[0, words.encode(batch)])
            tags, deps, entities = (
                np.array(names, object)[found[name].cpu().numpy()].tolist()
                for name, names in [("tags", TAGS), ("deps", DEPS), ("entities", ENTITIES)]
            )
            examples = map(Example, batch, tags, found["heads"].tolist(), deps, entities)
            yield from (example for example in examples if example.deps.count("ROOT") == 1)


def main(
    data: Path = typer.Option(..., help="Holds parsed/."),
    unlabelled: Path = typer.Option(..., help="Made by training.syntax.tokens."),
    output: Path = typer.Option(..., help="A folder for tagger.pt and parser.pt."),
    seconds: float = typer.Option(400, help="Time spent on gradient steps. A CPU needs hours."),
) -> None:
    gc.disable()  # millions of small lists, and no cycles
    random.seed(0)
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    rng = random.Random(0)
    taught = [e for e in map(Example.from_record, training_parses(data)) if len(e.words) <= _LONGEST_SENTENCE]
    known = {" ".join(example.words) for example in taught}
    with lzma.open(unlabelled, "rt", encoding="utf-8") as lines:
        rest = [line.split() for line in lines if line[:-1] not in known and line.count(" ") < _LONGEST_SENTENCE]
    vocabulary = build_vocabulary([example.words for example in taught] + rest)
    dev = Dataset(map(Example.from_record, read_parses(data / "parsed/carb-dev.jsonl.gz")), vocabulary, DEVICE)

    def dataset(examples: list[Example]) -> Dataset:
        return Dataset((copy for example in examples for copy in with_copies(example, rng)), vocabulary, DEVICE)

    def train(name: str, network: Tagger | Parser, examples: Dataset, rate: float, share: float) -> None:
        batches = examples.shuffled(_BATCH_TOKENS)
        network.to(DEVICE)
        steps = fit(network, lambda b: network.loss(b) / _BATCH_TOKENS, batches, rate, seconds=share * seconds)
        print(name, steps, "steps; as written, lower, upper:", *(agreement(network, dev, case) for case in range(3)))

    assistant = Parser(len(vocabulary), width=256, hidden=384, layers=3, arc=256, dropout=0.3)
    with torch.no_grad():  # a wide dot product starts too sharp
        assistant.as_head.weight.mul_(0.2)
    train("assistant", assistant, dataset(taught), 0.003, 0.38)
    everything = dataset([*taught, *taught, *label(assistant, rest, vocabulary)])
    for name, network, share in [("parser", Parser(len(vocabulary)), 0.5), ("tagger", Tagger(len(vocabulary)), 0.12)]:
        train(name, network, everything, 0.005, share)
        weights = {key: tensor.half().cpu() for key, tensor in network.state_dict().items()}
        torch.save({"vocabulary": "\n".join(vocabulary), "weights": weights}, output / f"{name}.pt")


if __name__ == "__main__":
    typer.run(main)
