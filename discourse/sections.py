"""Cuts a document into sections, and those into sentences.

A section is what is read together: all of a document, unless that is longer than a short novel. Where it ends depends
on the text alone, so that results are the same however a file is read, resumed or spread over processes.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..syntax.splitter import split_sentences
from .items import DocumentId, Item
from .layout import Layout

Member = TypeVar("Member")

SECTION_CHARACTERS = 400_000
SECTION_SENTENCES = 6_000

_UP_TO_LAST_BLANK_LINE = re.compile(r".*(?:\n[ \t\r]*\n|\r\r|[\f\u2029])", re.DOTALL)
_SEARCHED_FOR_AN_END = 20_000


def sections(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each section of a text that comes in pieces of any size, after its offset."""
    held, size, offset = [], 0, 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size > SECTION_CHARACTERS:
            text, start = "".join(held), 0
            while len(text) - start > SECTION_CHARACTERS:
                end = _section_end(text, start + SECTION_CHARACTERS)
                yield offset + start, text[start:end]
                start = end
            held, size, offset = [text[start:]], len(text) - start, offset + start
    if size:
        yield offset, "".join(held)


def _section_end(text: str, limit: int) -> int:
    """The last start of a paragraph shortly before the limit, or else of a sentence."""
    start = limit - _SEARCHED_FOR_AN_END
    if paragraphs := _UP_TO_LAST_BLANK_LINE.match(text, start, limit):
        return paragraphs.end()
    last_two = deque(split_sentences(text[start:limit]), 2)
    return start + last_two[0][1] if len(last_two) == 2 else limit


def split(
    text: str,
    document: DocumentId = None,
    title: str | None = None,
    offset: int = 0,
    checkpoint: Callable[[], None] = lambda: None,
) -> Iterator[Item]:
    """The sentences of a document, or of its section that starts at `offset`. `checkpoint` may raise to stop it."""
    for section_start, section in sections([text]):
        shift, previous_end = offset + section_start, 0
        layout = Layout(section, shift)
        placed = (part for span in split_sentences(section, checkpoint) for part in layout.place(*span))
        for number, (start, end, listed) in enumerate(placed):
            follows = number % SECTION_SENTENCES > 0
            yield Item(section[start:end], start + shift, document, title, follows, section[previous_end:start], listed)
            previous_end = end


def by_section(members: Iterable[Member], follows: Callable[[Member], bool]) -> Iterator[list[Member]]:
    """Groups items, or what is made of them, where `follows` gives the item's own field."""
    section: list[Member] = []
    for member in members:
        if section and not follows(member):
            yield section
            section = []
        section.append(member)
    if section:
        yield section
