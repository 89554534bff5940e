"""A file of results that shows whether it is whole, and remembers how far, so that a killed run can go on."""

import gzip
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .destination import Destination, replace
from .readers import is_gzipped
from .result_tables import TABLE_SUFFIXES, write_as_table
from .runs import Outcome

UNFINISHED_LINE = b"{"
"""Lines of results end with the start of one more until the run is over. That goes with them through a pipe."""
UNFINISHED_FILE = ".unfinished"
"""Lies in a folder of results until the run is over."""

_PROGRESS_VERSION = 2


@dataclass
class Progress:
    settings: dict[str, Any]
    inputs: str | None
    """A digest of the input files' names and contents; None where they cannot be read twice."""
    units: int = 0
    size: int = 0
    errors: int = 0
    sentences: int = 0
    finished: bool = False
    format_version: int = _PROGRESS_VERSION


def _record_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.progress")


def is_unfinished(path: Path) -> bool:
    """By what lies beside a file, which tells at once, and even of a run killed in the middle of a write."""
    if not path.is_file():
        return False
    if path.suffix == ".parquet" and path.with_name(UNFINISHED_FILE).exists():
        return True
    with suppress(OSError, ValueError, KeyError, TypeError), path.open("rb") as file:
        file.seek(max(path.stat().st_size - 1, 0))
        was_rewritten = file.read() == b"\n" and not is_gzipped(path)
        return not json.loads(_record_of(path.resolve()).read_bytes())["finished"] and not was_rewritten
    return False


def _digest(files: Sequence[Path]) -> str | None:
    if not all(file.is_file() for file in files):
        return None
    digest = hashlib.sha256()
    for file in files:
        digest.update(os.fsencode(file) + b"\0")
        if os.access(file, os.R_OK):  # otherwise the reader reports it
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


class ResumableOutput:
    """Keeps its progress in a hidden file beside the output.

    New JSON Lines grow in place. Those that are to replace a file, or to become a table, grow in a hidden draft.
    """

    def __init__(
        self, target: Destination, files: Sequence[Path], settings: Mapping[str, Any], resume: bool, overwrite: bool
    ) -> None:
        self._target, self._is_table = target, target.suffix in TABLE_SUFFIXES
        draft = target.path.with_name(f".{target.path.name}.draft")
        is_begun = target.exists or draft.exists()
        if is_begun and not (resume or overwrite):
            state = "exists" if target.exists else "was begun"
            raise ValueError(f"{target.name} {state}; go on with it by --resume, or replace it by --overwrite")
        self.progress = Progress({**settings, "version": version("hybrid-openie")}, _digest(files))
        if resume and is_begun:
            self._lines = draft if draft.exists() else target.path
            self.progress = self._earlier_progress()
        else:
            self._lines = draft if is_begun or self._is_table else target.path
            self._save()
            self._lines.touch(target.path.stat().st_mode & 0o777 | 0o600 if target.exists else 0o666)
        if not self.progress.finished:
            os.truncate(self._lines, self.progress.size)
            self._append(b"")

    def _earlier_progress(self) -> Progress:
        refusal, record = f"cannot resume {self._target.name}", _record_of(self._lines)
        try:
            earlier = Progress(**json.loads(record.read_text(encoding="utf-8")))
        except (OSError, ValueError, TypeError):
            raise ValueError(f"{refusal}: its record of progress, {record}, is missing or damaged") from None
        if earlier.format_version != _PROGRESS_VERSION:
            raise ValueError(f"{refusal}: it was begun by another version of hybrid-openie")
        if changed := [name for name, value in self.progress.settings.items() if earlier.settings.get(name) != value]:
            raise ValueError(
                f"{refusal}: it was begun with " + ", ".join(f"{name} {earlier.settings.get(name)}" for name in changed)
            )
        if earlier.inputs is None or self.progress.inputs is None:
            raise ValueError(f"{refusal}: standard input and pipes cannot be checked against the first run's")
        if earlier.inputs != self.progress.inputs:
            raise ValueError(f"{refusal}: the input files are not the same as when it was begun")
        if self._lines.stat().st_size < earlier.size:
            raise ValueError(f"{refusal}: it has been cut since it was written")
        return earlier

    def write(self, outcome: Outcome) -> None:
        """The results reach the disk before the record that counts them."""
        self._append(self._packed(outcome.lines))
        self.progress.units += 1
        self.progress.errors += len(outcome.errors)
        self.progress.sentences += outcome.sentences
        self._save()

    def finish(self) -> None:
        """Puts the results in place. An earlier output is not given up for one in which no sentence was read."""
        if self.progress.finished:
            return
        path, record = self._target.path, _record_of(self._lines)
        is_draft = self._lines != path
        if is_draft and self._target.exists and not self.progress.sentences:
            raise ValueError(f"no sentence could be read, so {self._target.name} is left as it was")
        os.truncate(self._lines, self.progress.size)
        if is_draft:
            _record_of(path).unlink(missing_ok=True)
            if self._is_table:
                write_as_table(self._lines, self._target)
            else:
                replace(self._lines, path)
        draft, self._lines = self._lines, path
        self.progress.size, self.progress.finished = path.stat().st_size, True
        self._save()
        if is_draft:
            draft.unlink(missing_ok=True)
            record.unlink()

    def close(self) -> None:
        """A run that ends early leaves nothing behind, unless it has work to go on from."""
        if not self.progress.finished and not self.progress.sentences:
            self._lines.unlink(missing_ok=True)
            _record_of(self._lines).unlink(missing_ok=True)

    def _packed(self, lines: bytes) -> bytes:
        return gzip.compress(lines, 3, mtime=0) if self._target.is_gzipped and not self._is_table else lines

    def _append(self, content: bytes) -> None:
        with self._lines.open("r+b") as file:
            file.seek(self.progress.size)
            file.write(content + self._packed(UNFINISHED_LINE))
            file.flush()
            os.fsync(file.fileno())
        self.progress.size += len(content)

    def _save(self) -> None:
        record = _record_of(self._lines)
        draft = record.with_suffix(".progress-new")
        draft.write_text(json.dumps(asdict(self.progress)), encoding="utf-8")
        draft.replace(record)
