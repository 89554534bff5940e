"""`hybrid-openie tune`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..routers import Method
from .options import GoldShape, LargeModelOption
from .terminal import print_table, progress_bar

if TYPE_CHECKING:
    from ..evaluation.sweeps import Point


def tune(
    gold_files: Annotated[list[Path], typer.Argument(metavar="GOLD...", help="In CaRB's or BenchIE's format.")],
    shape: GoldShape = None,
    repeats: Annotated[int, typer.Option(min=1, help="Timings at each threshold; the quickest counts.")] = 1,
    plot: Annotated[Path | None, typer.Option(help="Plot F1 against speed and threshold to this image.")] = None,
    method: Annotated[list[str] | None, typer.Option(help="Sweep only this; may be repeated.")] = None,
    large_model: LargeModelOption = None,
) -> None:
    """Sweep the threshold of auto and of each hybrid, and recommend the quickest at no real loss of F1."""
    from ..evaluation.files import read_gold
    from ..evaluation.sweeps import SWEPT, TIERS, Sweep, thresholds

    if not set(method or ()) <= set(SWEPT):
        raise ValueError(f"the methods with a threshold to sweep are {', '.join(SWEPT)}")
    methods: list[Method] = [name for name in SWEPT if not method or name in method]
    sweep = Sweep([read_gold(path) for path in gold_files], shape, repeats, large_model)
    if plot:
        from ..evaluation import plots  # first, so that a missing library does not waste the sweep

    with progress_bar() as bar:
        task = bar.add_task("Sweeping", total=sum(len(thresholds(name)) for name in methods))
        curves = dict(sweep.curves(methods, lambda: bar.advance(task)))
    _report(curves, len(gold_files), TIERS if large_model else TIERS[:-1])
    if plot:
        plots.sweep(curves, plot)  # pyright: ignore[reportPossiblyUnboundVariable]


def _row(method: Method, point: "Point", tiers: Sequence[str]) -> list[str]:
    scores, shares = (f"{f1:.3f}" for f1 in point.f1), (f"{point.tiers[tier]:.0%}" for tier in tiers)
    return [method, f"{point.threshold:g}", *scores, f"{point.speed:,.0f}", *shares]


def _report(curves: "dict[Method, list[Point]]", files: int, tiers: Sequence[str]) -> None:
    """All of auto's dial, and each hybrid at its best."""
    from ..evaluation.sweeps import nearly_best, recommend

    best = {method: recommend(points) for method, points in curves.items()}
    rows = (_row(m, point, tiers) for m in curves for point in (curves[m] if m == "auto" else [best[m]]))
    titles = (f"F1 on file {number}" for number in range(1, files + 1))
    print_table(["Method", "Threshold", *titles, "Sentences/s", *map(str.title, tiers)], rows)
    winner = max(nearly_best(list(best.values())), key=lambda point: point.speed)
    method = next(method for method, point in best.items() if point is winner)
    print(f"Recommended: --method {method} --threshold {winner.threshold:g}")
