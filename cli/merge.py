"""`hybrid-openie merge`."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.readers import find_files
from ..corpus.records import BadRecord
from ..graph.formats import SUFFIXES, ExportFormat
from .options import OverwriteOption
from .terminal import warn


def merge(
    paths: Annotated[list[Path], typer.Argument(help="What `extract` or `extract-ray` wrote; - is standard input.")],
    output: Annotated[Path, typer.Option("--output", "-o", help=f"A file: {' '.join(SUFFIXES)}. For neo4j, a folder.")],
    format: Annotated[ExportFormat | None, typer.Option(show_default="by the output's name")] = None,
    unasserted: Annotated[bool, typer.Option("--unasserted", help="Keep what the text does not itself claim.")] = False,
    pronouns: Annotated[
        bool, typer.Option("--pronouns", help="Keep facts with a bare pronoun for an argument.")
    ] = False,
    min_confidence: Annotated[float, typer.Option(min=0, max=1, help="Leave out extractions below this.")] = 0,
    memory: Annotated[str, typer.Option(help="What DuckDB may use; the rest goes to disk beside the output.")] = "1GB",
    overwrite: OverwriteOption = False,
) -> None:
    """Merge extractions into a knowledge graph: one fact for each normal form, with a probability and sources.

    Exits with 1 if some records could not be read.
    """
    from ..corpus.results import read_results
    from ..graph.exports import export
    from ..graph.merge import merged

    kind = format or SUFFIXES.get(output.suffix.lower())
    if kind is None:
        raise ValueError(
            f"cannot tell the format from the name {output}; give --format, or end it in one of {' '.join(SUFFIXES)}"
        )
    if output.exists() and not overwrite:
        raise ValueError(f"{output} exists; replace it by --overwrite")
    if not output.parent.is_dir():
        raise ValueError(f"the folder {output.parent} does not exist")
    files, errors = find_files(paths, lambda _: None), 0
    if output.exists() and any(file.exists() and file.samefile(output) for file in files):
        raise ValueError(f"{output} is both an input and the output")

    def report(record: BadRecord) -> None:
        nonlocal errors
        errors += 1
        warn(record)

    results = read_results(files, report)
    with merged(
        results,
        unasserted=unasserted,
        pronouns=pronouns,
        min_confidence=min_confidence,
        memory=memory,
        scratch=output.parent,
    ) as graph:
        export(graph, output, kind)
    if errors:
        raise typer.Exit(1)
