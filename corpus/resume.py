"""An output file that remembers how far it is whole, so that a killed run can go on."""

import gzip
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .readers import is_gzipped
from .runs import Outcome

_PROGRESS_VERSION = 1


@dataclass
class Progress:
    settings: dict[str, Any]
    inputs: str | None
    """A digest of the input files' names and contents; None where they cannot be read twice."""
    units: int = 0
    size: int = 0
    errors: int = 0
    format_version: int = field(default=_PROGRESS_VERSION)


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
    """Keeps its progress in a hidden file beside the output."""

    def __init__(
        self, path: Path, files: Sequence[Path], settings: Mapping[str, Any], resume: bool, overwrite: bool
    ) -> None:
        if path.exists() and not path.is_file():
            raise ValueError(f"{path} is not a regular file; name one, or write to standard output")
        if not path.parent.is_dir():
            raise ValueError(f"the folder {path.parent} does not exist")
        if path.exists() and not (resume or overwrite):
            raise ValueError(f"{path} exists; go on with it by --resume, or replace it by --overwrite")
        self._path, self._record = path, path.with_name(f".{path.name}.progress")
        self.progress = Progress({**settings, "version": version("hybrid-openie")}, _digest(files))
        if resume and path.exists():
            self.progress = self._earlier_progress()
        self._save()
        with path.open("ab") as output:
            output.truncate(self.progress.size)

    def _earlier_progress(self) -> Progress:
        refusal = f"cannot resume {self._path}"
        try:
            earlier = Progress(**json.loads(self._record.read_text(encoding="utf-8")))
        except (OSError, ValueError, TypeError):
            raise ValueError(f"{refusal}: its record of progress, {self._record}, is missing or damaged") from None
        if earlier.format_version != _PROGRESS_VERSION:
            raise ValueError(f"{refusal}: its record of progress has format version {earlier.format_version}")
        if changed := [name for name, value in self.progress.settings.items() if earlier.settings.get(name) != value]:
            raise ValueError(
                f"{refusal}: it was begun with " + ", ".join(f"{name} {earlier.settings.get(name)}" for name in changed)
            )
        if earlier.inputs is None or self.progress.inputs is None:
            raise ValueError(f"{refusal}: standard input and pipes cannot be checked against the first run's")
        if earlier.inputs != self.progress.inputs:
            raise ValueError(f"{refusal}: the input files are not the same as when it was begun")
        if self._path.stat().st_size < earlier.size:
            raise ValueError(f"{refusal}: it has been cut since it was written")
        return earlier

    def write(self, outcome: Outcome) -> None:
        """The results reach the disk before the record that counts them."""
        with self._path.open("ab") as output:
            output.write(gzip.compress(outcome.lines, 3, mtime=0) if is_gzipped(self._path) else outcome.lines)
            output.flush()
            os.fsync(output.fileno())
            self.progress.size = output.tell()
        self.progress.units += 1
        self.progress.errors += len(outcome.errors)
        self._save()

    def _save(self) -> None:
        draft = self._record.with_suffix(".progress-new")
        draft.write_text(json.dumps(asdict(self.progress)), encoding="utf-8")
        draft.replace(self._record)
