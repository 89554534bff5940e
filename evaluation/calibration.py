"""What "right" means for a confidence, and how well confidences keep their word."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .carb import Proposition, match

_LEAST_PRECISION, _LEAST_RECALL = 0.75, 0.5
_BINS = 10


def agrees(gold: Proposition, prediction: Proposition) -> bool:
    """Whether a prediction says what a gold tuple says, wherever it draws the line after its relation.

    They must share words of the subject and of the relation. Three quarters of the prediction's words must
    be in the tuple, and half of the tuple's in the prediction.
    """
    precision, recall = match(gold, prediction)
    if precision >= _LEAST_PRECISION and recall >= _LEAST_RECALL:  # this allows for swapped arguments
        return True
    if len(gold.slots) < 2 or not (gold.slots[0] & prediction.slots[0] and gold.slots[1] & prediction.slots[1]):
        return False
    wanted, given = (sum(fact.slots[::2], Counter()) for fact in (gold, prediction))
    shared = (gold.slots[1] & prediction.slots[1]).total() + (wanted & given).total()
    size, gold_size = given.total() + prediction.slots[1].total(), wanted.total() + gold.slots[1].total()
    return shared >= _LEAST_PRECISION * size and shared >= _LEAST_RECALL * gold_size


def is_right(gold: Iterable[Proposition], prediction: Proposition) -> bool:
    return any(agrees(fact, prediction) for fact in gold)


@dataclass(frozen=True)
class Bin:
    confidence: float
    right: float
    count: int


def binned(outcomes: Iterable[tuple[float, bool]]) -> list[Bin]:
    """The mean confidence and the share that is right, in each tenth of the scale."""
    bins = defaultdict(list)
    for confidence, right in outcomes:
        bins[min(int(confidence * _BINS), _BINS - 1)].append((confidence, right))
    return [
        Bin(sum(c for c, _ in pairs) / len(pairs), sum(r for _, r in pairs) / len(pairs), len(pairs))
        for _, pairs in sorted(bins.items())
    ]


def reliability(gold: Mapping[str, list[Proposition]], predictions: Mapping[str, list[Proposition]]) -> list[Bin]:
    return binned(
        (prediction.confidence, is_right(facts, prediction))
        for sentence, facts in gold.items()
        for prediction in predictions.get(sentence, [])
    )


def roc_auc(outcomes: Sequence[tuple[float, bool]]) -> float | None:
    """The chance that a right triple has more confidence than a wrong one; a tie counts half. None without both."""
    wrong = sorted(confidence for confidence, right in outcomes if not right)
    beaten = [(bisect_left(wrong, c) + bisect_right(wrong, c)) / 2 for c, right in outcomes if right]
    return sum(beaten) / len(beaten) / len(wrong) if beaten and wrong else None


def calibration_error(bins: Sequence[Bin]) -> float:
    return sum(abs(b.confidence - b.right) * b.count for b in bins) / max(sum(b.count for b in bins), 1)
