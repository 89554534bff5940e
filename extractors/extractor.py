"""What all extractors have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..syntax.sentence import Sentence
from .confidence import Logistic, load_model
from .drafts import Draft, finish
from .extraction import MAX_EXPANSION, Extraction, ExtractorName, Shape


class Extractor(ABC):
    """A subclass drafts extractions; this gives each a confidence and spells it out."""

    name: ClassVar[ExtractorName]
    needs_parse: ClassVar[bool] = False

    def __init__(
        self, shape: Shape = "triples", max_expansion: int = MAX_EXPANSION, confidence: Logistic | None = None
    ) -> None:
        self.shape: Shape = shape
        self.max_expansion = max_expansion
        self.confidence = confidence or load_model(f"{self.name}-{shape}")

    @abstractmethod
    def draft(self, sentence: Sentence) -> list[Draft]: ...

    def extract_all(self, sentences: Sequence[Sentence]) -> list[list[Extraction]]:
        """The extractions of each analysed sentence. None may be empty of tokens."""
        return [self.finish(sentence, self.draft(sentence)) for sentence in sentences]

    def finish(self, sentence: Sentence, drafts: list[Draft]) -> list[Extraction]:
        chance = self.confidence.chance
        for draft in drafts:
            draft.confidence = chance(draft.features)
        return finish(sentence, drafts, self.name) if drafts else []
