"""Windows of labelled text, and batches of them for the pronoun ranker."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ...discourse.references.entities import Line
from ...discourse.references.features import NOBODY, PLACES, windows
from ...evaluation.references import Document
from .passages import clusters_of, gold_clusters, is_labelled

DRAWS, _RUN = 4, 160
_TOKEN_COLUMNS = PLACES.index("sentence")  # those before it count in tokens, so a batch must shift them


class Example(NamedTuple):
    inputs: dict[str, NDArray[np.int64]]
    are_right: NDArray[np.bool_]
    """By draw of the clusters, pronoun and candidate."""
    are_labelled: NDArray[np.bool_]


class Batch(NamedTuple):
    inputs: dict[str, Tensor]
    runs: int
    are_right: Tensor
    are_labelled: Tensor


def examples_of(document: Document, lines: Sequence[Line], vocabulary: Mapping[str, int]) -> Iterator[Example]:
    """A document has gold `clusters`, or the teacher's `draws` of them."""
    if "draws" in document:
        draws = [clusters_of(lines, clusters) for clusters in document["draws"]]
    else:
        draws = [gold_clusters(document, lines)] * DRAWS
    for phrases, inputs in windows(lines, vocabulary):
        pronouns, candidates = inputs["pronouns"], inputs["candidates"]
        numbers = np.array([[own.get(phrase, -1 - place) for place, phrase in enumerate(phrases)] for own in draws])
        are_right = (numbers[:, candidates] == numbers[:, pronouns, None]) & (candidates != NOBODY)
        yield Example(inputs, are_right, np.array([is_labelled(document, phrases[p], draws[0]) for p in pronouns]))


def batch_of(examples: Sequence[Example]) -> Batch:
    """The windows end to end, with phrases added to fill the last run."""
    shifted, tokens, phrases = [], 0, 0
    for inputs, _, _ in examples:
        rows, candidates = inputs["phrases"].copy(), inputs["candidates"]
        rows[:, :_TOKEN_COLUMNS] += tokens
        moved = {"heads": inputs["heads"] + tokens, "phrases": rows, "pronouns": inputs["pronouns"] + phrases}
        shifted.append(inputs | moved | {"candidates": np.where(candidates == NOBODY, NOBODY, candidates + phrases)})
        tokens, phrases = tokens + len(inputs["words"]), phrases + len(rows)
    joined = {name: np.concatenate([inputs[name] for inputs in shifted]) for name in shifted[0]}
    joined["phrases"] = np.pad(joined["phrases"], [(0, -phrases % _RUN), (0, 0)])
    return Batch(
        {name: torch.from_numpy(array) for name, array in joined.items()},
        len(joined["phrases"]) // _RUN,
        torch.from_numpy(np.concatenate([example.are_right for example in examples], 1)),
        torch.from_numpy(np.concatenate([example.are_labelled for example in examples])),
    )
