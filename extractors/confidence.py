"""Logistic models over named, categorical features: every confidence, and DepOE's ranker."""

import json
from bisect import bisect
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import repeat
from math import exp
from pathlib import Path
from sys import intern
from typing import NamedTuple

from .drafts import Features

WEIGHTS = Path(__file__).parent / "weights"
_UNSEEN = repeat(0.0)

Group = type[NamedTuple]
"""Features that are worked out together. The class and its fields name them in the stored weights."""


@dataclass(frozen=True, slots=True)
class Logistic:
    """Each feature of each group has a table with a weight for each value. Without any, every chance is even."""

    bias: float = 0.0
    tables: dict[Group, list[dict[Hashable, float]]] = field(default_factory=dict)

    def log_odds(self, features: Features) -> float:
        total, tables = self.bias, self.tables
        for group in features:
            total = sum(map(dict.get, tables.get(type(group), ()), group, _UNSEEN), total)  # pyright: ignore
        return total

    def chance(self, features: Features) -> float:
        """A probability, in thousandths."""
        return round(1000 / (1 + exp(-self.log_odds(features)))) / 1000

    def save(self, name: str) -> None:
        weights = {
            group.__name__: {feature: sorted(table.items(), key=str) for feature, table in zip(group._fields, tables)}
            for group, tables in self.tables.items()
        }
        (WEIGHTS / f"{name}.json").write_text(json.dumps({"bias": self.bias, "weights": weights}) + "\n")


@cache
def load_model(name: str, *groups: Group) -> Logistic:
    """Raises ValueError if the weights were fitted to other features than those of the groups."""
    stored = json.loads((WEIGHTS / f"{name}.json").read_text())
    weights = stored["weights"]
    fitted = {f"{group}.{feature}" for group, features in weights.items() for feature in features}
    if stale := fitted ^ {f"{group.__name__}.{feature}" for group in groups for feature in group._fields}:
        raise ValueError(f"{name}.json and the code differ in the features {', '.join(sorted(stale))}; fit it again")
    tables = {group: [_table(weights[group.__name__][feature]) for feature in group._fields] for group in groups}
    return Logistic(stored["bias"], tables)


def _table(pairs: list[tuple[Hashable, float]]) -> dict[Hashable, float]:
    return {intern(value) if isinstance(value, str) else value: weight for value, weight in pairs}


size_class: Callable[[int], int] = cache(partial(bisect, (1, 2, 3, 4, 5, 7, 10, 14, 20, 30)))
"""Counts of tokens in classes that widen as they grow."""
certainty_class: Callable[[float], int] = partial(bisect, (0.35, 0.55, 0.75, 0.9, 0.97, 0.995))
