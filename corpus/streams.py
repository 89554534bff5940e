"""Results into standard output, a pipe or a device."""

import gzip
import tempfile
from contextlib import ExitStack
from pathlib import Path

from .destination import Destination
from .result_tables import TABLE_SUFFIXES, write_as_table
from .resume import UNFINISHED_LINE
from .runs import Outcome


class StreamedOutput:
    """Holds back the latest line, but for its start, so that a reader can tell a killed run from a whole one."""

    def __init__(self, target: Destination) -> None:
        self._target, self._held, self._open = target, b"", ExitStack()
        self._draft = None
        if target.suffix in TABLE_SUFFIXES:
            self._draft = Path(self._open.enter_context(tempfile.TemporaryDirectory()), "lines").absolute()
            self._stream = self._open.enter_context(self._draft.open("wb"))
        else:
            self._stream = self._open.enter_context(target.opened())
            if target.is_gzipped:
                self._stream = self._open.enter_context(gzip.GzipFile("", "wb", 3, self._stream, mtime=0))

    def write(self, outcome: Outcome) -> None:
        if lines := outcome.lines:
            cut = lines.rfind(b"\n", 0, -1) + 1 + len(UNFINISHED_LINE)
            self._send(self._held + lines[:cut])
            self._held = lines[cut:]

    def finish(self) -> None:
        self._send(self._held)
        if self._draft:
            write_as_table(self._draft, self._target)

    def close(self) -> None:
        self._open.close()

    def _send(self, content: bytes) -> None:
        self._stream.write(content)
        self._stream.flush()
