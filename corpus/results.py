"""Reads back the sentence results that `extract` and `extract-ray` write."""

import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..routers import SentenceResult
from .readers import format_of, opened
from .records import BadRecord
from .runs import FORMAT_VERSION
from .tables import Row, jsonl_rows, parquet_rows

_RESULT = TypeAdapter(SentenceResult)


def _rows(path: Path) -> Iterator[tuple[str, Row]]:
    if format_of(path) == "parquet":
        yield from parquet_rows(path)
        return
    with opened(path) as (_, content):
        yield from jsonl_rows(io.TextIOWrapper(content, "utf-8-sig"), "text")


def read_results(files: Sequence[Path], on_error: Callable[[BadRecord], None]) -> Iterator[SentenceResult]:
    """Lines saved from `/extract/stream` carry no version, and are read as the present one."""
    for path in files:
        try:
            for place, row in _rows(path):
                if isinstance(row, ValueError):
                    on_error(BadRecord(f"{path}, {place}", str(row)))
                elif row.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
                    raise ValueError(f"format version {row['format_version']!r} needs a newer hybrid-openie")
                elif "summary" not in row:
                    try:
                        yield _RESULT.validate_python(row)
                    except ValidationError as error:
                        cause = error.errors()[0]
                        field = ".".join(map(str, cause["loc"]))
                        on_error(
                            BadRecord(
                                f"{path}, {place}", f"not a result of `hybrid-openie extract` ({field}: {cause['msg']})"
                            )
                        )
        except (OSError, ValueError, EOFError, zlib.error) as error:
            on_error(BadRecord(str(path), "not UTF-8 text" if isinstance(error, UnicodeError) else str(error)))
