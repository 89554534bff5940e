"""Fits a logistic model to categorical features."""

from collections.abc import Hashable, Sequence

import numpy as np

from ...extractors.confidence import Logistic
from ...extractors.drafts import Features


def fit_logistic(examples: Sequence[tuple[Features, float]], penalty: float = 4.0) -> Logistic:
    """Newton's method with an L2 penalty. A label may be anything from 0 to 1."""
    columns: dict[tuple[int, Hashable], int] = {}
    rows = [[columns.setdefault(key, len(columns) + 1) for key in enumerate(features)] for features, _ in examples]
    inputs = np.zeros((len(rows), len(columns) + 1), np.float32)
    for index, row in enumerate(rows):
        inputs[index, [0, *row]] = 1
    labels = np.array([label for _, label in examples], np.float32)
    weights, penalties = np.zeros(inputs.shape[1], np.float32), np.array([0.01] + [penalty] * len(columns))
    for _ in range(7):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + np.diag(penalties)
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - labels) + penalties * weights)
    tables: list[dict[Hashable, float]] = [{} for _ in range(max(map(len, rows)))]
    for (place, value), column in columns.items():
        tables[place][value] = round(float(weights[column]), 3)
    return Logistic(round(float(weights[0]), 3), tables)
