"""Results as CoreNLP's sentences: tokens with Java's offsets, and triples whose spans count tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from starlette.responses import Response

from ...extractors.extraction import Extraction, Span
from ...routers import Pipeline, SentenceResult
from ...syntax.networks import shipped_models
from ...syntax.sentence import Sentence
from ..engine import Engine, slices
from ..replies import SentencesResponse
from .properties import Properties

_SPACE, _WORD = re.compile(r"\s*"), re.compile(r"\S+")


class _Token(NamedTuple):
    start: int
    end: int
    tag: str


async def annotated_reply(engine: Engine, pipeline: Pipeline, text: str, properties: Properties) -> Response:
    reply, annotator = SentencesResponse(), _Annotator(text, properties.is_tokenized)
    items = await engine.collect(partial(properties.items, text), len(text))
    async for results in engine.results(pipeline, items):
        for part in slices(results, lambda result: len(result.text)):
            cost = sum([len(result.text) for result in part])
            reply.add(await engine.take_turn(partial(annotator.annotate, part), cost))
    return reply.with_fields()


class _Annotator:
    """Takes a text's results in order. It tags them anew, since what was analysed may lack a label or add a lead-in."""

    def __init__(self, text: str, is_tokenized: bool) -> None:
        self._text, self._tokens = text, _given_tokens if is_tokenized else _own_tokens
        self._sentences = 0
        self._place = self._units = 0
        """How far the text has been given, in code points and in UTF-16 units."""

    def annotate(self, results: Sequence[SentenceResult]) -> list[dict[str, Any]]:
        models = shipped_models()
        sentences = [models.tokenize("" if result.error else result.text, result.start) for result in results]
        models.parse_quickly(sentences)  # its tags are better than the tagger's
        return [self._sentence(result, self._tokens(sentence)) for result, sentence in zip(results, sentences)]

    def _sentence(self, result: SentenceResult, tokens: list[_Token]) -> dict[str, Any]:
        described = {
            "index": self._sentences,
            "openie": _triples(result.extractions, tokens),
            "tokens": list(self._described(tokens)),
        }
        self._sentences += 1
        if result.error:
            self._advance(result.end)
            described["error"] = result.error
        return described

    def _described(self, tokens: list[_Token]) -> Iterator[dict[str, Any]]:
        text = self._text
        for index, (start, end, tag) in enumerate(tokens, 1):
            before, begin = self._advance(start), self._units
            word = self._advance(end)
            following = tokens[index].start if index < len(tokens) else next(_SPACE.finditer(text, end)).end()
            yield {
                "index": index,
                "word": word,
                "originalText": word,
                "characterOffsetBegin": begin,
                "characterOffsetEnd": self._units,
                "pos": tag,
                "before": before,
                "after": text[end:following],
            }

    def _advance(self, place: int) -> str:
        passed, self._place = self._text[self._place : place], place
        self._units += len(passed) if passed.isascii() else len(passed.encode("utf-16-le")) // 2
        return passed


def _own_tokens(sentence: Sentence) -> list[_Token]:
    offset = sentence.offset
    return [
        _Token(offset + start, offset + start + len(word), tag)
        for start, word, tag in zip(sentence.starts, sentence.words, sentence.tags)
    ]


def _given_tokens(sentence: Sentence) -> list[_Token]:
    """What stands between spaces, each with the tag of its first part."""
    offset, tags = sentence.offset, [*sentence.tags, "SYM"]
    return [
        _Token(offset + word.start(), offset + word.end(), tags[bisect_left(sentence.starts, word.start())])
        for word in _WORD.finditer(sentence.text)
    ]


def _triples(extractions: list[Extraction], tokens: list[_Token]) -> list[dict[str, Any]]:
    """The format has no way to mark a triple as not asserted, nor to do without an object."""
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]

    def span(phrase: list[Span], otherwise: int) -> Span:
        """From a phrase's first token to its last. One whose words were all supplied is empty."""
        if not phrase:
            return otherwise, otherwise
        return bisect_right(ends, min(phrase)[0]), bisect_left(starts, max(phrase)[1])

    triples = {}
    for extraction in extractions:
        if extraction.asserted and extraction.object:
            words, spans = extraction.resolved or extraction, extraction.spans
            subject = span(spans.subject, 0)
            relation = span(spans.relation, subject[1])
            triple = {
                "subject": words.subject,
                "subjectSpan": subject,
                "relation": words.relation,
                "relationSpan": relation,
                "object": words.object,
                "objectSpan": span(spans.object, relation[1]),
            }
            triples.setdefault((words.subject, words.relation, words.object), triple)
    return list(triples.values())
