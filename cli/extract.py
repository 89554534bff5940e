"""`hybrid-openie extract` and `extract-ray`."""

import os
import re
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..corpus.destination import STDOUT, Destination, is_same_file
from ..corpus.readers import STDIN, Reader, checked_encoding, find_files
from ..corpus.records import Format, ReadOptions
from ..corpus.resume import ResumableOutput, is_unfinished
from ..corpus.runs import outcomes, units
from ..corpus.streams import StreamedOutput
from ..extractors.extraction import MAX_EXPANSION
from ..routers import DEFAULT_METHOD, Options
from ..routers.options import MAX_TOKENS
from .options import (
    LargeModelOption,
    MethodOption,
    MinConfidenceOption,
    OverwriteOption,
    ResolveOption,
    ShapeOption,
    SpacyModelOption,
    ThresholdOption,
)
from .screen import Screen
from .terminal import exiting_on_signals, progress_bar, warn

Lines = Annotated[bool, typer.Option("--lines", help="Each line, or each row of a table, is one sentence.")]
TextColumn = Annotated[str, typer.Option(help="The column or key that holds the text.")]
IdColumn = Annotated[str | None, typer.Option(help="The column or key that names each document.", show_default="id")]
TitleColumn = Annotated[str, typer.Option(help="The column or key that holds a document's title.")]

# Names that promise a format which results are not written in. Any other name gets JSON Lines.
_OTHER_SUFFIXES = {".graphml", ".nt", ".ttl", ".duckdb", ".sqlite", ".xlsx", ".xml", ".zip", ".bz2", ".xz", ".zst"}
_LONG_SENTENCE = re.compile(r"sentence has more than [\d,]+ tokens$")
_LONG_SENTENCE_REMEDY = "; if each line is a sentence, give --lines; or raise --max-tokens"


def extract(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders.", show_default="standard input")
    ] = None,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            help="A file: .jsonl, .csv, .tsv or .parquet; may end in .gz.",
            show_default="standard output",
        ),
    ] = STDOUT,
    lines: Lines = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with an output that was interrupted.")] = False,
    overwrite: OverwriteOption = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes.", show_default="one for each core")] = None,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    shape: ShapeOption = "triples",
    min_confidence: MinConfidenceOption = None,
    resolve: ResolveOption = True,
    format: Annotated[Format | None, typer.Option(help="The input's format.", show_default="by file name")] = None,
    text_column: TextColumn = "text",
    id_column: IdColumn = None,
    title_column: TitleColumn = "title",
    quoted: Annotated[
        bool | None, typer.Option(help="Whether a CSV's or TSV's cells are quoted.", show_default="by the file")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="For input with no byte-order mark.", show_default="a page's own, or UTF-8")
    ] = None,
    spacy_model: SpacyModelOption = None,
    large_model: LargeModelOption = None,
    max_tokens: Annotated[int, typer.Option(min=1, help="A longer sentence is an error.")] = MAX_TOKENS,
    max_expansion: Annotated[
        int, typer.Option(min=1, help="A coordination of more triples stays unsplit.")
    ] = MAX_EXPANSION,
) -> None:
    """Extract facts from text, Markdown, HTML, PDF, Word, JSON, CSV, TSV or Parquet.

    Exits with 1 if some records could not be read.
    """
    target = Destination(output)
    if target.suffix in _OTHER_SUFFIXES:
        raise ValueError(f"results cannot be {target.suffix}; write .jsonl, .csv or .parquet, and `merge` that")
    if resume and (target.is_stream or overwrite):
        raise ValueError("--resume needs a file for --output, and cannot go with --overwrite")
    if not paths and sys.stdin.isatty():
        raise ValueError("name a file or a folder, or pipe text in")
    options = Options(
        method, threshold, shape, min_confidence, spacy_model, max_tokens, max_expansion, resolve, large_model
    )
    reading = ReadOptions(format, lines, text_column, id_column, checked_encoding(encoding), title_column, quoted)
    files = _inputs(paths or [STDIN], target, any_suffix=format is not None)
    with exiting_on_signals():
        if not target.is_stream:
            sink = ResumableOutput(target, files, asdict(options) | asdict(reading), resume, overwrite)
        else:
            sink = Screen() if target.is_stdout and sys.stdout.isatty() else StreamedOutput(target)
        with closing(sink):
            errors = _run(files, reading, options, jobs, sink)
    if errors:
        warn(f"{errors} of the records could not be read; all the others were")
        raise typer.Exit(1)


