"""Formats that are read whole. They travel as bytes, so that the costly step runs on every core."""

import io
from collections.abc import Iterable, Iterator

from ...syntax.encoding import encodable
from ..records import BadRecord, Entry, Format, Notice, Record, WholeFile
from .decoding import declared_encoding, refuse_binary, text_of, wrong_encoding
from .prose import Prose
from .text import without_undecoded

_MOST_MEGABYTES: dict[Format, int] = {"markdown": 20, "html": 100, "pdf": 500, "docx": 500}


def read_whole(name: str, file: io.BufferedReader, kind: Format, encoding: str | None) -> WholeFile:
    content, limit = io.BytesIO(), _MOST_MEGABYTES[kind]
    while chunk := file.read(1 << 20):
        if content.write(chunk) and content.tell() > limit * 10**6:
            raise ValueError(f"larger than the limit of {limit} MB for its format; split it")
    return WholeFile(name, content.getvalue(), kind, encoding)


def unpacked(entries: Iterable[Entry]) -> Iterator[Record | BadRecord | Notice]:
    """The entries, with each whole file turned into its prose."""
    for entry in entries:
        if not isinstance(entry, WholeFile):
            yield entry
            continue
        try:
            prose, undecoded_cause = _prose(entry)
        except ValueError as error:
            yield BadRecord(entry.name, str(error))
            continue
        if prose.notice:
            yield Notice(entry.name, prose.notice)
        title = encodable(" ".join(prose.title.split())) or None
        yield from without_undecoded(Record(entry.name, prose.text, title=title, source=entry.name), undecoded_cause)


def _prose(file: WholeFile) -> tuple[Prose, str]:
    """Each format's library is slow to import, and so waits for its first file."""
    if file.format == "pdf":
        from .pdf import pdf_prose

        return pdf_prose(file.content), "the file does not say which letters some of its glyphs are"
    if file.format == "docx":
        from .word import word_prose

        return word_prose(file.content), "holds a character that is not text"
    encoding = file.encoding or (declared_encoding(file.content) if file.format == "html" else None)
    text = text_of(content := io.BufferedReader(io.BytesIO(file.content)), encoding)
    refuse_binary(text, content.peek())
    markup = text.read().replace("\0", " ")
    if file.format == "html":
        from .html import html_prose

        return html_prose(markup), wrong_encoding(text)
    from .markdown import markdown_prose

    return markdown_prose(markup), wrong_encoding(text)
