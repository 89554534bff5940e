"""What the pipeline needs of a set of models."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from .networks import shipped_models
from .sentence import Sentence
from .spacy_models import SpacyModels


class Analyser(Protocol):
    def tokenize(self, text: str, offset: int = 0) -> Sentence: ...

    def tag(self, sentences: Sequence[Sentence]) -> None:
        """Fills in tags and chunks."""

    def parse(self, sentences: Sequence[Sentence]) -> None:
        """Fills in tags, a tree and entities."""


@cache
def load_analyser(spacy_model: str | None = None) -> Analyser:
    """The shipped models, or the named spaCy pipeline; loaded once in a process."""
    return SpacyModels(spacy_model) if spacy_model else shipped_models()
