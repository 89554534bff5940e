"""DuckDB, kept off the network and from reading anything into a file's name."""

import glob
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from .columns import TypeSystem

DEFAULT_MEMORY = "1GB"

_SQL = TypeSystem(
    {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"},
    lambda item: f"{item}[]",
    lambda members: "STRUCT(" + ", ".join(f'"{name}" {kind}' for name, kind in members.items()) + ")",
)


def connected(**settings: Any) -> duckdb.DuckDBPyConnection:
    """To a database in memory. All that we use is built in, so no extension is ever fetched or loaded."""
    config = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, **settings}
    database = duckdb.connect(config=config)
    database.execute("SET enable_progress_bar = false")
    return database


def cause_of(error: duckdb.Error) -> str:
    """Without the query that DuckDB quotes after it."""
    return str(error).partition("\n")[0]


def literal(path: Path) -> str:
    """A file to read. DuckDB expands patterns, and a leading `~` or `md:`."""
    return glob.escape(str(path.absolute()))


@contextmanager
def nameable(folder: Path) -> Iterator[Path]:
    """A link stands in for a folder whose name DuckDB cannot be given: it has no escape for a backslash."""
    if all(part.isprintable() and "\\" not in part for part in folder.parts[1:]):
        yield folder
        return
    with tempfile.TemporaryDirectory() as elsewhere:
        (link := Path(elsewhere, "scratch")).symlink_to(folder)
        yield link


@contextmanager
def scratch_database(
    within: Path | None, memory: str = DEFAULT_MEMORY
) -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    """A database, and a temporary folder for its files and for what does not fit in `memory`."""
    with (
        tempfile.TemporaryDirectory(prefix=".scratch-", dir=within) as name,
        nameable(Path(name).absolute()) as folder,
        connected(temp_directory=str(folder / "spilled"), preserve_insertion_order=False) as database,
    ):
        try:
            database.execute("SET memory_limit = ?", [memory])
        except duckdb.Error:
            raise ValueError(f"{memory!r} is not an amount of memory such as 500MB or 4GB") from None
        try:
            yield database, folder
        except duckdb.Error as error:
            cause = cause_of(error)
            # A full disk is reported as a want of memory too.
            if isinstance(error, duckdb.OutOfMemoryException) and "offload" not in cause:
                raise MemoryError(f"DuckDB needs more than {memory} of memory") from None
            raise OSError(f"DuckDB failed in {Path(name).parent}: {cause}") from None


def read_lines(
    database: duckdb.DuckDBPyConnection, lines: Path, columns: dict[str, str], longest: int
) -> duckdb.DuckDBPyRelation:
    """JSON Lines, the longest of which has so many bytes."""
    return database.read_json(
        literal(lines),
        columns=columns,
        format="newline_delimited",
        maximum_object_size=max(2 * longest, 2**22),
        hive_partitioning=False,
    )


def lines_to_parquet(
    database: duckdb.DuckDBPyConnection, lines: Path, annotated: Mapping[str, Any], target: Path
) -> None:
    """Both files are in the database's folder. The rows keep their order."""
    with lines.open("rb") as file:
        longest = max(map(len, file), default=0)
    database.execute("SET preserve_insertion_order = true; SET threads = 1")
    read_lines(database, lines, _SQL.columns(annotated), longest).write_parquet(str(target), row_group_size=20_000)
