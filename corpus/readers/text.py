"""Running text to records."""

import re
from collections.abc import Iterator
from typing import TextIO

from ...discourse.sections import sections
from ...syntax.splitter import split_sentences
from ..records import BadRecord, Record
from .decoding import UNDECODED
from .files import READ_ERRORS

_LONGEST_PIECE = 32_000
_LINE_END = re.compile(r"\r\n?|\n")


def text_records(name: str, file: TextIO, undecoded_cause: str) -> Iterator[Record | BadRecord]:
    """A record for each section. What comes before a break in the file, as in a cut gzip, is kept."""
    breaks, line = [], 1

    def pieces() -> Iterator[str]:
        try:
            yield from iter(lambda: file.readline(_LONGEST_PIECE), "")
        except READ_ERRORS as error:
            breaks.append(BadRecord(name, str(error)))

    is_empty = True
    for offset, text in sections(pieces()):
        yield from without_undecoded(Record(name, text, offset, source=name), undecoded_cause, line)
        line, is_empty = line + len(_LINE_END.findall(text)), False
    yield from breaks or ([Record(name, "", source=name)] if is_empty else [])


def without_undecoded(record: Record, cause: str, line: int | None = None) -> Iterator[Record | BadRecord]:
    """Reports each sentence with a bad byte, and blanks it so that offsets hold. `line` is the record's first."""
    text, pieces, kept, counted = record.text, [], 0, 0
    for start, end in split_sentences(text) if UNDECODED in text else ():
        if (mark := text.find(UNDECODED, start, end)) < 0:
            continue
        if line:
            line += len(_LINE_END.findall(text, counted, mark))
        yield BadRecord(f"{record.document}, " + (f"line {line}" if line else f"characters {start} to {end}"), cause)
        pieces += text[kept:start], "\n" * (end - start)
        kept, counted = end, mark
    if (text := "".join([*pieces, text[kept:]])).strip() or not (pieces or record.offset):
        yield record._replace(text=text)
