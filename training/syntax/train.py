"""Trains the full parser from nothing: `python -m hybrid_openie.training.syntax.train --help`.

The teacher is too slow to label all the text. So a large assistant learns from what the teacher has
labelled and labels the rest, and the parser learns from both.
"""

import lzma
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import typer

from ...syntax.features import DEPS, ENTITIES, TAGS
from ..schedule import DEVICE, fit
from ..sources import training_parses
from .batches import Dataset, Words, build_vocabulary
from .examples import LONGEST_SENTENCE, Example, examples_of, with_copies
from .networks import Parser
from .progress import Progress, start

_BATCH_TOKENS = 10_000 if DEVICE == "cuda" else 3_000


@torch.no_grad()
def label(assistant: Parser, sentences: list[list[str]], vocabulary: dict[str, int]) -> Iterator[Example]:
    words, by_length = Words(sentences, vocabulary, DEVICE), defaultdict(list)
    for sentence in sentences:
        by_length[len(sentence)].append(sentence)
    for group in by_length.values():
        for first in range(0, len(group), 1000):
            batch = group[first : first + 1000]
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
    output: Path = typer.Option(..., help="A folder for full.pt."),
    seconds: float = typer.Option(310, help="Time spent on gradient steps. A CPU needs hours."),
) -> None:
    rng, taught = start(), list(examples_of(training_parses(data)))
    known = {" ".join(example.words) for example in taught}
    with lzma.open(unlabelled, "rt", encoding="utf-8") as lines:
        rest = [line.split() for line in lines if line[:-1] not in known and line.count(" ") < LONGEST_SENTENCE]
    vocabulary = build_vocabulary([example.words for example in taught] + rest)
    progress = Progress(data, vocabulary)

    def train(name: str, network: Parser, examples: list[Example], rate: float, share: float) -> None:
        copies = Dataset((copy for example in examples for copy in with_copies(example, rng)), vocabulary, DEVICE)
        batches = copies.shuffled(_BATCH_TOKENS)
        network.to(DEVICE)
        steps = fit(network, lambda b: network.loss(b) / _BATCH_TOKENS, batches, rate, seconds=share * seconds)
        progress.report(network, f"{name}, {steps} steps")

    assistant, parser = (
        Parser(len(vocabulary), 256, hidden=384, layers=3, arc=256, dropout=0.3),
        Parser(len(vocabulary)),
    )
    with torch.no_grad():  # a wide dot product starts too sharp
        assistant.as_head.weight.mul_(0.2)
    train("assistant", assistant, taught, 0.003, 0.43)
    train("parser", parser, [*taught, *taught, *label(assistant, rest, vocabulary)], 0.005, 0.57)
    progress.save(parser, output / "full.pt")


if __name__ == "__main__":
    typer.run(main)
