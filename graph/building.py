"""What `merge` does: makes a graph, changes a stored one, or exports it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..corpus.database import DEFAULT_MEMORY, scratch_database
from ..corpus.destination import Destination
from . import changes, files, schema
from .changes import Change
from .exports import export
from .formats import ExportFormat
from .merging import Merger
from .passages import Reading
from .staging import Staged
from .statements import Selection

Runs = Iterable[Iterable[Reading]]
Choices = Mapping[str, Any]
"""Fields of a `Selection`. A stored graph keeps the others as they were."""


class NothingReadError(ValueError):
    """An earlier output is not given up for a graph of no sentence."""


def build(
    runs: Runs,
    target: Destination,
    kind: ExportFormat,
    choices: Choices,
    memory: str = DEFAULT_MEMORY,
    may_be_empty: Callable[[], bool] = lambda: True,
) -> Change:
    """Every format is written from a stored graph. `may_be_empty` is asked once the runs are read."""
    with scratch_database(target.scratch, memory) as (database, folder):
        staged = Staged(runs, folder, searchable=kind == "duckdb")
        if not staged.sentences and not may_be_empty():
            raise NothingReadError
        staged.show(database)
        with files.drafted(folder) as draft:
            schema.attach(database, draft, read_only=False)
            schema.create(database)
            change = changes.add(database)
            schema.select(database, chosen := Selection(**choices))
            if kind != "duckdb":
                target.receive(export(Merger(database, folder, chosen), kind))
            database.execute("CHECKPOINT graph; DETACH graph")
        if kind == "duckdb":
            _put_in_place(folder, target)
        return change


def convert(
    graph: Path, target: Destination, kind: ExportFormat, choices: Choices, memory: str = DEFAULT_MEMORY
) -> None:
    """A copy in the stored format has nothing left of removed documents, even in its free blocks."""
    with scratch_database(target.scratch, memory) as (database, folder), files.reading(database, graph):
        chosen = replace(schema.selection(database), **choices)
        if kind != "duckdb":
            target.receive(export(Merger(database, folder, chosen), kind))
            return
        with files.drafted(folder) as draft:
            schema.attach(database, draft, read_only=False, alias="copied")
            database.execute("COPY FROM DATABASE graph TO copied")
            schema.select(database, chosen, alias="copied")
            database.execute("CHECKPOINT copied; DETACH copied")
        _put_in_place(folder, target)


def update(
    graph: Path,
    runs: Runs,
    choices: Choices,
    *,
    remove: Sequence[str] = (),
    source: str | None = None,
    beside: bool = False,
    memory: str = DEFAULT_MEMORY,
) -> Change:
    """All of it happens or none. `source` is that of the documents to remove, which go first."""
    files.require_graph(graph)
    with scratch_database(graph.resolve().parent, memory) as (database, folder):
        staged = Staged(runs, folder, searchable=True)
        staged.show(database)
        with files.writing(database, graph, folder):
            removed = changes.remove(database, remove, source) if remove else 0
            change = changes.add(database, beside) if staged.passages else Change()
            if choices:
                schema.select(database, replace(schema.selection(database), **choices))
        return change._replace(removed=removed)


def _put_in_place(folder: Path, target: Destination) -> None:
    with nullcontext() if target.is_stream else files.replacing(target.path):
        target.receive(folder / files.DRAFT)
