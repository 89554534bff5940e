"""Fine-tunes the shipped full parser on the genres: `python -m hybrid_openie.training.syntax.adapt --help`."""

from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import typer

from ...syntax.features import FEATURE_KINDS, feature_keys
from ...syntax.networks import feature_vocabulary
from ..schedule import DEVICE, adam, descend
from ..sources import training_parses
from .batches import Dataset
from .examples import Example, examples_of, with_copies
from .progress import Progress, start
from .shipped import shipped_parser, shipped_table

_BATCH_TOKENS = 2_500
_PASSES_OVER_GENRES = 6
_OTHER_SENTENCES = 80_000
# The layers end this share of the way back to where they began, which restores what they forgot of other text.
_WAY_BACK = 0.4
_LEAST_COUNT = 5
_MOST_FEATURES = 2**16  # a token keeps its ids in 16 bits


def new_features(examples: list[Example], vocabulary: dict[str, int]) -> list[str]:
    """The features that are common in the examples and have no row yet."""
    counts = Counter(key for e in examples for word in e.words for key in feature_keys(word) if key not in vocabulary)
    return [key for key, count in counts.most_common(_MOST_FEATURES - len(vocabulary)) if count >= _LEAST_COUNT]


def main(
    data: Path = typer.Option(..., help="Holds parsed/."),
    output: Path = typer.Option(..., help="A folder for full.pt."),
    steps: int = 2_200,
    rate: float = 0.0015,
) -> None:
    rng = start()
    genres = list(examples_of(training_parses(data, "genres")))
    others = list(islice(examples_of(training_parses(data, "[0-9]*")), _OTHER_SENTENCES))
    vocabulary, table = feature_vocabulary(), shipped_table()
    added = new_features(genres, vocabulary)
    vocabulary |= {key: row for row, key in enumerate(added, len(vocabulary))}
    # A new feature starts as the unknown value of its kind, which is how it was read until now.
    table = np.concatenate([table, table[[FEATURE_KINDS.index(key[0]) for key in added]]])
    network = shipped_parser("full", table, dropout=0.12).to(DEVICE)
    mixed = genres * _PASSES_OVER_GENRES + others
    examples = Dataset((copy for example in mixed for copy in with_copies(example, rng)), vocabulary, DEVICE)
    progress = Progress(data, vocabulary)
    progress.report(network, f"as shipped, with {len(added)} new features")
    # A row of the table is seldom used, so it takes larger steps.
    rows = network.encoder.embedding.weight
    layers = {weight: weight.detach().clone() for weight in network.parameters() if weight is not rows}
    optimizers = [adam([rows], 2 * rate), adam(list(layers), rate)]
    descend(
        network,
        lambda batch: network.loss(batch) / _BATCH_TOKENS,
        examples.shuffled(_BATCH_TOKENS),
        optimizers,
        steps=steps,
        after_step=partial(progress.after_step, network, output / "full.pt", steps),
    )
    for weight, as_shipped in layers.items():
        weight.detach().lerp_(as_shipped, _WAY_BACK)
    progress.report(network, "averaged")
    progress.save(network, output / "full.pt")


if __name__ == "__main__":
    typer.run(main)
