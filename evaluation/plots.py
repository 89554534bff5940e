"""The plots of `evaluate` and `tune`. Needs the `plot` extra."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from .calibration import Bin, calibration_error
from .carb import Score
from .sweeps import Point, recommend

try:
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


def sweep(curves: Mapping[str, Sequence[Point]], path: Path) -> None:
    """F1, as the mean over the gold files, and speed against each kind of threshold; then against each other."""
    figure = Figure((13, 6), layout="constrained")
    panels = figure.subplot_mosaic(
        [["sl F1", "c F1", "both"], ["sl speed", "c speed", "both"]], width_ratios=[1, 1, 1.5]
    )
    for number, (method, points) in enumerate(curves.items()):
        style = {
            "color": f"C{number}",
            "label": method,
            "marker": "*" if method == "auto" else ".",
            "markersize": 16 if method == "auto" else 6,
        }
        f1, speeds = [fmean(point.f1) for point in points], [point.speed for point in points]
        panels["both"].plot(speeds, f1, **style)  # pyright: ignore[reportArgumentType]
        kind = method.rpartition("-")[2]
        for name, values in [("F1", f1), ("speed", speeds)] if method != "auto" else []:
            axes = panels[f"{kind} {name}"]
            axes.plot([point.threshold for point in points], values, **style)  # pyright: ignore[reportArgumentType]
            axes.axvline(recommend(points).threshold, color=style["color"], linestyle=":")
            axes.set(
                xlabel="Threshold, " + ("words" if kind == "sl" else "confidence"),
                ylabel=name.replace("speed", "Sentences a second"),
            )
    panels["both"].set(xlabel="Sentences a second", ylabel="F1")
    _save(figure, path)
