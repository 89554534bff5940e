"""`hybrid-openie bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..routers import METHODS
from .terminal import print_table, warn

if TYPE_CHECKING:
    from ..evaluation.load import Report


def bench(
    url: Annotated[str, typer.Argument(help="A running service, such as http://127.0.0.1:8000.")],
    method: Annotated[list[str] | None, typer.Option(help="May be repeated.", show_default="each in turn")] = None,
    sentences: Annotated[Path | None, typer.Option(help="One to a line.", show_default="a small sample")] = None,
    batch: Annotated[int, typer.Option(min=1, help="Sentences in a request.")] = 100,
    seconds: Annotated[float, typer.Option(min=0.1, help="For each method.")] = 5,
    rate: Annotated[float | None, typer.Option(min=0.01, help="Requests a second.", show_default="closed loop")] = None,
    connections: Annotated[int | None, typer.Option(min=1, show_default="4, or 128 with --rate")] = None,
    api_key: Annotated[str | None, typer.Option(envvar="OPENIE_API_KEY")] = None,
) -> None:
    """Load a running service, and check what came back against its own counters.

    Exits with 1 if they differ, as they will if others use the service meanwhile, or if nothing was answered.
    """
    from ..evaluation.load import SAMPLE, Load

    if unknown := set(method or ()) - set(METHODS):
        raise ValueError(f"unknown method {unknown.pop()!r}; use one of {', '.join(METHODS)}")
    load = Load(
        url, _read_sentences(sentences or SAMPLE), batch, connections or (128 if rate else 4), seconds, rate, api_key
    )
    reports = {name: load.run(name) for name in method or METHODS}
    rows = [[name, *_cells(report)] for name, report in reports.items()]
    print_table(["Method", "Sentences/s", "p50 ms", "p99 ms", "Routes", "Failures", "Counters"], rows)
    if rate:
        _warn_if_behind(reports, rate, seconds)
    if any(report.routes != report.counted or not report.latencies for report in reports.values()):
        raise typer.Exit(1)


def _warn_if_behind(reports: "dict[str, Report]", rate: float, seconds: float) -> None:
    for name, report in reports.items():
        sent = len(report.latencies) + report.failures.total()
        if sent < 0.9 * rate * seconds:
            warn(f"{name}: only {sent / seconds:.0f} requests a second could be sent; raise --connections")


def _read_sentences(path: Path) -> list[str]:
    lines = [line for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    if not lines:
        raise ValueError(f"{path} is empty")
    return lines


def _cells(report: "Report") -> list[str]:
    from ..evaluation.load import percentile

    return [
        f"{report.rate:,.0f}",
        *(f"{1000 * percentile(report.latencies, share):.1f}" for share in (0.5, 0.99)),
        ", ".join(f"{route} {count / report.routes.total():.0%}" for route, count in report.routes.most_common()),
        ", ".join(f"{count} × {status}" for status, count in report.failures.most_common()) or "none",
        "agree" if report.routes == report.counted else f"{report.counted.total()}, not {report.routes.total()}",
    ]
