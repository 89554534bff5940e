"""Where an output goes. It is made elsewhere and put in place when whole, so that a failure costs no earlier one."""

import gzip
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from .readers import is_gzipped

STDOUT = Path("-")


def is_same_file(path: Path, descriptor: int) -> bool:
    """Whether a standard stream has been redirected to or from this file."""
    with suppress(OSError):
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor))
    return False


class Destination:
    """A file or a folder, through any links; or a stream: standard output, a pipe or a device."""

    def __init__(self, name: Path, is_folder: bool = False) -> None:
        self.name, self.path = name, Path(os.path.realpath(name))
        self.is_stdout = name in (STDOUT, Path("/dev/stdout"))
        self.is_stream = self.is_stdout or (name.exists() and not name.is_file() and not name.is_dir())
        self.is_gzipped = is_gzipped(name) and not is_folder
        self.suffix = (name.with_suffix("") if self.is_gzipped else name).suffix.lower()
        """That of the format, before any `.gz`."""
        self.exists = not self.is_stream and name.exists()
        if is_folder and (self.is_stream or name.is_file()):
            raise ValueError(f"{name} is not a folder, which this format needs")
        if not is_folder and not self.is_stream and name.is_dir():
            raise ValueError(f"{name} is a folder; name a file")
        if not self.is_stream and not self.path.parent.is_dir():
            raise ValueError(f"the folder {self.path.parent} does not exist")

    @property
    def scratch(self) -> Path | None:
        """A folder from which a file moves into place in one step. For a stream, any will do."""
        return None if self.is_stream else self.path if self.path.is_dir() else self.path.parent

    def is_input(self, path: Path) -> bool:
        if not self.exists:
            return False
        return is_same_file(self.path, 0) if path == Path("-") else path.exists() and path.samefile(self.path)

    def opened(self) -> BinaryIO:
        """A stream, to write to."""
        return open(1, "wb", closefd=False) if self.is_stdout else self.name.open("wb")

    def receive(self, draft: Path) -> None:
        """Takes a whole file or folder from within `scratch`, and compresses it if the name asks for that."""
        if self.is_gzipped:
            draft = _compressed(draft)
        if self.is_stream:
            with draft.open("rb") as content, self.opened() as stream:
                shutil.copyfileobj(content, stream)
        elif draft.is_dir() and self.path.is_dir():
            for file in draft.iterdir():
                replace(file, self.path / file.name)
        else:
            replace(draft, self.path)


def _compressed(path: Path) -> Path:
    target = path.with_name(path.name + ".gz")
    with path.open("rb") as content, target.open("wb") as file, gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        shutil.copyfileobj(content, packed)
    return target


def replace(draft: Path, path: Path) -> None:
    """The new file is on disk before the old one goes, and is as private as that was."""
    if draft.is_file():
        with draft.open("ab") as file:
            os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)
