"""The formats of input files, and what the readers give."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..routers.results import DocumentId

Format = Literal["text", "markdown", "html", "jsonl", "csv", "parquet"]


@dataclass(frozen=True)
class Reading:
    format: Format | None = None
    """By default, from each file's name."""
    lines: bool = False
    """Each line of a text file, or each row of a table, is one sentence."""
    text_column: str = "text"
    id_column: str | None = None
    """By default `id` where there is one, or else the file's name and the record's number."""
    encoding: str = "utf-8-sig"


class Record(NamedTuple):
    """A document, or a part of one that starts at `offset` and that no sentence crosses."""

    document: DocumentId
    text: str
    offset: int = 0
    kind: Literal["text", "sentence", "markdown", "html"] = "text"


class BadRecord(NamedTuple):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"