def _run(
    files: list[Path],
    reading: ReadOptions,
    options: Options,
    jobs: int | None,
    sink: ResumableOutput | StreamedOutput | Screen,
) -> int:
    """Returns how many records were bad, in this run and in any that it goes on from."""
    done = sink.progress if isinstance(sink, ResumableOutput) else None
    reader, errors = Reader(files, reading), done.errors if done else 0
    work = islice(units(reader), done.units if done else 0, None)
    size = sum(file.stat().st_size for file in files if file.is_file())
    try:
        with progress_bar(not isinstance(sink, Screen)) as bar, closing(outcomes(work, options, jobs)) as results:
            task = bar.add_task("Extracting", total=size or None)
            for outcome in results:
                errors += len(outcome.errors)
                for message in (*outcome.notices, *outcome.errors):
                    warn(message + _LONG_SENTENCE_REMEDY if _LONG_SENTENCE.search(message) else message)
                sink.write(outcome)
                bar.update(task, completed=reader.bytes_read)
    except BrokenExecutor:
        remedy = "; go on with --resume" if done else ""
        raise ValueError(f"a process was killed, perhaps for want of memory{remedy}") from None
    sink.finish()
    return errors


def _inputs(paths: list[Path], target: Destination, any_suffix: bool) -> list[Path]:
    """Results within an input folder are not inputs, so they alone may be the output."""
    from ..corpus.results import holds_results  # slow to import

    def is_output(file: Path) -> bool:
        is_barely_begun = target.is_input(file) and (is_unfinished(file) or not file.stat().st_size)
        return is_barely_begun or is_same_file(file, 1) or holds_results(file)

    files = find_files(paths, warn, any_suffix, is_output)
    if any(map(target.is_input, files)):
        raise ValueError(f"{target.name} is both an input and the output")
    return [file for file in files if not is_same_file(file, 1)]


def extract_ray(
    sources: Annotated[list[str], typer.Argument(help="Parquet files or folders that every node can read.")],
    output: Annotated[str, typer.Option("--output", "-o", help="A new folder for Parquet files.")],
    address: Annotated[str | None, typer.Option(help="A running cluster.", show_default="start a local one")] = None,
    actors: Annotated[int | None, typer.Option(min=1, show_default="one for each core")] = None,
    lines: Lines = False,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    shape: ShapeOption = "triples",
    min_confidence: MinConfidenceOption = None,
    resolve: ResolveOption = True,
    text_column: TextColumn = "text",
    id_column: IdColumn = None,
    title_column: TitleColumn = "title",
    spacy_model: SpacyModelOption = None,
    large_model: LargeModelOption = None,
) -> None:
    """Extract on a Ray cluster, from Parquet to Parquet. Needs the `ray` extra."""
    options = Options(method, threshold, shape, min_confidence, spacy_model, resolve=resolve, large_model=large_model)
    reading = ReadOptions(lines=lines, text_column=text_column, id_column=id_column, title_column=title_column)
    if address is None:  # Ray reads these as it is imported: keep a local cluster on loopback, and silent
        os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
    try:
        from ..corpus.cluster import connect, extract_on_ray
    except ImportError:
        raise ValueError("this command needs Ray: install hybrid-openie with its `ray` extra") from None
    with connect(address):
        failed = extract_on_ray(sources, output, reading, options, actors)
    if failed:
        warn(f"{failed} sentences could not be read; the `error` column of their rows says why")
        raise typer.Exit(1)
