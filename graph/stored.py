"""A stored graph, opened to be asked."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

import duckdb

from ..corpus.database import DEFAULT_MEMORY, cause_of, scratch_database
from ..syntax.encoding import encodable
from . import files, schema
from .facts import Fact
from .merging import Merger

if TYPE_CHECKING:
    from .hits import Hit, Searcher


class Graph:
    """What `hybrid-openie merge` wrote to a `.duckdb` file. Threads may share it.

    It does not keep `merge` from changing the file, and each call answers from the latest version.
    """

    def __init__(self, path: str | os.PathLike[str], memory: str = DEFAULT_MEMORY) -> None:
        self.path, self._memory = Path(path).absolute(), memory
        self._lock, self._open, self._is_closed = threading.Lock(), ExitStack(), False
        self._identity: os.stat_result | None = None
        self._attach()

    @classmethod
    def open(cls, path: str | os.PathLike[str], memory: str = DEFAULT_MEMORY) -> Self:
        """`memory` bounds DuckDB. Raises `OSError` if a change to the file lasts for more than five seconds."""
        return cls(path, memory)

    def search(self, question: str, top: int = 5) -> list["Hit"]:
        """The best documents for a question, best first, each with the facts that led to it."""
        from .hits import Searcher  # SciPy is slow to import

        if top < 1:
            raise ValueError(f"top must be at least 1, not {top}")
        with self._latest():
            self._searcher = self._searcher or Searcher(self._database, self._selection)
            return self._searcher.search(encodable(question), top)

    def about(self, name: str) -> list[Fact]:
        """The facts of each entity that has this name or alias, the best attested first."""
        with self._latest():
            self._merger = self._merger or Merger(self._database, self._folder, self._selection)
            return self._merger.about(encodable(name))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._detach()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attach(self) -> None:
        with ExitStack() as stack:
            self._database, self._folder = stack.enter_context(scratch_database(None, self._memory))
            identity = stack.enter_context(files.reading(self._database, self.path))
            self._selection = schema.selection(self._database)
            self._searcher: Searcher | None = None
            self._merger: Merger | None = None
            self._open, self._identity = stack.pop_all(), identity

    def _detach(self) -> None:
        self._identity = self._searcher = self._merger = None
        self._open.close()

    @contextmanager
    def _latest(self) -> Iterator[None]:
        with self._lock:
            if self._is_closed:
                raise ValueError(f"{self.path} has been closed")
            with suppress(FileNotFoundError):
                if self._identity and not os.path.samestat(self._identity, self.path.stat()):
                    self._detach()
            if not self._identity:
                self._attach()
            try:
                yield
            except duckdb.Error as error:
                raise OSError(f"cannot read {self.path}: {cause_of(error)}") from None
