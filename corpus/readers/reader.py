"""Files to records, a little at a time."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...discourse.sections import sections
from ...syntax.encoding import encodable
from ..records import BadRecord, Entry, Format, Notice, ReadOptions, Record
from ..tables import Row, column_key, json_rows, parquet_rows
from .decoding import UNDECODED, refuse_binary, text_of, wrong_encoding
from .delimited import DelimitedTable
from .files import READ_ERRORS, STDIN, format_of, on_disk, opened
from .text import text_records
from .whole import read_whole

_OPENING = 4096


class Reader:
    def __init__(self, files: Sequence[Path], reading: ReadOptions) -> None:
        self._files, self._reading = files, reading
        self.bytes_read = 0
        """Of the files as they are on disk, for showing progress."""

    def __iter__(self) -> Iterator[Entry]:
        for path in self._files:
            name, before = encodable("stdin" if path == STDIN else str(path)), self.bytes_read
            try:
                with opened(path) as (file, content):
                    is_seekable = file.seekable()
                    for entry in self._read(path, name, content, is_seekable):
                        self.bytes_read = before + (file.tell() if is_seekable else 0)
                        yield entry
            except READ_ERRORS as error:
                yield BadRecord(name, str(error))

    def _read(self, path: Path, name: str, file: io.BufferedReader, is_seekable: bool) -> Iterator[Entry]:
        reading = self._reading
        kind = _format_by_content(file.peek(_OPENING)) or reading.format or format_of(path) or "text"
        if kind in ("markdown", "html", "pdf", "docx"):
            yield read_whole(name, file, kind, reading.encoding)
        elif kind == "parquet":
            yield from self._from_rows(name, self._parquet(path, file), "not UTF-8 text")
        else:
            text = text_of(file, reading.encoding)
            try:
                refuse_binary(text, opening := file.peek(_OPENING)[:_OPENING])
                if kind == "text":
                    yield from self._from_text(name, text)
                elif kind in ("json", "jsonl"):
                    start = opening.decode(text.encoding, "replace")
                    rows = json_rows(text, start, reading.text_column, by_lines=kind == "jsonl")
                    yield from self._from_rows(name, rows, wrong_encoding(text))
                else:
                    yield from self._from_delimited(name, text, kind, is_seekable)
            finally:
                text.detach()

    def _from_text(self, name: str, text: io.TextIOWrapper) -> Iterator[Entry]:
        if not self._reading.lines:
            yield from text_records(name, text, wrong_encoding(text))
            return
        for number, line in enumerate(text, 1):
            if UNDECODED in line:
                yield BadRecord(f"{name}, line {number}", wrong_encoding(text))
            elif line.strip():
                yield Record(f"{name}:{number}", line.rstrip("\r\n"), 0, "sentence", source=name)

    def _from_delimited(self, name: str, text: io.TextIOWrapper, kind: Format, is_seekable: bool) -> Iterator[Entry]:
        with ExitStack() as stack:
            table = DelimitedTable(text, self._reading.text_column, tabs_expected=kind == "tsv")
            quoted, doubt = self._reading.quoted, None
            if quoted is None:
                quoted, doubt = stack.enter_context(table.quoting(is_seekable))
            if doubt:
                yield Notice(name, doubt)
            yield from self._from_rows(name, table.rows(quoted), wrong_encoding(text))

    def _parquet(self, path: Path, file: io.BufferedReader) -> Iterator[tuple[str, Row]]:
        columns = self._reading.text_column, self._reading.id_column or "id", self._reading.title_column
        with on_disk(path, file) as plain:
            yield from parquet_rows(plain, columns)

    def _from_rows(self, name: str, rows: Iterable[tuple[str, Row]], undecoded_cause: str) -> Iterator[Entry]:
        title_column, has_titles, number, blanks = self._reading.title_column, False, 0, 0
        for number, (place, row) in enumerate(rows, 1):
            try:
                if isinstance(row, ValueError):
                    raise row
                record = self._record(row, name, number)
                if UNDECODED in record.text or UNDECODED in str(record.document):
                    raise ValueError(undecoded_cause)
                has_titles, blanks = has_titles or bool(record.title), blanks + (not record.text)
                yield from _by_section(record)
            except ValueError as error:
                yield BadRecord(f"{name}, {place}", str(error))
        if 0 < blanks == number:
            yield Notice(name, f"{self._reading.text_column!r} is empty in every row; see --text-column")
        elif title_column != ReadOptions.title_column and not has_titles:
            yield Notice(name, f"no row has a title in {title_column!r}; see --title-column")

    def _record(self, row: dict[str, Any], name: str, number: int) -> Record:
        reading = self._reading
        # Pandas writes NaN for a missing value, and it alone is unequal to itself.
        row = {key: value if value == value else None for key, value in row.items()}
        cells = {column_key(key): value for key, value in row.items()}
        for column, option in ((reading.text_column, "--text-column"), (reading.id_column, "--id-column")):
            if column and column_key(column) not in cells:
                raise ValueError(f"no {column!r} among {', '.join(map(repr, row))[:200]}; see {option}")
        text = row.get(reading.text_column, cells[column_key(reading.text_column)])
        if not isinstance(text, str | None):
            raise ValueError(f"{reading.text_column!r} is not text")
        text = "" if not text or text.isspace() else text
        document = cells.get(column_key(reading.id_column or "id"))
        if type(document) is not int or abs(document) > 2**53:
            document = _label(document) or f"{name}:{number}"
        title = _label(cells.get(column_key(reading.title_column)))
        return Record(document, text, 0, "sentence" if reading.lines else "text", title, name)


def _by_section(record: Record) -> list[Record]:
    """So that processes can share a long document."""
    if record.kind == "sentence" or not record.text:
        return [record]
    return [record._replace(text=text, offset=offset) for offset, text in sections([record.text])]


def _label(cell: object) -> str | None:
    return None if cell is None else encodable(str(cell).strip()) or None


def _format_by_content(opening: bytes) -> Format | None:
    """For standard input and misnamed files."""
    if opening.startswith(b"%PDF-"):
        return "pdf"
    if opening.startswith(b"PK\3\4") and b"word/" in opening:
        return "docx"
    return "parquet" if opening.startswith(b"PAR1\x15") else None
