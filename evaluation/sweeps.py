"""F1 and speed at each threshold: along `auto`'s dial, and in the hybrid paper's sweeps."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..routers import Method, Options, Pipeline, Shape
from ..routers.methods import DEFAULT_THRESHOLDS, counts_words
from .files import Gold
from .predictions import as_predictions
from .scoring import main_score, usual_shape

SWEPT: tuple[Method, ...] = tuple(DEFAULT_THRESHOLDS)
TIERS = ("shallow", "quick", "full", "large")
LENGTHS = range(3, 51)
CONFIDENCES = [*(tenths / 10 for tenths in range(1, 10)), 0.95]
DIAL = sorted({0, *CONFIDENCES, DEFAULT_THRESHOLDS["auto"], 1})
F1_SLACK = 0.005


@dataclass(frozen=True)
class Point:
    threshold: float
    f1: Sequence[float]
    """On each gold file."""
    speed: float
    """Sentences a second."""
    tiers: Mapping[str, float]
    """The share of sentences that ended at each of `TIERS`."""

    @property
    def work(self) -> list[float]:
        """Orders one method's points by their cost, without the noise of a timing."""
        return [self.tiers.get(tier, 0) for tier in reversed(TIERS)]


@dataclass
class Sweep:
    golds: Sequence[Gold]
    shape: Shape | None = None
    repeats: int = 1
    large_model: str | None = None
    """For `auto`."""

    def measure(self, method: Method, threshold: float) -> Point:
        f1, seconds, tiers = [], 0.0, Counter[str]()
        large_model = self.large_model if method == "auto" else None
        for gold in self.golds:
            options = Options(method, threshold, self.shape or usual_shape(gold), large_model=large_model)
            pipeline, times, results = Pipeline.from_options(options), [], []
            for _ in range(self.repeats):
                began = time.perf_counter()
                results = pipeline.extract_sentences(gold.facts)
                times.append(time.perf_counter() - began)
            f1.append(main_score(gold, as_predictions(results)).f1)
            seconds += min(times)
            tiers.update(result.parser or "shallow" for result in results)
        return Point(threshold, f1, tiers.total() / seconds, {tier: tiers[tier] / tiers.total() for tier in TIERS})

    def curves(self, methods: Sequence[Method], on_step: Callable[[], None]) -> Iterator[tuple[Method, list[Point]]]:
        self.measure("auto", 0)  # so that the first point does not pay for new words
        for method in methods:
            points = []
            for threshold in thresholds(method):
                points.append(self.measure(method, threshold))
                on_step()
            yield method, points


def thresholds(method: Method) -> Sequence[float]:
    return DIAL if method == "auto" else LENGTHS if counts_words(method) else CONFIDENCES


def nearly_best(points: Sequence[Point]) -> list[Point]:
    """Those within `F1_SLACK` of the best F1 on every file; if there are none, the nearest."""
    best = [max(scores) for scores in zip(*(point.f1 for point in points))]
    shortfalls = [max(*(top - own for top, own in zip(best, point.f1)), F1_SLACK) for point in points]
    return [point for point, shortfall in zip(points, shortfalls) if shortfall == min(shortfalls)]


def recommend(points: Sequence[Point]) -> Point:
    """The threshold of one method that parses least at no real loss of F1."""
    return min(nearly_best(points), key=lambda point: point.work)
