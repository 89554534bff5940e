"""Everything that a pipeline's results depend on, besides the text."""

from dataclasses import dataclass
from typing import get_args

from ..extractors.drafts import Draft
from ..extractors.extraction import MAX_EXPANSION, Shape
from .methods import DEFAULT_METHOD, Method, checked_threshold

MAX_TOKENS = 1000
LEAST_ASSERTED_CONFIDENCE = 0.5
"""With no `min_confidence`, an asserted triple below this is left out."""


@dataclass(frozen=True)
class Options:
    """Raises ValueError for a wrong option. `threshold` is set to the method's default if it is not given.

    Attributes:
        method: An extractor, or a hybrid that routes each sentence to one.
        threshold: For `auto`, from 0 (quickest) to 1 (most careful); words for `*-sl`; a confidence for `*-c`.
        shape: `triples` are binary and minimal; `clauses` are n-ary and unsplit.
        min_confidence: Extractions below it are left out. None leaves out only doubtful asserted `triples`.
        spacy_model: An installed spaCy pipeline to use in place of the shipped tagger and parser.
        max_tokens: A longer sentence gets a `FailedSentence`.
        max_expansion: A coordination that would give more triples stays unsplit.
        resolve: Whether to resolve each document's references, for `mentions` and `resolved`.
        large_model: An installed spaCy pipeline for the sentences that `auto`'s full parser doubts.
    """

    method: Method = DEFAULT_METHOD
    threshold: float | None = None
    shape: Shape = "triples"
    min_confidence: float | None = None
    spacy_model: str | None = None
    max_tokens: int = MAX_TOKENS
    max_expansion: int = MAX_EXPANSION
    resolve: bool = True
    large_model: str | None = None

    def __post_init__(self) -> None:
        if self.shape not in get_args(Shape):
            raise ValueError(f"unknown shape {self.shape!r}; use triples or clauses")
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise ValueError("min_confidence is from 0 to 1")
        if self.large_model and self.spacy_model:
            raise ValueError("spacy_model parses every sentence, which leaves none for large_model; give one of them")
        if self.large_model and self.method != "auto":
            raise ValueError(f"only auto uses large_model; for {self.method}, give the pipeline as spacy_model")
        object.__setattr__(self, "threshold", checked_threshold(self.method, self.threshold))

    def confident(self, drafts: list[Draft]) -> list[Draft]:
        """Those that `min_confidence` keeps."""
        if self.min_confidence is not None:
            return [draft for draft in drafts if draft.confidence >= self.min_confidence]
        if self.shape == "triples":
            return [draft for draft in drafts if draft.confidence >= LEAST_ASSERTED_CONFIDENCE or draft.context]
        return drafts
