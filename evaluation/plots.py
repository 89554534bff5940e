"""The plots of `evaluate` and `tune`. Needs the `plot` extra."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from ..routers import Method
from ..routers.methods import counts_words
from .calibration import Bin, calibration_error
from .carb import Score
from .sweeps import SWEPT, TIERS, Point, recommend

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError:
    raise ValueError("plots need matplotlib: install hybrid-openie with its `plot` extra") from None


def _save(figure: Figure, path: Path) -> None:
    for axes in figure.axes:
        axes.grid(alpha=0.25)
        axes.legend(fontsize=8)
    figure.savefig(path, dpi=100)


def precision_recall(scores: Mapping[str, Score], path: Path) -> None:
    figure = Figure((6, 4.5), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "Recall", "ylabel": "Precision", "ylim": (0, 1.02)})
    for name, score in scores.items():
        (line,) = axes.plot([score.recall], [score.precision], "o", label=f"{name}, F1 {score.f1:.3f}")
        axes.plot(
            [recall for recall, _ in score.curve], [precision for _, precision in score.curve], color=line.get_color()
        )
    axes.set_xlim(left=0)
    _save(figure, path)


def reliability(curves: Mapping[str, Sequence[Bin]], path: Path) -> None:
    """A point's area shows how many extractions it stands for."""
    figure = Figure((6, 5), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "Confidence", "ylabel": "Share that is right"})
    axes.plot([0, 1], [0, 1], ":", color="grey")
    for name, bins in curves.items():
        places = [b.confidence for b in bins], [b.right for b in bins]
        axes.scatter(
            *places, [b.count / 5 for b in bins], alpha=0.6, label=f"{name}, error {calibration_error(bins):.3f}"
        )
    _save(figure, path)


def _against_threshold(axes: Axes, method: Method, points: Sequence[Point], color: str) -> None:
    axes.plot([p.threshold for p in points], [fmean(p.f1) for p in points], ".-", color=color, label=method)
    axes.axvline(recommend(points).threshold, color=color, linestyle=":")
    axes.set(xlabel="Threshold, in words" if counts_words(method) else "Threshold, a confidence", ylabel="F1")


def _dial(both: Axes, tiers: Axes, points: Sequence[Point]) -> None:
    named: dict[tuple[float, ...], Point] = {tuple(point.work): point for point in reversed(points)}
    for point in named.values():
        place = point.speed, fmean(point.f1)
        both.annotate(f"{point.threshold:g}", place, (4, 4), textcoords="offset points", fontsize=8, color="C0")
    used = [tier for tier in TIERS if any(point.tiers[tier] for point in points)]
    shares = [[point.tiers[tier] for point in points] for tier in used]
    tiers.stackplot([point.threshold for point in points], shares, labels=used, alpha=0.7)
    tiers.set(xlabel="Threshold of auto", ylabel="Share of sentences", xlim=(0, 1), ylim=(0, 1))


def sweep(curves: Mapping[Method, Sequence[Point]], path: Path) -> None:
    """F1, as the mean over the gold files, against speed and against the threshold; and `auto`'s tiers."""
    needed = {"tiers": "auto" in curves} | {"words" if counts_words(m) else "confidence": True for m in curves}
    rows = [["both", name] for name, is_needed in needed.items() if is_needed]
    figure = Figure((11, 7), layout="constrained")
    panels = figure.subplot_mosaic(rows, width_ratios=[1.6, 1])  # pyright: ignore[reportArgumentType, reportCallIssue]
    for method, points in curves.items():
        color = f"C{SWEPT.index(method)}"
        panels["both"].plot([p.speed for p in points], [fmean(p.f1) for p in points], ".-", color=color, label=method)
        _against_threshold(panels["words" if counts_words(method) else "confidence"], method, points, color)
    if "auto" in curves:
        _dial(panels["both"], panels["tiers"], curves["auto"])
    panels["both"].set(xlabel="Sentences a second", ylabel="F1")
    _save(figure, path)
