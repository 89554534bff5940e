"""Running text to records of a bounded size."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from ...syntax.splitter import split_sentences
from ..records import BadRecord, Record
from .decoding import UNDECODED

PART = 32_000
_LINE_END = re.compile(r"\r\n?|\n")


def text_parts(name: str, lines: Iterable[str], undecoded_cause: str) -> Iterator[Record | BadRecord]:
    """A text's paragraphs. One of great length is cut before its last sentence, so memory stays flat."""
    held, size, offset, number = [], 0, 0, 1
    for line in chain(lines, [""]):
        held.append(line)
        size += len(line)
        if line.strip() and size < 4 * PART:
            continue
        text = "".join(held)
        cut = len(text)
        if line.strip():
            cut = next((start for start, _ in deque(split_sentences(text), 1)), 0) or cut
        yield from decoded_parts(Record(name, text[:cut], offset), undecoded_cause, number)
        number += len(_LINE_END.findall(text, 0, cut))
        held, size, offset = [text[cut:]], len(text) - cut, offset + cut


def decoded_parts(record: Record, cause: str, line: int | None = None) -> Iterator[Record | BadRecord]:
    """The record without its sentences that hold a bad byte. `line` is its first, if it has lines in a file."""
    text, kept, counted = record.text, 0, 0
    for start, end in split_sentences(text) if UNDECODED in text else ():
        if (mark := text.find(UNDECODED, start, end)) < 0:
            continue
        if text[kept:start].strip():
            yield record._replace(text=text[kept:start], offset=record.offset + kept)
        if line:
            line += len(_LINE_END.findall(text, counted, mark))
        place = f"line {line}" if line else f"characters {record.offset + start} to {record.offset + end}"
        yield BadRecord(f"{record.document}, {place}", cause)
        kept, counted = end, mark
    if text[kept:].strip():
        yield record._replace(text=text[kept:], offset=record.offset + kept)
