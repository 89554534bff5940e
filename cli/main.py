"""The command and its subcommands. Each imports what it needs only when it runs, so that all start quickly."""

import functools
import os
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

import typer

from .ask import about, search
from .bench import bench
from .evaluate import evaluate
from .extract import extract, extract_ray
from .merge import merge
from .serve import serve, worker
from .tune import tune

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(version("hybrid-openie"))
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """English text to (subject, relation, object) facts."""


def _with_plain_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Bad input ends a command with one line and status 2, not with a traceback."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except BrokenPipeError:  # whatever reads the output, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (ValueError, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
            raise typer.Exit(2) from None

    return run


for _command in (extract, merge, search, about, serve, worker, evaluate, tune, bench, extract_ray):
    app.command()(_with_plain_errors(_command))
