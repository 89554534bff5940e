"""`hybrid-openie tune`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import GoldShape
from .terminal import print_table, progress_bar


def tune(
    gold_files: Annotated[list[Path], typer.Argument(metavar="GOLD...", help="In CaRB's or BenchIE's format.")],
    shape: GoldShape = None,
    repeats: Annotated[int, typer.Option(min=1, help="Timings at each threshold; the quickest counts.")] = 1,
    plot: Annotated[Path | None, typer.Option(help="Plot F1 and speed against the threshold to this image.")] = None,
) -> None:
    """Sweep each hybrid's threshold, and recommend the one that parses least at no real loss of F1."""
    from ..evaluation.files import read_gold
    from ..evaluation.sweeps import SWEPT, recommend, sweeps, thresholds

    golds = [read_gold(path) for path in gold_files]
    if plot:
        from ..evaluation import plots  # first, so that a missing library does not waste the sweep

    with progress_bar() as bar:
        task = bar.add_task("Sweeping", total=sum(len(thresholds(method)) for method in SWEPT))
        curves = dict(sweeps(golds, shape, repeats, lambda: bar.advance(task)))
    best = {method: recommend(points) for method, points in curves.items() if method != "auto"}
    rows = (
        [m, f"{p.threshold:g}", *(f"{f1:.3f}" for f1 in p.f1), f"{p.speed:,.0f}", f"{p.parsed:.0%}"]
        for m, p in best.items()
    )
    print_table(
        ["Method", "Threshold", *(f"F1 on file {n}" for n in range(1, len(golds) + 1)), "Sentences/s", "Parsed"], rows
    )
    winner = recommend(list(best.values()), cost=lambda point: -point.speed)
    method = next(method for method, point in best.items() if point is winner)
    print(f"Recommended: --method {method} --threshold {winner.threshold:g}")
    if plot:
        plots.sweep(curves, plot)  # pyright: ignore[reportPossiblyUnboundVariable, reportArgumentType]
