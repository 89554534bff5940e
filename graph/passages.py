"""Cuts results into passages, and reads each by itself. All that a graph holds comes from here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ..discourse.items import DocumentId
from ..syntax.encoding import encodable
from .facts import Source
from .normal_form import key_of, plain
from .referents import Cast, Naming, Passage
from .statements import Statement, statements

if TYPE_CHECKING:
    from ..routers import SentenceResult

Titles = Mapping[Any, str | None]
"""By the ids of documents."""

PASSAGE_SENTENCES = 16
"""The most in a passage, which is what a search ranks."""
ANONYMOUS = re.compile(r"^stdin(?::\d+)?$")
"""The ids that do not tell a document from the next that came the same way. Its opening does."""


class Told(NamedTuple):
    """What one sentence says."""

    source: Source
    statements: list[Statement]
    namings: list[Naming]

    @property
    def form(self) -> int:
        return key_of(plain(self.source.sentence))


@dataclass
class Reading:
    """A passage. That of an empty document has no sentences."""

    document: DocumentId
    source: str
    """The file that the document came from; empty if the results do not say."""
    key: int
    title: str | None
    sentences: list[Told]

    def namings(self) -> Counter[Naming]:
        uses = Counter(naming for told in self.sentences for naming in told.namings)
        said = (s for told in self.sentences for s in told.statements)
        uses.update({naming for s in said for naming in (s.subject, s.object, *s.links) if naming} - uses.keys())
        return uses


def readings(
    results: Iterable["SentenceResult"], source: str | None = None, fallback: str = "", titles: Titles | None = None
) -> Iterator[Reading]:
    """Results from a file have their own source and title. `source` overrides it; the others stand in for them."""

    def origin(result: "SentenceResult") -> tuple[DocumentId, str]:
        document = encodable(result.document) if isinstance(result.document, str) else result.document
        return document, encodable(getattr(result, "source", None) or fallback if source is None else source)

    for (document, name), sentences in groupby(results, origin):
        key, title = None, titles.get(document) if titles else None
        while part := list(islice(sentences, PASSAGE_SENTENCES)):
            title = getattr(part[0], "title", None) or title
            key = key or _key(document, name, part)
            passage = Passage(part, key, title)
            yield Reading(document, name, key, title, [_told(document, passage, s) for s in part if s.text])


def _key(document: DocumentId, source: str, opening: list["SentenceResult"]) -> int:
    """The ids 1 and "1" are one, since a table of results has only text."""
    is_anonymous = document is None or ANONYMOUS.match(str(document))
    return key_of(source, str(document), [sentence.text for sentence in opening] if is_anonymous else None)


def _told(document: DocumentId, passage: Passage, sentence: "SentenceResult") -> Told:
    cast = Cast(passage, sentence)
    source = Source(document, sentence.start, sentence.end, encodable(sentence.text))
    return Told(source, list(statements(sentence, cast)), list(cast.namings()))
