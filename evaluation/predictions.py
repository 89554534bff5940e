"""Our extractions in the scorers' terms."""

from collections.abc import Iterable

from ..routers import Extraction, SentenceResult
from .carb import Proposition


def as_fact(extraction: Extraction) -> Proposition:
    arguments = filter(None, [extraction.subject, extraction.object, *extraction.arguments])
    return Proposition(extraction.relation, tuple(arguments), extraction.confidence)


def as_predictions(results: Iterable[SentenceResult]) -> dict[str, list[Proposition]]:
    """Every extraction, asserted or not, as the benchmarks' gold has both."""
    return {result.text: list(map(as_fact, result.extractions)) for result in results}
