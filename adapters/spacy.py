"""`nlp.add_pipe("hybrid_openie")`: DepOE on a `Doc`'s own parse, with the facts in `doc._.extractions`.

spaCy imports this module whenever it builds any pipeline, so the rest is imported only on use.
"""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from ..extractors.extraction import Extraction, Shape

_KEY = "hybrid_openie"


@dataclass
class SpanExtraction:
    """A phrase is a list of `Span`s, since it may have gaps. `extraction` has its text, confidence and context."""

    subject: list[Span]
    relation: list[Span]
    object: list[Span]
    arguments: list[list[Span]]
    extraction: "Extraction"


def _extractions(doc: Doc) -> list[SpanExtraction]:
    """Built on demand from plain data, so that a `Doc` can still be saved or sent between processes."""
    from ..extractors.extraction import Context, Extraction, Spans

    def phrase(offsets: Any) -> list[Span]:
        return [span for start, end in offsets if (span := doc.char_span(start, end)) is not None]

    found = []
    for stored in doc.user_data.get(_KEY, ()):
        spans = Spans(**stored["spans"])
        extraction = Extraction(
            **{**stored, "spans": spans, "context": [Context(**reason) for reason in stored["context"]]}
        )
        phrases = map(phrase, (spans.subject, spans.relation, spans.object))
        found.append(
            SpanExtraction(next(phrases), next(phrases), next(phrases), list(map(phrase, spans.arguments)), extraction)
        )
    return found


class Component:
    def __init__(self, shape: str, min_confidence: float | None) -> None:
        from ..extractors.depoe import DepOE
        from ..routers import Options

        self._options = Options("depoe", shape=cast("Shape", shape), min_confidence=min_confidence)
        self._extractor = DepOE(self._options.shape)

    def __call__(self, doc: Doc) -> Doc:
        from ..syntax.spacy_models import sentence_of

        if doc.text.strip() and not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
            raise ValueError("hybrid_openie needs tags and a parse: add it after a tagger and a parser")
        sentences = [sentence for sentence in map(sentence_of, doc.sents) if sentence.words] if doc.text.strip() else []
        found = [e for extractions in self._extractor.extract_all(sentences) for e in extractions]
        doc.user_data[_KEY] = [asdict(e) for e in self._options.confident(found)]
        return doc


@Language.factory(
    "hybrid_openie",
    default_config={"shape": "triples", "min_confidence": None},
    requires=["token.dep", "token.tag"],
    assigns=["doc._.extractions"],
)
def make_component(nlp: Language, name: str, shape: str, min_confidence: float | None) -> Component:
    Doc.set_extension("extractions", getter=_extractions, force=True)
    return Component(shape, min_confidence)
