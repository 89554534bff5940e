"""Rows of JSON Lines, CSV and Parquet, each after its place in the file."""

import csv
import glob
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Row = dict[str, Any] | ValueError
"""A row by column name, or why it could not be read."""

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_LONGEST_CELL = 50_000_000


def column_key(name: str) -> str:
    """Column names match whatever their case and the spaces around them."""
    return name.strip().casefold()


def jsonl_rows(lines: Iterable[str], text_column: str) -> Iterator[tuple[str, Row]]:
    """A line that is a bare string is a row with only a text."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                value = json.loads(line.lstrip("\ufeff"))
                row = {text_column: value} if isinstance(value, str) else value
                yield (
                    f"line {number}",
                    row if isinstance(row, dict) else ValueError("expected one JSON object on each line"),
                )
            except (ValueError, RecursionError) as error:
                yield (
                    f"line {number}",
                    ValueError(f"not a line of JSON ({getattr(error, 'msg', 'too large or deep')})"),
                )


def _find_header(head: Sequence[str], text_column: str) -> tuple[int, str]:
    """The line that names the text column, and the delimiter with which it does. A title may come first."""
    found = [
        (len(cells) > 1, -number, len(cells), -_DELIMITERS.index(delimiter))
        for number, line in enumerate(head)
        for delimiter in _DELIMITERS
        for cells in csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True)
        if column_key(text_column) in map(column_key, cells)
    ]
    if not found:
        first = next((line.strip() for line in head if line.strip()), "")
        raise ValueError(
            f"no column is named {text_column!r}; name one with --text-column. The file starts {first[:120]!r}"
        )
    # Below a header of one column, a later line that happens to hold the name is data.
    _, number, _, delimiter = max(found) if max(found)[1] > -10 else max(found, key=lambda header: header[1:])
    return -number, _DELIMITERS[-delimiter]


def csv_rows(lines: Iterable[str], text_column: str) -> Iterator[tuple[str, Row]]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = iter(lines)
    head = list(islice(lines, _LINES_ABOVE_HEADER))
    if not any(map(str.strip, head)):
        return
    above, delimiter = _find_header(head, text_column)
    reader = csv.reader(chain(head[above:], lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    header = next(reader)
    if [column_key(name) for name in header].count(column_key(text_column)) > 1:
        raise ValueError(f"two columns are named {text_column!r}")
    while True:
        place = f"line {above + reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield (
                f"{place} to {above + reader.line_num}",
                ValueError(f"a quotation mark is not closed or not doubled ({error})"),
            )
            continue
        if any(map(str.strip, cells[len(header) :])):
            yield (
                place,
                ValueError(f"{len(cells)} cells under {len(header)} columns; quote text that holds {delimiter!r}"),
            )
        elif any(map(str.strip, cells)):
            yield place, dict(zip(header, cells))


def fetched(query: "DuckDBPyConnection") -> Iterator[Any]:
    """A query's rows, never all in memory."""
    return chain.from_iterable(iter(lambda: query.fetchmany(1000), []))


def parquet_rows(path: Path, columns: Sequence[str] = ()) -> Iterator[tuple[str, Row]]:
    """Every column, or those of the named that it has, among which must be the first."""
    import duckdb  # slow to import

    try:
        with duckdb.connect(config={"threads": 1}) as database:
            source, file = "read_parquet(?, hive_partitioning = false)", [glob.escape(str(path.resolve()))]
            present = [row[0] for row in database.execute(f"DESCRIBE SELECT * FROM {source}", file).fetchall()]
            names = [name for name in present if not columns or column_key(name) in map(column_key, columns)]
            if columns and column_key(columns[0]) not in map(column_key, names):
                raise ValueError(f"no column {columns[0]!r} among {', '.join(present)}; name one with --text-column")
            quoted = ", ".join('"' + name.replace('"', '""') + '"' for name in names)
            for number, values in enumerate(fetched(database.execute(f"SELECT {quoted} FROM {source}", file)), 1):
                yield f"row {number}", dict(zip(names, values))
    except duckdb.Error as error:
        raise ValueError(f"not a readable Parquet file ({str(error).splitlines()[0]})") from None
