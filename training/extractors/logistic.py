"""Fits a logistic model to categorical features."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from ...extractors.confidence import Logistic
from ...extractors.drafts import Features

Example = tuple[Features, float]
"""A label may be anything from 0 to 1."""


def _newton(inputs: NDArray[np.float32], examples: Sequence[Example], penalty: float) -> list[float]:
    """The weights of a logistic regression whose first input is the bias, under an L2 penalty."""
    labels = np.array([label for _, label in examples], np.float32)
    weights, penalties = (np.zeros(inputs.shape[1], np.float32), np.array([0.01] + [penalty] * (inputs.shape[1] - 1)))
    for _ in range(7):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + np.diag(penalties)
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - labels) + penalties * weights)
    return weights.tolist()


def fit_logistic(examples: Sequence[Example], penalty: float) -> Logistic:
    columns: dict[tuple[int, Hashable], int] = {}
    rows = [[columns.setdefault(key, len(columns) + 1) for key in enumerate(features)] for features, _ in examples]
    inputs = np.zeros((len(rows), len(columns) + 1), np.float32)
    for index, row in enumerate(rows):
        inputs[index, [0, *row]] = 1
    weights = _newton(inputs, examples, penalty)
    tables: list[dict[Hashable, float]] = [{} for _ in range(max(map(len, rows)))]
    for (place, value), column in columns.items():
        tables[place][value] = round(weights[column], 3)
    return Logistic(round(weights[0], 3), tables)


def rescaled(model: Logistic, examples: Sequence[Example]) -> Logistic:
    """Platt scaling: the same order, with probabilities that fit other labels."""
    sums = [[1, sum(table.get(value, 0) for table, value in zip(model.tables, features))] for features, _ in examples]
    # The model has seen these examples, so its slope on new ones is flatter: the penalty allows for that.
    bias, slope = _newton(np.array(sums, np.float32), examples, penalty=len(examples) / 100)
    return Logistic(
        round(bias, 3), [{value: round(slope * w, 3) for value, w in table.items()} for table in model.tables]
    )
