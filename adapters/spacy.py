"""`nlp.add_pipe("hybrid_openie")`: DepOE on a `Doc`'s own parse, with the facts in `doc._.extractions`.

spaCy imports this module whenever it builds any pipeline, so the rest is imported only on use.
"""

import zlib
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from pydantic import TypeAdapter

    from ..extractors.extraction import Extraction, Shape, Spans

Offsets = list[tuple[int, int]]

_KEY = "hybrid_openie"


@dataclass
class SpanExtraction:
    """A phrase is a list of `Span`s, since it may have gaps. `extraction` has its text, confidence and context."""

    subject: list[Span]
    relation: list[Span]
    object: list[Span]
    arguments: list[list[Span]]
    extraction: "Extraction"


def _moved(spans: "Spans", by: int) -> "Spans":
    def phrase(offsets: Offsets) -> Offsets:
        return [(start + by, end + by) for start, end in offsets]

    return replace(
        spans,
        subject=phrase(spans.subject),
        relation=phrase(spans.relation),
        object=phrase(spans.object),
        arguments=list(map(phrase, spans.arguments)),
    )


def _name(number: int, words: str) -> str:
    """Of a sentence's extraction of that number, which stretches over those words."""
    return f"{_KEY}:{number}:{zlib.crc32(words.encode(errors='replace'))}"


def _keys(doc: Doc) -> list[Any]:
    return [
        key
        for key in doc.user_data
        if isinstance(key, tuple) and len(key) == 4 and key[0] == "._." and key[1].startswith(f"{_KEY}:")
    ]


def _store(doc: Doc, text: str, sentence_start: int, number: int, extraction: "Extraction") -> None:
    """As plain data, which can be saved, and keyed as a `Span`'s attribute, which spaCy moves with its words."""
    spans = extraction.spans
    edges = [
        edge
        for phrase in (spans.subject, spans.relation, spans.object, *spans.arguments)
        for span in phrase
        for edge in span
    ]
    start, end = min(edges), max(edges)
    stored = asdict(replace(extraction, spans=_moved(spans, -start)))
    key: Any = "._.", _name(number, text[start:end]), start, end
    doc.user_data[key] = [start - sentence_start, number, stored]


@cache
def _loader() -> "TypeAdapter[Extraction]":
    from pydantic import TypeAdapter

    from ..extractors.extraction import Extraction

    return TypeAdapter(Extraction)


def _extractions(doc: Doc) -> list[SpanExtraction]:
    def phrase(offsets: Offsets) -> list[Span]:
        """Tokens may have been merged since."""
        spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in offsets)
        return list(dict.fromkeys(span for span in spans if span is not None))

    text, found = doc.text, {}
    for key in _keys(doc):
        (_, name, start, end), (lead, number, stored) = key, doc.user_data[key]
        # `Span.as_doc` also copies what lies outside the span, which `Doc.from_docs` may lay on other words.
        if 0 <= start < end <= len(text) and name == _name(number, text[start:end]):
            extraction = _loader().validate_python(stored)
            spans = extraction.spans = _moved(extraction.spans, start)
            found[start - lead, number, start] = SpanExtraction(
                phrase(spans.subject),
                phrase(spans.relation),
                phrase(spans.object),
                list(map(phrase, spans.arguments)),
                extraction,
            )
    return [found[place] for place in sorted(found)]


class Component:
    def __init__(self, shape: str, min_confidence: float | None) -> None:
        from ..extractors.depoe import DepOE
        from ..routers import Options

        self._options = Options("depoe", shape=cast("Shape", shape), min_confidence=min_confidence)
        self._extractor = DepOE(self._options.shape)

    def __call__(self, doc: Doc) -> Doc:
        from ..discourse.given import read_given
        from ..extractors.spelling import spell
        from ..syntax.spacy_models import parsed_sentences

        text = doc.text
        if text.strip() and not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
            raise ValueError("hybrid_openie needs tags and a parse: add it after a tagger and a parser")
        sentences = parsed_sentences(doc) if text.strip() else []
        for key in _keys(doc):
            del doc.user_data[key]
        for analysis in read_given(text, sentences, self._extractor.draft_all(sentences)):
            for number, extraction in enumerate(spell(analysis.sentence, self._options.confident(analysis.drafts))):
                _store(doc, text, analysis.sentence.offset, number, extraction)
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
