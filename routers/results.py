"""What goes into the pipeline and what comes out, a sentence at a time."""

from dataclasses import dataclass
from typing import NamedTuple

from ..extractors.extraction import Extraction, ExtractorName

DocumentId = str | int | None


class Item(NamedTuple):
    """A sentence, with the document that it is from and where in it it starts."""

    text: str
    start: int = 0
    document: DocumentId = None


@dataclass
class SentenceResult:
    """A sentence and its extractions. `route` lists the extractors that ran, in order."""

    document: DocumentId
    start: int
    end: int
    text: str
    route: list[ExtractorName]
    extractions: list[Extraction]

    @property
    def error(self) -> str | None:
        """Why the sentence could not be read, if it could not."""
        return None


@dataclass
class FailedSentence(SentenceResult):
    """A sentence that could not be read keeps its place, with nothing found."""

    error: str = ""  # pyright: ignore[reportIncompatibleMethodOverride]
