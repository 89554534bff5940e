"""Which extractor gets a sentence. `Pipeline` is the way in."""

from ..discourse.mentions import Mention
from ..extractors.extraction import Context, Extraction, Resolved, Shape, Spans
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
    "Mention",
    "Method",
    "Options",
    "Pipeline",
    "Resolved",
    "SentenceResult",
    "Shape",
    "Spans",
]
