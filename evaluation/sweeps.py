"""The hybrid paper's sweeps: F1 and speed at each threshold."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..routers import Method, Pipeline, Shape
from ..routers.methods import HYBRIDS
from ..routers.paper import LengthRouter
from .files import Gold
from .predictions import as_predictions
from .scoring import main_score, usual_shape

SWEPT: tuple[Method, ...] = (*HYBRIDS, "auto")
LENGTHS = range(3, 51)
CONFIDENCES = [tenths / 10 for tenths in range(1, 10)]
F1_SLACK = 0.005


@dataclass(frozen=True)
class Point:
    threshold: float
    f1: Sequence[float]
    """On each gold file."""
    speed: float
    """Sentences a second."""
    parsed: float
    """The share of sentences that went to DepOE."""


def _measure(
    method: Method, threshold: float | None, golds: Sequence[Gold], shape: Shape | None, repeats: int
) -> Point:
    f1, seconds, routes = [], 0.0, []
    for gold in golds:
        pipeline, times, results = Pipeline(method, threshold, shape or usual_shape(gold), min_confidence=0), [], []
        for _ in range(repeats):
            began = time.perf_counter()
            results = pipeline.extract_sentences(gold.facts)
            times.append(time.perf_counter() - began)
        f1.append(main_score(gold, as_predictions(results)).f1)
        seconds, routes = seconds + min(times), routes + [result.route for result in results]
    return Point(threshold or 0, f1, len(routes) / seconds, sum("depoe" in route for route in routes) / len(routes))


def thresholds(method: Method) -> Sequence[float | None]:
    """`auto` has none, and is measured once, for comparison."""
    return [None] if method == "auto" else LENGTHS if HYBRIDS[method].router is LengthRouter else CONFIDENCES


def sweeps(
    golds: Sequence[Gold], shape: Shape | None, repeats: int, on_step: Callable[[], None]
) -> Iterator[tuple[Method, list[Point]]]:
    _measure("rv-doe-c", 1, golds, shape, 1)  # so that the first point does not pay for new words
    for method in SWEPT:
        points = []
        for threshold in thresholds(method):
            points.append(_measure(method, threshold, golds, shape, repeats))
            on_step()
        yield method, points


def recommend(points: Sequence[Point], cost: Callable[[Point], float] = lambda point: point.parsed) -> Point:
    """Of the thresholds within `F1_SLACK` of the best F1 on every file, the cheapest: by default, in parsing."""
    best = [max(scores) for scores in zip(*(point.f1 for point in points))]

    def shortfall(point: Point) -> float:
        return max(*(top - own for top, own in zip(best, point.f1)), F1_SLACK)

    return min(points, key=lambda point: (shortfall(point), cost(point)))
