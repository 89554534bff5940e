"""A sentence in its document, before and after it is analysed."""

from dataclasses import dataclass
from typing import NamedTuple

from ..extractors.drafts import Draft
from ..syntax.sentence import Sentence

DocumentId = str | int | None


class Item(NamedTuple):
    """A sentence, with the document that it is from and where in it it starts. By default it stands alone."""

    text: str
    start: int = 0
    document: DocumentId = None
    title: str | None = None
    follows: bool = False
    """Whether it is read together with the item before it. If not, it opens a section."""
    gap: str = ""
    """What stands between it and the sentence before: white space, and the marker of a list item or a heading."""


@dataclass(slots=True)
class Analysis:
    """A sentence that could not be read has no words."""

    item: Item
    sentence: Sentence
    drafts: list[Draft]
