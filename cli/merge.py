"""`hybrid-openie merge`."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.destination import Destination
from ..corpus.readers import find_files
from ..corpus.records import BadRecord
from ..graph.formats import SUFFIXES, ExportFormat
from .options import OverwriteOption
from .terminal import exiting_on_signals, warn

_OUTPUT_HELP = f"A file: {' '.join(SUFFIXES)}; may end in .gz. For neo4j, a folder. - is standard output."


def merge(
    paths: Annotated[list[Path], typer.Argument(help="What `extract` or `extract-ray` wrote; - is standard input.")],
    output: Annotated[Path, typer.Option("--output", "-o", help=_OUTPUT_HELP)],
    format: Annotated[ExportFormat | None, typer.Option(show_default="by the output's name")] = None,
    unasserted: Annotated[bool, typer.Option("--unasserted", help="Keep what the text does not itself claim.")] = False,
    pronouns: Annotated[
        bool, typer.Option("--pronouns", help="Keep facts with a bare pronoun for an argument.")
    ] = False,
    min_confidence: Annotated[float, typer.Option(min=0, max=1, help="Leave out extractions below this.")] = 0,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Take the results of an interrupted run.")] = False,
    memory: Annotated[str, typer.Option(help="What DuckDB may use; the rest goes to disk beside the output.")] = "1GB",
    overwrite: OverwriteOption = False,
) -> None:
    """Merge extractions into a knowledge graph: one fact for each normal form, with a probability and sources.

    Exits with 1 if some records could not be read.
    """
    from ..corpus.results import UnfinishedError, read_results
    from ..graph.exports import export
    from ..graph.merge import merged

    target, files = Destination(output, is_folder=format == "neo4j"), find_files(paths, warn)
    kind = format or _format_of(target)
    if any(map(target.is_input, files)):
        raise ValueError(f"{output} is both an input and the output")
    if target.exists and not overwrite:
        raise ValueError(f"{output} exists; replace it by --overwrite")
    errors = 0

    def report(record: BadRecord) -> None:
        nonlocal errors
        errors += 1
        warn(record)

    results = read_results(files, report, unfinished)
    try:
        with (
            exiting_on_signals(),
            merged(
                results,
                unasserted=unasserted,
                pronouns=pronouns,
                min_confidence=min_confidence,
                memory=memory,
                scratch=target.scratch,
            ) as graph,
        ):
            if not graph.sentences and (errors or target.exists):
                raise ValueError(f"no result could be read, so {output} was not written")
            export(graph, target, kind)
    except UnfinishedError as error:
        raise ValueError(f"{error}; finish that run, or merge what there is by --unfinished") from None
    except MemoryError:
        raise ValueError(f"{memory} is too little to merge in; raise --memory") from None
    if errors:
        raise typer.Exit(1)


def _format_of(target: Destination) -> ExportFormat:
    if target.suffix not in SUFFIXES and not target.is_stream:
        raise ValueError(
            f"cannot tell the format of {target.name}; give --format, or end its name in one of {' '.join(SUFFIXES)}"
        )
    return SUFFIXES.get(target.suffix, "jsonl")
