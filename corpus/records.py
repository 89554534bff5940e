"""The formats of input files, and what the readers give."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..discourse.items import DocumentId

Format = Literal["text", "markdown", "html", "pdf", "docx", "json", "jsonl", "csv", "tsv", "parquet"]


@dataclass(frozen=True)
class ReadOptions:
    format: Format | None = None
    """By default, from each file's name."""
    lines: bool = False
    """Each line of a text file, or each row of a table, is one sentence."""
    text_column: str = "text"
    id_column: str | None = None
    """By default `id` where there is one, or else the file's name and the record's number."""
    encoding: str | None = None
    """A byte-order mark overrides it. By default what a page declares, or else UTF-8."""
    title_column: str = "title"
    quoted: bool | None = None
    """Whether quotation marks around a cell of a CSV or TSV are syntax. By default, from the file."""


class Record(NamedTuple):
    """A document, or a part of one that starts at `offset` and that no sentence crosses."""

    document: DocumentId
    text: str
    offset: int = 0
    kind: Literal["text", "sentence"] = "text"
    title: str | None = None
    source: str | None = None
    """The file that it is from. Two files may each have an id 1."""


class WholeFile(NamedTuple):
    """A formatted document as it was stored; `readers.unpacked` makes records of it."""

    name: str
    content: bytes
    format: Format
    encoding: str | None


class BadRecord(NamedTuple):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Notice(NamedTuple):
    """What the user should know of a file that was read."""

    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


Entry = Record | WholeFile | BadRecord | Notice
