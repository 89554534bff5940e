"""Reads back the sentence results that `extract`, `extract-ray` and `/extract/stream` write."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from ..routers import SentenceResult
from .readers import STDIN, on_disk, opened
from .readers.files import READ_ERRORS
from .records import BadRecord
from .result_tables import csv_results
from .resume import UNFINISHED_LINE, is_unfinished
from .runs import FORMAT_VERSION
from .tables import parquet_rows

Rows = Iterator[tuple[str, dict[str, Any] | ValueError]]


@dataclass
class FiledResult(SentenceResult):
    """`source` is the file that the document was read from. A document's first sentence has its `title`."""

    source: str | None = None
    title: str | None = None


_RESULT = TypeAdapter(FiledResult)
_CSV_HEADER = re.compile(b'"?format_version"?([,;\t])')
_OPENING = re.compile(b'^PAR1|format_version|"document"')
_PART = re.compile(r"_\d{6}(?:-\d+)?\.parquet$")
_UNREADABLE = (*READ_ERRORS, csv.Error)


class UnfinishedError(Exception):
    """Results whose run was interrupted, or is still going."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{'standard input' if path == STDIN else path} is from a run that did not finish")


def _json_rows(lines: Iterable[bytes]) -> Rows:
    for number, line in enumerate(lines, 1):
        if line == UNFINISHED_LINE:
            yield f"line {number}", {"problem": "unfinished"}  # as a stream from the service ends
        elif line.strip():
            try:
                row = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
            except orjson.JSONDecodeError as error:
                row = ValueError(f"not a line of JSON ({error.msg})")
            yield f"line {number}", row if isinstance(row, dict | ValueError) else ValueError("not a JSON object")


def _rows(path: Path) -> Rows:
    """The content tells the format, since release 0.1.0 wrote JSON Lines under any name."""
    with opened(path) as (_, content):
        opening = content.peek(32).removeprefix(codecs.BOM_UTF8)
        if opening.startswith(b"PAR1"):
            with on_disk(path, content) as plain:
                yield from parquet_rows(plain)
        elif header := _CSV_HEADER.match(opening):
            yield from csv_results(io.TextIOWrapper(content, "utf-8-sig", newline=""), header[1].decode())
        else:
            yield from _json_rows(content)


def _result(row: dict[str, Any] | ValueError) -> SentenceResult | ValueError:
    if isinstance(row, ValueError):
        return row
    if not isinstance(row.get("document"), str | int | None):  # Ray keeps the id column's type, such as a date
        row["document"] = str(row["document"])
    try:
        return _RESULT.validate_python(row)
    except ValidationError as error:
        cause = error.errors()[0]
        field = ".".join(map(str, cause["loc"]))
        return ValueError(f"not a result of `hybrid-openie extract` ({field}: {cause['msg']})")


def _read(path: Path, unfinished: bool) -> Generator[SentenceResult | BadRecord, None, None]:
    for place, row in _rows(path):
        fields = row if isinstance(row, dict) else {}
        # Lines saved from `/extract/stream` carry no version, and are read as the present one.
        if fields.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
            raise ValueError(f"format version {fields['format_version']!r} needs a newer hybrid-openie")
        if fields.keys() == {"problem"} and not unfinished:
            raise UnfinishedError(path)
        if fields.keys() not in ({"problem"}, {"summary"}):
            result = _result(row)
            yield BadRecord(f"{path}, {place}", str(result)) if isinstance(result, ValueError) else result


def refuse_unfinished(files: Sequence[Path]) -> None:
    """Those that show it before they are read."""
    if path := next(filter(is_unfinished, files), None):
        raise UnfinishedError(path)


def read_results(
    files: Sequence[Path], on_error: Callable[[BadRecord], None], unfinished: bool = False
) -> Iterator[SentenceResult]:
    """Raises `UnfinishedError` for the results of an interrupted run, unless `unfinished` asks for them."""
    if not unfinished:
        refuse_unfinished(files)
    for path in files:
        try:
            for result in _read(path, unfinished):
                if isinstance(result, BadRecord):
                    on_error(result)
                else:
                    yield result
        except _UNREADABLE as error:
            on_error(BadRecord(str(path), "not UTF-8 text" if isinstance(error, UnicodeError) else str(error)))


def runs(files: Iterable[Path]) -> list[list[Path]]:
    """The files that each run wrote: one, or the numbered parts in a folder from Ray."""
    grouped = groupby(files, lambda path: path.parent if _PART.search(path.name) else path)
    return [list(parts) for _, parts in grouped]


def holds_results(path: Path) -> bool:
    """Whether a regular file starts with a result."""
    with suppress(*_UNREADABLE), opened(path) as (_, content), closing(_read(path, unfinished=True)) as results:
        return bool(_OPENING.search(content.read(32))) and isinstance(next(results, None), SentenceResult)
    return False
