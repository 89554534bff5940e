"""Logistic models over categorical features: every confidence, DepOE's ranker and the learned router."""

import json
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

from .drafts import Features

WEIGHTS = Path(__file__).parent / "weights"
_UNSEEN = repeat(0.0)


@dataclass(frozen=True, slots=True)
class Logistic:
    """The nth table holds a weight for each value of the nth feature."""

    bias: float
    tables: list[dict[Hashable, float]]

    def chance(self, features: Features) -> float:
        """A probability, in thousandths."""
        return round(1000 / (1 + exp(-sum(map(dict.get, self.tables, features, _UNSEEN), self.bias)))) / 1000  # pyright: ignore

    def save(self, name: str) -> None:
        tables = [sorted(table.items(), key=str) for table in self.tables]
        (WEIGHTS / f"{name}.json").write_text(json.dumps({"bias": self.bias, "tables": tables}) + "\n")


@cache
def load_model(name: str) -> Logistic:
    stored = json.loads((WEIGHTS / f"{name}.json").read_text())
    return Logistic(stored["bias"], [dict(table) for table in stored["tables"]])


SIZE_CLASS = [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8]


def size_class(count: int) -> int:
    """Counts of tokens in classes that widen as they grow."""
    return SIZE_CLASS[count] if count < 20 else 9 if count < 30 else 10
