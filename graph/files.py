"""A stored graph's file, shared between readers and writers.

A reader holds a shared lock on the file. A writer that finds it free changes it in place, in one transaction. If not,
it changes a copy and puts that in its place, so that no reader ever holds a change up.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from ..corpus.database import cause_of, nameable
from . import schema

DRAFT = "graph.duckdb"
READER_PATIENCE = 5.0
"""The seconds for which a reader waits for a change to end."""


class BusyError(OSError):
    """Another process is changing the graph. Try again."""


def is_stored_graph(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(12)[8:] == b"DUCK"
    return False


def require_graph(path: Path) -> None:
    if not path.exists():
        raise FileNotFoundError(f"{path} does not exist; make it with `hybrid-openie merge RESULTS --output {path}`")
    if path.is_file():
        path.open("rb").close()  # to name a want of permission
    if not is_stored_graph(path):
        raise ValueError(f"{path} is not a stored graph; make one with `hybrid-openie merge --output NAME.duckdb`")


@contextmanager
def _locked(path: Path, exclusive: bool, wait: bool) -> Iterator[bool]:
    """Gives whether the lock was had. Windows needs none: there DuckDB's own belongs to a handle, not to a process."""
    if sys.platform == "win32":
        yield True
        return
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | (0 if wait else fcntl.LOCK_NB))
            is_had = os.path.samestat(os.fstat(descriptor), path.stat())  # it may have been replaced meanwhile
        except BlockingIOError:
            is_had = False
        yield is_had
    finally:
        os.close(descriptor)


def _log_of(path: Path) -> Path:
    """Where DuckDB keeps a transaction until it is in the file itself."""
    return path.with_name(path.name + ".wal")


def _can_log(path: Path) -> bool:
    """DuckDB follows links, and then takes a question mark for the start of a URL's query."""
    return "?" not in str(path)


@contextmanager
def _attached(database: duckdb.DuckDBPyConnection, path: Path, name: Path, read_only: bool) -> Iterator[None]:
    if not path.name.isprintable():
        raise ValueError(f"DuckDB cannot open a file named {path.name!a}; rename it")
    with nameable(path.parent) as folder:
        try:
            schema.attach(database, folder / path.name, read_only)
        except duckdb.Error as error:
            cause = cause_of(error)
            if "lock" in cause.replace("block", ""):
                raise BusyError(f"{name} is open in another program; close it there, and try again") from None
            raise OSError(f"cannot open {name}: {cause}") from None
        try:
            schema.check(database, name)
            yield
        finally:
            with suppress(duckdb.Error):  # what failed before is the cause, and what was committed is in the log
                database.execute("DETACH graph")


@contextmanager
def reading(database: duckdb.DuckDBPyConnection, name: Path) -> Iterator[os.stat_result]:
    """Attaches the graph, which stays as it is. Gives its file's identity."""
    require_graph(name)
    path, deadline = name.resolve(), time.monotonic() + READER_PATIENCE
    while time.monotonic() < deadline:
        identity = path.stat()
        with _locked(path, exclusive=False, wait=False) as is_had:
            if is_had:
                with _attached(database, path, name, read_only=True):
                    if os.path.samestat(identity, path.stat()):
                        yield identity
                        return
        time.sleep(0.05)
    raise BusyError(f"{name} is being changed; try again when that is done")


@contextmanager
def drafted(scratch: Path) -> Iterator[Path]:
    """Where to write a graph that is to end up as `scratch / DRAFT`."""
    if _can_log(scratch.resolve()):
        yield scratch / DRAFT
        return
    with tempfile.TemporaryDirectory() as elsewhere:
        yield Path(elsewhere, DRAFT)
        shutil.move(Path(elsewhere, DRAFT), scratch / DRAFT)


@contextmanager
def _transaction(database: duckdb.DuckDBPyConnection) -> Iterator[None]:
    database.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            database.rollback()
        raise
    database.commit()


@contextmanager
def writing(database: duckdb.DuckDBPyConnection, name: Path, scratch: Path) -> Iterator[None]:
    """Attaches the graph for one transaction. `scratch` is a folder beside it."""
    from ..corpus.destination import replace  # slow to import

    path = name.resolve()
    with _locked(path.parent, exclusive=True, wait=True), _locked(path, exclusive=True, wait=False) as is_free:
        if is_free and _can_log(path):
            with _attached(database, path, name, read_only=False), _transaction(database):
                yield
            return
        with drafted(scratch) as draft:
            shutil.copyfile(path, draft)
            if _log_of(path).exists():
                shutil.copyfile(_log_of(path), _log_of(draft))
            with _attached(database, draft, name, read_only=False):
                with _transaction(database):
                    yield
                database.execute("CHECKPOINT graph")
        _log_of(path).unlink(missing_ok=True)
        replace(scratch / DRAFT, path)


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    """While a new graph takes an old one's place. The log of a killed change must not be played on the new one."""
    with _locked(path.parent, exclusive=True, wait=True):
        _log_of(path).unlink(missing_ok=True)
        yield
