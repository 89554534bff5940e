"""Writes the replies of `/extract`, `/extract/stream` and `/tag`."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from dataclasses import dataclass

import orjson
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ..routers import Pipeline, SentenceResult
from ..routers.pairs import TaggedSentence, pair_sentences, tag_pairs
from ..routers.results import Item
from .engine import ERRORS, Engine, slices
from .gate import JSON_LINES
from .problems import Problem
from .schemas import ItemError, TagSentence


@dataclass
class TagReply:
    errors: list[ItemError]
    sentences: list[TaggedSentence]


class PartsResponse(Response):
    """JSON that is never joined, since a large reply would then be in memory twice."""

    def __init__(self, parts: Sequence[bytes]) -> None:
        super().__init__(headers={"content-length": str(sum(map(len, parts)))}, media_type="application/json")
        self._parts = parts if len(parts) > 3 else [b"".join(parts)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        for place, part in enumerate(self._parts, 1):
            await send({"type": "http.response.body", "body": part, "more_body": place < len(self._parts)})


class LinesResponse(Response):
    """JSON Lines. The status waits for the first lines, so that an early failure can still set it."""

    def __init__(self, chunks: AsyncGenerator[bytes]) -> None:
        super().__init__()
        self._chunks = chunks

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = {"type": "http.response.start", "status": 200, "headers": [(b"content-type", JSON_LINES.encode())]}
        try:
            async for chunk in self._chunks:
                if start:
                    await send(start)
                    start = {}
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        finally:
            await self._chunks.aclose()
        await send({"type": "http.response.body", "body": b""})


def _errors(results: Iterable[SentenceResult], start: int) -> list[dict[str, object]]:
    return [
        {"index": index, "document": r.document, "detail": r.error} for index, r in enumerate(results, start) if r.error
    ]


def _with_sentences(fields: dict[str, object], arrays: list[bytes]) -> Response:
    """An object with these fields, whose `sentences` are the members of the arrays."""
    parts = [orjson.dumps(fields)[:-1] + b',"sentences":[']
    while arrays:
        parts.append(b"," * (len(parts) > 1) + arrays.pop(0)[1:-1])
    return PartsResponse([*parts, b"]}"])


async def extract_reply(engine: Engine, pipeline: Pipeline, items: Sequence[Item]) -> Response:
    arrays, errors, count = [], [], 0
    async for results in engine.results(pipeline, items):
        arrays.append(orjson.dumps(results))
        errors += _errors(results, count)
        count += len(results)
    return _with_sentences({"method": pipeline.method, "threshold": pipeline.threshold, "errors": errors}, arrays)


async def stream_lines(
    engine: Engine, pipeline: Pipeline, items: Sequence[Item], errors: list[dict[str, object]]
) -> AsyncIterator[bytes]:
    count = extractions = 0
    async for results in engine.results(pipeline, items):
        errors += _errors(results, count)
        count, extractions = (count + len(results), extractions + sum([len(result.extractions) for result in results]))
        yield b"".join([orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE) for result in results])
    summary = {
        "method": pipeline.method,
        "threshold": pipeline.threshold,
        "sentences": count,
        "extractions": extractions,
    }
    yield orjson.dumps({"summary": {**summary, "errors": errors}}, option=orjson.OPT_APPEND_NEWLINE)


async def tag_reply(engine: Engine, pipeline: Pipeline, sentences: Sequence[TagSentence], max_tags: int) -> Response:
    arrays, errors, count, tags = [], [], 0, 0
    for part, _ in slices(sentences, lambda sentence: len(sentence.text) + 30 * len(sentence.pairs or ())):
        given = [(s.text, None if s.pairs is None else [(pair.subject, pair.object) for pair in s.pairs]) for s in part]
        found = await engine.with_worker(pair_sentences, pipeline, given)
        tags += sum([len(paired.sentence.words) * len(paired.pairs) for paired in found])
        if tags > max_tags:
            raise Problem(413, f"a reply may hold at most {max_tags:,} tags: tokens times pairs, over all sentences")
        arrays.append(orjson.dumps(await engine.with_worker(tag_pairs, engine.tagger, found)))
        errors += [
            {"index": index, "pair": pair, "detail": cause}
            for index, p in enumerate(found, count)
            for pair, cause in p.errors
        ]
        count += len(found)
    ERRORS.inc(len(errors))
    return _with_sentences({"errors": errors}, arrays)
