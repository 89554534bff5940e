"""The CRF's best sequence of labels, among those that keep to the BIOES scheme."""

import numpy as np
from numpy.typing import NDArray

from .tagging import LABELS

_OPENS, _CLOSES = (np.array([label in labels for label in LABELS]) for labels in ("OBS", "OES"))
FORBIDDEN = -1e9
"""Added to the score of whatever breaks the scheme."""
TRANSITIONS = np.where(_CLOSES[:, None] == _OPENS, 0, FORBIDDEN)
FIRST, LAST = np.where(_OPENS, 0, FORBIDDEN), np.where(_CLOSES, 0, FORBIDDEN)
IN_ARGUMENT = np.array([0] + [FORBIDDEN] * (len(LABELS) - 1))


def decode(
    scores: NDArray[np.floating], transitions: NDArray[np.floating], in_argument: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Viterbi's labels `[token, pair]` and their probability `[pair]`, from `scores[token, pair, label]`."""
    # Labels go first, so that each step works on long rows of pairs.
    emissions = (scores + in_argument[..., None] * IN_ARGUMENT).transpose(0, 2, 1).copy()
    emissions[0] += FIRST[:, None]
    emissions[-1] += LAST[:, None]
    emissions -= emissions.max(1, keepdims=True)
    moves = (transitions + TRANSITIONS)[..., None]
    weights, move_weights = np.exp(emissions.clip(-80, 0)) * (emissions > FORBIDDEN / 2), np.exp(moves)
    best, total, log_total = [emissions[0]], weights[0], 0.0
    for token in range(1, len(emissions)):
        best.append((best[-1][:, None] + moves).max(0) + emissions[token])
        total = (total[:, None] * move_weights).sum(0) * weights[token]
        if token % 4 == 0:  # before the product can underflow
            scale = total.sum(0)
            total, log_total = total / scale, log_total + np.log(scale)
    labels = [best[-1].argmax(0)]
    for earlier in best[-2::-1]:
        labels.append((earlier + moves[:, labels[-1], 0]).argmax(0))
    return np.array(labels[::-1]), np.exp(best[-1].max(0) - log_total - np.log(total.sum(0)))
