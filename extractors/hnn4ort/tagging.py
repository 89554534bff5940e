"""What is asked of HNN4ORT's network and what it answers, whether it runs here or in the worker."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..tokens import Tokens, where

Pair = tuple[int, int, int, int]
"""The start and end token of the subject, then of the object."""

LABELS = "OBIES"


class Query(NamedTuple):
    forms: Sequence[str]
    tags: Sequence[str]
    pairs: Sequence[Pair]


class Tagging(NamedTuple):
    labels: str
    """One of `LABELS` for each token. Each unbroken run of the relation is B I* E, or S."""
    chance: float

    @property
    def relation(self) -> Tokens:
        return where(self.labels, "BIES")


class PairTagger(Protocol):
    def tag(self, queries: Sequence[Query]) -> list[list[Tagging]]:
        """A tagging for each pair of each query."""
        ...


class TaggerError(Exception):
    """The network could not be reached. No other method stands in for it."""


def run_labels(length: int) -> str:
    """The labels of one unbroken run."""
    return "S" if length == 1 else "B" + "I" * (length - 2) + "E"


def full_tags(pair: Pair, labels: str) -> list[str]:
    """The paper's tags: E1 for the subject, R for the relation, E2 for the object."""
    tags = [label if label == "O" else f"R-{label}" for label in labels]
    for role, start, end in [("E1", *pair[:2]), ("E2", *pair[2:])]:
        tags[start:end] = [f"{role}-{label}" for label in run_labels(end - start)]
    return tags
