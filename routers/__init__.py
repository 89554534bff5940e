"""Which extractor gets a sentence. `Pipeline` is the way in."""

from ..extractors.extraction import Context, Extraction, Shape, Spans
from .methods import DEFAULT_METHOD, METHODS, Method
from .options import Options
from .pipeline import Pipeline
from .results import FailedSentence, SentenceResult

__all__ = [
    "DEFAULT_METHOD",
    "METHODS",
    "Context",
    "Extraction",
    "FailedSentence",
    "Method",
    "Options",
    "Pipeline",
    "SentenceResult",
    "Shape",
    "Spans",
]
