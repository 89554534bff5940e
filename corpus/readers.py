"""Files and folders to records, a little at a time."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

from ..routers.pipeline import encodable
from ..syntax.splitter import split_sentences
from .records import BadRecord, Format, Reading, Record
from .tables import Row, column_key, csv_rows, jsonl_rows, parquet_rows

STDIN = Path("-")

_FORMATS: dict[str, Format] = {
    ".txt": "text", ".text": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html",
    ".xhtml": "html", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "csv",
    ".parquet": "parquet",
}  # fmt: skip
_PART = 32_000
_UNDECODED = re.compile("[\udc80-\udcff]")
_WRONG_ENCODING = "not UTF-8 text; name its encoding with --encoding, such as cp1252 or utf-16"


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def format_of(path: Path) -> Format | None:
    return _FORMATS.get((path.with_suffix("") if is_gzipped(path) else path).suffix.lower())


def find_files(paths: Sequence[Path], on_skipped: Callable[[Path], None], any_suffix: bool = False) -> list[Path]:
    """The named files, and those of known kinds in the named folders, in the order of their names."""
    files = []
    for path in paths:
        if path == STDIN or (path.exists() and not path.is_dir()):
            files.append(path)
        elif not path.exists():
            raise ValueError(f"{path} does not exist")
        else:
            for file in sorted(path.rglob("*")):
                if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts):
                    (files.append if any_suffix or format_of(file) else on_skipped)(file)
    if not files:
        raise ValueError(f"no file to read in {', '.join(map(str, paths))}; the kinds are {' '.join(_FORMATS)}")
    return files


@contextmanager
def opened(path: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """A file as it is on disk, and its content."""
    with open(sys.stdin.fileno(), "rb", closefd=False) if path == STDIN else path.open("rb") as file:
        yield file, cast(BinaryIO, gzip.GzipFile(fileobj=file)) if is_gzipped(path) else file


class Reader:
    def __init__(self, files: Sequence[Path], reading: Reading) -> None:
        self._files, self._reading = files, reading
        self.bytes_read = 0
        """Of the files as they are on disk, for showing progress."""

    def __iter__(self) -> Iterator[Record | BadRecord]:
        for path in self._files:
            name, before = encodable("stdin" if path == STDIN else str(path)), self.bytes_read
            try:
                with opened(path) as (file, content):
                    is_seekable = file.seekable()
                    for record in self._read(path, name, content):
                        self.bytes_read = before + (file.tell() if is_seekable else 0)
                        yield record
            except (OSError, ValueError, EOFError, zlib.error) as error:
                yield BadRecord(name, _WRONG_ENCODING if isinstance(error, UnicodeError) else str(error))

    def _read(self, path: Path, name: str, file: BinaryIO) -> Iterator[Record | BadRecord]:
        reading = self._reading
        kind = reading.format or format_of(path) or "text"
        if kind == "parquet":
            yield from self._from_rows(name, self._parquet(path, file))
            return
        # Bytes that do not decode become marks, so that one bad record does not end the file.
        text = io.TextIOWrapper(file, reading.encoding, "surrogateescape", newline="")
        try:
            opening = text.readline(_PART if kind == "text" and not reading.lines else -1)
            if "\0" in opening[:4] or opening.startswith(("%PDF", "PK\3\4")) or opening.count("\0") > 1:
                raise ValueError(_WRONG_ENCODING)
            if kind in ("jsonl", "csv"):
                yield from self._from_rows(
                    name, (jsonl_rows if kind == "jsonl" else csv_rows)(chain([opening], text), reading.text_column)
                )
            elif kind in ("markdown", "html"):
                yield _decoded(name, Record(name, opening + text.read(), 0, kind))
            elif reading.lines:
                for number, line in enumerate(chain([opening], text), 1):
                    if line.strip():
                        yield _decoded(
                            f"{name}, line {number}", Record(f"{name}:{number}", line.rstrip("\r\n"), 0, "sentence")
                        )
            else:
                yield from _text_parts(name, chain([opening], iter(lambda: text.readline(_PART), "")))
        finally:
            text.detach()

    def _parquet(self, path: Path, file: BinaryIO) -> Iterator[tuple[str, Row]]:
        columns = self._reading.text_column, self._reading.id_column or "id"
        if path.is_file() and not is_gzipped(path):
            yield from parquet_rows(path, columns)
            return
        with tempfile.TemporaryDirectory() as folder:  # Parquet is read from its end, so it must be a plain file
            with (copy := Path(folder, "input.parquet")).open("wb") as target:
                shutil.copyfileobj(file, target)
            yield from parquet_rows(copy, columns)

    def _from_rows(self, name: str, rows: Iterable[tuple[str, Row]]) -> Iterator[Record | BadRecord]:
        reading = self._reading
        text_key, id_key = column_key(reading.text_column), column_key(reading.id_column or "id")
        for number, (place, row) in enumerate(rows, 1):
            place = f"{name}, {place}"
            if isinstance(row, ValueError):
                yield BadRecord(place, str(row))
                continue
            cells = {column_key(key): value for key, value in row.items()}
            text, document = row.get(reading.text_column, cells.get(text_key)), cells.get(id_key)
            if text_key not in cells or (reading.id_column and id_key not in cells):
                missing = reading.text_column if text_key not in cells else reading.id_column
                yield BadRecord(
                    place, f"no {missing!r} among {', '.join(map(repr, row))[:200]}; see --text-column and --id-column"
                )
            elif not isinstance(text, str | None):
                yield BadRecord(place, f"{reading.text_column!r} is not text")
            elif text and text.strip():
                if type(document) is not int or abs(document) > 2**53:
                    document = encodable(("" if document is None else str(document).strip()) or f"{name}:{number}")
                yield _decoded(place, Record(document, text, 0, "sentence" if reading.lines else "text"))


def _decoded(place: str, record: Record) -> Record | BadRecord:
    return record if record.text.isascii() or not _UNDECODED.search(record.text) else BadRecord(place, _WRONG_ENCODING)


def _text_parts(name: str, lines: Iterable[str]) -> Iterator[Record | BadRecord]:
    """A text's paragraphs. One of great length is cut before its last sentence, so memory stays flat."""
    held, size, offset, number, first_number = [], 0, 0, 0, 1
    for line in chain(lines, [""]):
        held.append(line)
        size, number = size + len(line), number + line.endswith(("\n", "\r"))
        if line.strip() and size < 4 * _PART:
            continue
        text = "".join(held)
        cut = len(text)
        if line.strip():
            cut = next((start for start, _ in deque(split_sentences(text), 1)), 0) or cut
        if text[:cut].strip():
            yield _decoded(f"{name}, paragraph at line {first_number}", Record(name, text[:cut], offset))
        held, size, offset, first_number = [text[cut:]], len(text) - cut, offset + cut, number + 1
