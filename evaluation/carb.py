"""The CaRB and CaRB(1-1) scores."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

_BRACKETS = re.compile(r"-[LR][RSC]B-")
_PUNCTUATION = str.maketrans("", "", string.punctuation)
_FORMS_OF_BE = frozenset(["be", "is", "am", "are", "was", "were", "been", "being"])
_REPORTING = ("said", "told", "added", "adds", "says")


@dataclass(frozen=True)
class Proposition:
    """A gold tuple or a prediction."""

    relation: str
    arguments: tuple[str, ...]
    confidence: float = 1.0

    @cached_property
    def slots(self) -> list[Counter[str]]:
        """The words of the relation, of the first argument, and of all later arguments together."""
        later = [" ".join(self.arguments[1:])] if len(self.arguments) > 1 else []
        return [Counter(slot.split()) for slot in (self.relation, *self.arguments[:1], *later)]

    def __str__(self) -> str:
        return " | ".join([*self.arguments[:1], self.relation, *self.arguments[1:]])


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    auc: float | None = None
    curve: Sequence[tuple[float, float]] = ()
    """(recall, precision) at each threshold, from the highest down."""


def harmonic_mean(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def sentence_key(sentence: str) -> str:
    return _BRACKETS.sub("", sentence.replace(" ", "")).translate(_PUNCTUATION)


def by_key(facts: Mapping[str, list[Proposition]]) -> dict[str, list[Proposition]]:
    return {sentence_key(sentence): found for sentence, found in facts.items()}


def _overlap(gold: Sequence[Counter[str]], predicted: Sequence[Counter[str]]) -> tuple[float, float]:
    shared = (gold[0] & predicted[0]).total()
    if predicted[0]["be"] > gold[0]["be"] and not _FORMS_OF_BE.isdisjoint(gold[0]):
        shared += 1
    if not shared or len(predicted) < len(gold):
        return 0.0, 0.0
    shared += sum((wanted & given).total() for wanted, given in zip(gold[1:], predicted[1:]))
    return shared / sum(slot.total() for slot in predicted[: len(gold)]), shared / sum(slot.total() for slot in gold)


def match(gold: Proposition, prediction: Proposition) -> tuple[float, float]:
    """The precision and recall of one prediction against one gold tuple."""
    straight = _overlap(gold.slots, prediction.slots)
    if len(prediction.slots) == 3 and any(verb in gold.relation for verb in _REPORTING):
        relation, first, second = prediction.slots
        return max(straight, _overlap(gold.slots, [relation, second, first]))
    return straight


def pair_up(scores: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """Pairs rows with columns one to one, best score first; ties go to the earlier row, then column."""
    cells = sorted((-score, row, column) for row, line in enumerate(scores) for column, score in enumerate(line))
    pairs, rows, columns = [], set(), set()
    for _, row, column in cells:
        if row not in rows and column not in columns:
            pairs.append((row, column))
            rows.add(row)
            columns.add(column)
    return pairs


def sentence_sums(matches: Sequence[Sequence[tuple[float, float]]], one_to_one: bool) -> tuple[float, float]:
    """One sentence's summed precision and summed recall, from `matches[gold][prediction]`."""
    precisions, recalls = ([[pair[side] for pair in row] for row in matches] for side in (0, 1))
    precision = sum(precisions[row][column] for row, column in pair_up(precisions))
    if one_to_one:
        return precision, sum(recalls[row][column] for row, column in pair_up(recalls))
    return precision, sum(max(row, default=0.0) for row in recalls)


def _steps(
    gold: list[Proposition], predictions: list[Proposition], one_to_one: bool
) -> Iterable[tuple[float, float, float, int]]:
    """What each threshold adds to one sentence's summed precision, summed recall and predictions kept."""
    matches = [[match(fact, prediction) for prediction in predictions] for fact in gold]
    before = (0.0, 0.0, 0)
    for threshold in sorted({prediction.confidence for prediction in predictions}, reverse=True):
        kept = [index for index, prediction in enumerate(predictions) if prediction.confidence >= threshold]
        precision, recall = sentence_sums([[row[index] for index in kept] for row in matches], one_to_one)
        yield threshold, precision - before[0], recall - before[1], len(kept) - before[2]
        before = (precision, recall, len(kept))


def score(
    gold: Mapping[str, list[Proposition]], predictions: Mapping[str, list[Proposition]], one_to_one: bool = False
) -> Score:
    """Precision and recall at the threshold with the best F1, and the area under their curve."""
    wanted, given = by_key(gold), defaultdict(list, by_key(predictions))
    steps = sorted((step for key in wanted for step in _steps(wanted[key], given[key], one_to_one)), reverse=True)
    total = sum(map(len, wanted.values()))
    curve, precision, recall, kept = [], 0.0, 0.0, 0
    for _, group in groupby(steps, lambda step: step[0]):
        for _, more_precision, more_recall, more_kept in group:
            precision, recall, kept = precision + more_precision, recall + more_recall, kept + more_kept
        curve.append((recall / total, precision / kept))
    area = sum((r2 - r1) * (p1 + p2) / 2 for (r1, p1), (r2, p2) in pairwise([(0.0, 1.0), *curve]))
    recall, precision = max(curve, key=lambda point: harmonic_mean(*point), default=(0.0, 0.0))
    return Score(precision, recall, harmonic_mean(precision, recall), area, curve)
