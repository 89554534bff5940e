"""What all extractors have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..syntax.sentence import Sentence
from .confidence import Group, Logistic, load_model
from .drafts import Draft
from .extraction import MAX_EXPANSION, Extraction, ExtractorName, Shape
from .spelling import spell


class Extractor(ABC):
    """A subclass drafts extractions; this gives each a confidence."""

    name: ClassVar[ExtractorName]
    needs_parse: ClassVar[bool] = False
    features: ClassVar[Mapping[Shape, tuple[Group, ...]]]
    """The groups of features that its drafts have."""

    def __init__(
        self, shape: Shape = "triples", max_expansion: int = MAX_EXPANSION, confidence: Logistic | None = None
    ) -> None:
        self.shape: Shape = shape
        self.max_expansion = max_expansion
        self.confidence = confidence or load_model(f"{self.name}-{shape}", *self.features[shape])

    @abstractmethod
    def draft(self, sentence: Sentence) -> list[Draft]: ...

    def draft_all(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        """The drafts of each analysed sentence, with their confidences. None may be empty of tokens."""
        return [self.scored(self.draft(sentence)) for sentence in sentences]

    def extract_all(self, sentences: Sequence[Sentence]) -> list[list[Extraction]]:
        return list(map(spell, sentences, self.draft_all(sentences)))

    def scored(self, drafts: list[Draft]) -> list[Draft]:
        for draft in drafts:
            draft.confidence, draft.extractor = self.confidence.chance(draft.features), self.name
        return drafts
