"""What comes out of the pipeline, a sentence at a time."""

from dataclasses import dataclass, field

from ..discourse.items import DocumentId
from ..discourse.mentions import Mention
from ..extractors.extraction import Extraction, ExtractorName
from ..syntax.sentence import ParserName


@dataclass
class SentenceResult:
    """A sentence and its extractions. `route` lists the extractors that ran, in order."""

    document: DocumentId
    start: int
    end: int
    text: str
    route: list[ExtractorName]
    extractions: list[Extraction]
    mentions: list[Mention] = field(default_factory=list, kw_only=True)
    parser: ParserName | None = field(default=None, kw_only=True)
    """Whose parse the extractions rest on; None if the sentence was not parsed."""

    @property
    def error(self) -> str | None:
        """Why the sentence could not be read, if it could not."""
        return None


@dataclass
class FailedSentence(SentenceResult):
    """A sentence that could not be read keeps its place, with nothing found."""

    error: str = ""  # pyright: ignore[reportIncompatibleMethodOverride]
