"""Which files to read, what their names say of them, and how to open them."""

import gzip
import os
import shutil
import sys
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, cast

from ..records import Format

STDIN = Path("-")
READ_ERRORS = (OSError, ValueError, EOFError, zlib.error)

_FORMATS: dict[str, Format] = {
    ".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html",
    ".xhtml": "html", ".pdf": "pdf", ".docx": "docx", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json",
    ".csv": "csv", ".tsv": "tsv", ".parquet": "parquet",
}  # fmt: skip
# Word and Excel keep a file named so beside each one that is open.
_HIDDEN = (".", "~$")


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def format_of(path: Path) -> Format | None:
    return _FORMATS.get((path.with_suffix("") if is_gzipped(path) else path).suffix.lower())


@contextmanager
def opened(path: Path) -> Iterator[tuple[BufferedReader, BufferedReader]]:
    """A file as it is on disk, and its content."""
    with open(sys.stdin.fileno(), "rb", closefd=False) if path == STDIN else path.open("rb") as file:
        yield file, cast(BufferedReader, gzip.GzipFile(fileobj=file)) if is_gzipped(path) else file


@contextmanager
def on_disk(path: Path, content: BinaryIO) -> Iterator[Path]:
    """A plain file with that content, for a format that is read from its end."""
    if path != STDIN and path.is_file() and not is_gzipped(path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        with (copy := Path(folder, "input")).open("wb") as target:
            shutil.copyfileobj(content, target)
        yield copy


def find_files(
    paths: Sequence[Path],
    warn: Callable[[str], None],
    any_suffix: bool = False,
    holds_results: Callable[[Path], bool] | None = None,
) -> list[Path]:
    """The named files, and those of known kinds in the named folders, in the order of their names.

    A file in a folder is skipped if `holds_results` says so of it.
    """
    files: list[Path] = []
    skipped: defaultdict[str, list[Path]] = defaultdict(list)
    for path in paths:
        if path == STDIN or (path.exists() and not path.is_dir()):
            files.append(path)
        elif not path.exists():
            raise ValueError(f"{path} {'is a broken link' if path.is_symlink() else 'does not exist'}")
        else:
            for file in sorted(_walk(path, skipped)):
                kind = _kind_to_skip(file, any_suffix, holds_results)
                (skipped[kind] if kind else files).append(file)
    for kind, examples in skipped.items():
        warn(f"skipping {kind} ({len(examples)}), such as {examples[0]}")
    if not files:
        raise ValueError(f"no file to read in {', '.join(map(str, paths))}; the kinds are {' '.join(_FORMATS)}")
    return files


def _walk(top: Path, skipped: defaultdict[str, list[Path]]) -> Iterator[Path]:
    """Links are followed last, so that a folder is read once, and under its own name if it has one here."""
    folders, links, seen = [top], [], set()
    while folders or links:
        folder = (folders or links).pop()
        # A link to a folder above this one would bring in all its neighbours.
        if (real := folder.resolve()) in seen or real in top.resolve().parents:
            skipped["links that lead back to a folder being read"].append(folder)
            continue
        seen.add(real)
        try:
            entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith(_HIDDEN))
        except OSError:
            skipped["folders that cannot be opened"].append(folder)
            continue
        for entry in entries:
            if os.path.isdir(entry):  # noqa: PTH112  Path's own method raises where access is denied
                (links if entry.is_symlink() else folders).append(entry)
            else:
                yield entry


def _kind_to_skip(file: Path, any_suffix: bool, holds_results: Callable[[Path], bool] | None) -> str | None:
    if not os.path.isfile(file):  # noqa: PTH113
        return "broken links" if os.path.islink(file) else "pipes and devices"  # noqa: PTH114
    if not (any_suffix or format_of(file)):
        return "files of unknown kinds"
    return "results of earlier runs" if holds_results and holds_results(file) else None
