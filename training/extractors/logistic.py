"""Fits a logistic model to categorical features."""

from collections.abc import Hashable, Sequence
from typing import Any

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
    columns: dict[tuple[Any, int, Hashable], int] = {}
    rows = [
        [columns.setdefault((type(group), *pair), len(columns) + 1) for group in features for pair in enumerate(group)]
        for features, _ in examples
    ]
    inputs = np.zeros((len(rows), len(columns) + 1), np.float32)
    for index, row in enumerate(rows):
        inputs[index, [0, *row]] = 1
    weights = _newton(inputs, examples, penalty)
    model = Logistic(round(weights[0], 3))
    for (group, place, value), column in columns.items():
        model.tables.setdefault(group, [{} for _ in group._fields])[place][value] = round(weights[column], 3)
    return model


def rescaled(model: Logistic, examples: Sequence[Example]) -> Logistic:
    """Platt scaling: the same order, with probabilities that fit other labels."""
    sums = [[1, model.log_odds(features) - model.bias] for features, _ in examples]
    # The model has seen these examples, so its slope on new ones is flatter: the penalty allows for that.
    bias, slope = _newton(np.array(sums, np.float32), examples, penalty=len(examples) / 100)
    tables = {
        group: [{value: round(slope * weight, 3) for value, weight in table.items()} for table in own]
        for group, own in model.tables.items()
    }
    return Logistic(round(bias, 3), tables)
