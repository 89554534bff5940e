"""`hybrid-openie merge`."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..corpus.destination import Destination
from ..corpus.readers import find_files
from ..corpus.records import BadRecord
from ..graph.formats import SUFFIXES, ExportFormat
from .options import OverwriteOption
from .terminal import exiting_on_signals, warn

if TYPE_CHECKING:
    from ..graph.building import Choices
    from ..graph.changes import Change
    from ..graph.passages import Reading

_INPUT_HELP = "What `extract` or `extract-ray` wrote, or a stored graph; - is standard input."
_OUTPUT_HELP = f"A file: {' '.join(SUFFIXES)}; may end in .gz. For neo4j, a folder. - is standard output."
_SOURCE_HELP = "Take the documents, and those to remove, to be from this file, whatever the results say."
_AS_STORED = "no, or as in the stored graph"


class _Inputs:
    """Each run's passages."""

    def __init__(self, paths: list[Path], source: str | None, unfinished: bool) -> None:
        self.files, self.errors = find_files(paths, warn) if paths else [], 0
        self._source, self._unfinished = source, unfinished

    def __iter__(self) -> Iterator[Iterator["Reading"]]:
        from ..corpus.results import read_results, refuse_unfinished, runs
        from ..graph.passages import readings

        if not self._unfinished:
            refuse_unfinished(self.files)
        every = runs(self.files)
        for parts in every:
            # Where the results do not say where a document is from, only their own names keep two with one id apart.
            name = "" if len(every) == 1 else str(parts[0] if len(parts) == 1 else parts[0].parent)
            yield readings(read_results(parts, self._report, self._unfinished), self._source, name)

    def _report(self, record: BadRecord) -> None:
        self.errors += 1
        warn(record)


def merge(
    paths: Annotated[list[Path] | None, typer.Argument(help=_INPUT_HELP, show_default=False)] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=_OUTPUT_HELP)] = None,
    into: Annotated[Path | None, typer.Option(help="A stored graph to change. A new version replaces the old.")] = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="ID", help="A document to take out; repeatable.")] = None,
    source: Annotated[str | None, typer.Option(metavar="FILE", help=_SOURCE_HELP)] = None,
    beside: Annotated[bool, typer.Option("--beside", help="Add documents whose ids another source has too.")] = False,
    format: Annotated[ExportFormat | None, typer.Option(show_default="by the output's name")] = None,
    unasserted: Annotated[
        bool | None, typer.Option(help="Keep what the text does not itself claim.", show_default=_AS_STORED)
    ] = None,
    pronouns: Annotated[
        bool | None, typer.Option(help="Keep facts with an unresolved pronoun.", show_default=_AS_STORED)
    ] = None,
    min_confidence: Annotated[
        float | None, typer.Option(min=0, max=1, help="Leave out extractions below this.")
    ] = None,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Take the results of an interrupted run.")] = False,
    memory: Annotated[str, typer.Option(help="What DuckDB may use; the rest goes to disk beside the output.")] = "1GB",
    overwrite: OverwriteOption = False,
) -> None:
    """Merge extractions into a knowledge graph, change a stored one, or export it.

    Exits with 1 if some records could not be read.
    """
    given = {"unasserted": unasserted, "pronouns": pronouns, "min_confidence": min_confidence}
    choices = {name: value for name, value in given.items() if value is not None}
    inputs = _Inputs(paths or [], source, unfinished)
    with exiting_on_signals(), _with_remedies(memory):
        if into and not (output or format):
            _change(inputs, into, choices, remove or [], source, beside, memory)
        elif output and not (into or remove):
            _write(inputs, Destination(output, format == "neo4j"), format, choices, memory, overwrite)
        else:
            raise ValueError("give either --output, to write a graph, or --into, to add or --remove documents")
    if inputs.errors:
        raise typer.Exit(1)


def _write(
    inputs: _Inputs, target: Destination, format: ExportFormat | None, choices: "Choices", memory: str, overwrite: bool
) -> None:
    from ..graph.building import NothingReadError, build, convert
    from ..graph.files import is_stored_graph

    kind = format or _format_of(target)
    if not inputs.files:
        raise ValueError("name the results to merge, or a stored graph to export")
    if any(map(target.is_input, inputs.files)):
        raise ValueError(f"{target.name} is both an input and the output")
    if target.exists and not overwrite:
        adding = "add to it by --into, or " if is_stored_graph(target.path) else ""
        raise ValueError(f"{target.name} exists; {adding}replace it by --overwrite")
    if len(inputs.files) == 1 and is_stored_graph(inputs.files[0]):
        convert(inputs.files[0], target, kind, choices, memory)
        return
    _refuse_graphs(inputs)
    try:
        change = build(inputs, target, kind, choices, memory, may_be_empty=lambda: not (inputs.errors or target.exists))
    except NothingReadError:
        raise ValueError(f"no result could be read, so {target.name} was not written") from None
    if kind == "duckdb" or change.replaced:
        _tell(change)


def _change(
    inputs: _Inputs, graph: Path, choices: "Choices", remove: list[str], source: str | None, beside: bool, memory: str
) -> None:
    from ..graph.building import update

    if not (inputs.files or remove or choices):
        raise ValueError("name the results to add, or give --remove")
    _refuse_graphs(inputs)
    _tell(update(graph, inputs, choices, remove=remove, source=source, beside=beside, memory=memory))


def _refuse_graphs(inputs: _Inputs) -> None:
    from ..graph.files import is_stored_graph

    if graph := next(filter(is_stored_graph, inputs.files), None):
        raise ValueError(f"{graph} is a stored graph, which is exported by itself; add results to it by --into")


def _tell(change: "Change") -> None:
    warn(f"documents: {change.added} added, {change.replaced} replaced, {change.removed} removed")


@contextmanager
def _with_remedies(memory: str) -> Iterator[None]:
    from ..corpus.results import UnfinishedError
    from ..graph.changes import ClashError

    try:
        yield
    except UnfinishedError as error:
        raise ValueError(f"{error}; finish that run, or merge what there is by --unfinished") from None
    except MemoryError:
        raise ValueError(f"{memory} is too little to merge in; raise --memory") from None
    except ClashError as clash:
        raise ValueError(
            f"{clash}, so nothing was changed. If they are new versions, give --source "
            f"{shlex.quote(clash.earlier_source)}; if they are other documents, give --beside"
        ) from None


def _format_of(target: Destination) -> ExportFormat:
    if target.suffix not in SUFFIXES and not target.is_stream:
        raise ValueError(
            f"cannot tell the format of {target.name}; give --format, or end its name in one of {' '.join(SUFFIXES)}"
        )
    return SUFFIXES.get(target.suffix, "jsonl")
