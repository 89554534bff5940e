"""What a document's references resolve to. `Mention` is also the JSON that the service and the command write."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..extractors.extraction import Span

EntityType = Literal["PERSON", "ORG", "PLACE", "WORK", "EVENT", "PRODUCT"]


@dataclass
class Mention:
    """A name, a reference that was resolved, or the description that one refers to.

    `entity` is the fullest name that the document gives it, or its description if it has none. `refers_to` is
    another mention of it that is no pronoun: null for the first, and for what only the title names.
    """

    start: int
    end: int
    entity: str
    type: EntityType | None
    refers_to: Span | None


class Replacement(NamedTuple):
    """What `resolved` has in place of a stretch of the document."""

    start: int
    end: int
    text: str
