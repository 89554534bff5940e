"""Results as tables: Parquet has a row for each sentence, and CSV one for each extraction."""

import csv
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import orjson

from ..routers import Extraction, FailedSentence
from .cells import guarded, value_of, write_table
from .columns import annotations
from .destination import Destination

RESULT_COLUMNS = {
    "format_version": int,
    "source": str | None,
    "title": str | None,
    **annotations(FailedSentence),
    "error": str | None,
}
DELIMITERS = {".csv": ",", ".tsv": "\t"}
TABLE_SUFFIXES = {".parquet", *DELIMITERS}

_OF_SENTENCE = {name: kind for name, kind in RESULT_COLUMNS.items() if name != "extractions"}
_OF_EXTRACTION = annotations(Extraction)
_LONGEST_CELL = 2**31 - 1


def _results(lines: Path) -> Iterator[dict[str, Any]]:
    with lines.open("rb") as file:
        yield from map(orjson.loads, file)


def _csv_rows(lines: Path) -> Iterator[list[str]]:
    """A sentence in which nothing was found keeps a row."""
    for result in _results(lines):
        sentence = [guarded(result.get(name)) for name in _OF_SENTENCE]
        for extraction in result["extractions"] or [{}]:
            yield sentence + [guarded(extraction.get(name)) for name in _OF_EXTRACTION]


def write_as_table(lines: Path, destination: Destination) -> None:
    """From a whole file of JSON Lines."""
    from .database import lines_to_parquet, scratch_database  # slow to import

    with scratch_database(destination.scratch) as (database, folder):
        draft = folder / "table"
        if destination.suffix in DELIMITERS:
            write_table(draft, [*_OF_SENTENCE, *_OF_EXTRACTION], _csv_rows(lines), DELIMITERS[destination.suffix])
        else:
            are_numbered = {type(result["document"]) for result in _results(lines)} == {int}
            (link := folder / "lines.jsonl").symlink_to(lines)
            lines_to_parquet(database, link, RESULT_COLUMNS | {"document": int if are_numbered else str}, draft)
        destination.receive(draft)


def _values(row: dict[str, str], columns: dict[str, Any]) -> dict[str, Any]:
    return {name: value_of(row[name], kind) for name, kind in columns.items() if name in row}


def csv_results(lines: Iterable[str], delimiter: str) -> Iterator[tuple[str, dict[str, Any] | ValueError]]:
    """Each sentence's rows as one result, after their place in the file."""
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.DictReader(lines, delimiter=delimiter, restval="")
    for _, sentence in groupby(reader, lambda row: [row.get(name) for name in _OF_SENTENCE]):
        place, rows = f"line {reader.line_num}", list(sentence)
        try:
            found = [_values(row, _OF_EXTRACTION) for row in rows if any(map(row.get, _OF_EXTRACTION))]
            yield place, {**_values(rows[0], _OF_SENTENCE), "extractions": found}
        except orjson.JSONDecodeError:
            yield place, ValueError("a cell is not the number or the JSON that its column holds")
