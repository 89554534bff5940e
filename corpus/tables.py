"""Rows of JSON, JSON Lines and Parquet, each after its place in the file."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Row = dict[str, Any] | ValueError
"""A row by column name, or why it could not be read."""

LONGEST_ROW = 50_000_000

_CHUNK = 1 << 16
_NOT_LINES = re.compile(r"\s*(?:\[|\{[ \t]*[\r\n]|\{[^\r\n}]*[,\[{][ \t]*[\r\n]+[ \t])")
_SURELY_NOT_LINES = re.compile(r"\s*(?:\[\s*\{|[\[{][ \t]*[\r\n])")
_ITEM_START = re.compile(r"[^\s,]")


def column_key(name: str) -> str:
    """Column names match whatever their case and the spaces around them."""
    return name.strip().casefold()


def _row(value: object, text_column: str) -> Row:
    """A bare string is a row with only a text."""
    if isinstance(value, str):
        return {text_column: value}
    return value if isinstance(value, dict) else ValueError("expected a JSON object or string")


def _cause(error: Exception) -> str:
    return getattr(error, "msg", "too large or deep")


def _line_rows(lines: Iterable[str], text_column: str) -> Iterator[tuple[str, Row]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield f"line {number}", _row(json.loads(line.lstrip("\ufeff")), text_column)
            except (ValueError, RecursionError) as error:
                yield f"line {number}", ValueError(f"not a line of JSON ({_cause(error)})")


def json_rows(text: TextIO, opening: str, text_column: str, by_lines: bool) -> Iterator[tuple[str, Row]]:
    """JSON Lines, an array or indented objects, by how the text opens: each goes by the others' names."""
    if not (_SURELY_NOT_LINES if by_lines else _NOT_LINES).match(opening):
        yield from _line_rows(text, text_column)
        return
    number = 0
    try:
        for number, value in enumerate(_json_items(text), 1):
            yield f"item {number}", _row(value, text_column)
    except (ValueError, RecursionError) as error:
        yield f"from item {number + 1} on", ValueError(f"not JSON ({_cause(error)})")


def _json_items(text: TextIO) -> Iterator[object]:
    """The values in outermost arrays and outside any, never all in memory."""
    decode, held, place, in_array, has_more = json.JSONDecoder().raw_decode, "", 0, False, True
    while True:
        place = start.start() if (start := _ITEM_START.search(held, place)) else len(held)
        if start and start[0] == "[]"[in_array]:
            in_array, place = not in_array, place + 1
            continue
        try:
            value, end = decode(held, place)
            if end < len(held) or not has_more:  # a number may go on
                yield value
                place = end
                continue
        except json.JSONDecodeError:
            if not (has_more or start or in_array):
                return
            if not has_more or len(held) - place > LONGEST_ROW:
                raise
        more = text.read(max(_CHUNK, len(held) - place))
        held, place, has_more = held[place:] + more, 0, bool(more)


def fetched(query: "DuckDBPyConnection") -> Iterator[Any]:
    """A query's rows, never all in memory."""
    return chain.from_iterable(iter(lambda: query.fetchmany(1000), []))


@contextmanager
def _parquet(path: Path) -> Iterator[Callable[[str], "DuckDBPyConnection"]]:
    """A function that runs the start of a query on the file."""
    import duckdb  # slow to import

    from .database import cause_of, connected, literal

    source, file = "FROM read_parquet(?, hive_partitioning = false)", [literal(path)]
    try:
        with connected(threads=1) as database:
            yield lambda query: database.execute(f"{query} {source}", file)
    except duckdb.Error as error:
        raise ValueError(f"not a readable Parquet file ({cause_of(error)})") from None


def parquet_columns(path: Path) -> list[str]:
    with _parquet(path) as run:
        return [row[0] for row in run("DESCRIBE SELECT *").fetchall()]


def parquet_rows(path: Path, columns: Sequence[str] = ()) -> Iterator[tuple[str, Row]]:
    """Every column, or those of the named that it has, among which must be the first."""
    present = parquet_columns(path)
    names = [name for name in present if not columns or column_key(name) in map(column_key, columns)]
    if columns and column_key(columns[0]) not in map(column_key, names):
        raise ValueError(f"no column {columns[0]!r} among {', '.join(present)}; name one with --text-column")
    quoted = ", ".join('"' + name.replace('"', '""') + '"' for name in names)
    with _parquet(path) as run:
        for number, values in enumerate(fetched(run(f"SELECT {quoted}")), 1):
            yield f"row {number}", dict(zip(names, values))
