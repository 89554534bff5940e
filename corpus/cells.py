"""Values as the cells of a CSV file, and back. Users' text stays text in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

import orjson

from .columns import value_type

# A formula that already has apostrophes gets one more, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def as_text(value: object) -> str:
    """Whatever is not text is JSON."""
    return value if isinstance(value, str) else "" if value is None else orjson.dumps(value).decode()


def guarded(value: object) -> str:
    text = as_text(value)
    return "'" + text if _FORMULA.match(text) else text


def value_of(cell: str, annotation: Any) -> Any:
    """Undoes `guarded`. A spreadsheet saves true as TRUE."""
    if not cell and type(None) in get_args(annotation):
        return None
    text, kind = cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell, value_type(annotation)
    return text if kind is str else orjson.loads(text.lower() if kind is bool else text)


def write_table(path: Path, header: Iterable[str], rows: Iterable[Iterable[str]], delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(header)
        writer.writerows(rows)
