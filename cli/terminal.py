"""What people see: tables, progress bars and reports of bad records; and how they stop a command."""

import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def printable(text: str) -> str:
    """Without the control characters with which a text could take over a terminal."""
    return "".join(character if character.isprintable() else "\ufffd" for character in text)


def warn(message: object) -> None:
    print(printable(str(message)), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def progress_bar(wanted: bool = True) -> "Progress":
    """On standard error, and only where that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    return Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (wanted and sys.stderr.isatty()),
    )


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """Ctrl-C, `kill` and a closed terminal unwind the command, so that it removes its temporary files."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        if not received:  # a second one must not cut the removal short
            received.append(number)
            raise SystemExit(128 + number)

    heeded = [
        number
        for number in signal.Signals
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN
    ]
    earlier = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        if received:  # DuckDB puts an error of its own in place of the handler's
            raise SystemExit(128 + received[0])
