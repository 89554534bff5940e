"""Writes the replies of `/extract`, `/extract/stream` and `/tag`."""

import asyncio
import weakref
import zlib
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from tempfile import SpooledTemporaryFile

import orjson
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ..discourse.items import Item
from ..routers import Pipeline, SentenceResult
from ..routers.pairs import TaggedSentence, pair_sentences, tag_pairs
from .backlog import Backlog
from .engine import ERRORS, Engine, slices
from .gate import JSON_LINES
from .graph_reply import MOST_SENTENCES, graph_reply
from .problems import Problem
from .schemas import ItemError, TagSentence
from .threads import in_thread

_PLAIN_BYTES = 2_000_000


@dataclass
class TagReply:
    errors: list[ItemError]
    sentences: list[TaggedSentence]


class SentencesResponse(Response):
    """A JSON object whose `sentences` come a window at a time.

    It is held until it is whole, so that a failure can still set the status. A reply is some twenty times the
    size of its request, so past the first megabytes it is held compressed, and then in a file that has no name.
    """

    def __init__(self) -> None:
        super().__init__(media_type="application/json")
        self._opening, self._size = b"", 0
        self._plain: list[bytes] = []
        self._compressed, self._lengths = SpooledTemporaryFile(_PLAIN_BYTES), []  # noqa: SIM115
        weakref.finalize(self, self._compressed.close)  # a reply may be given up at any point

    def add(self, sentences: Sequence[object]) -> None:
        part = b"," * bool(self._plain) + orjson.dumps(sentences)[1:-1]
        if self._size < _PLAIN_BYTES:
            self._plain.append(part)
        else:
            self._lengths.append(self._compressed.write(zlib.compress(part, 1)))
        self._size += len(part)

    def with_fields(self, **fields: object) -> Response:
        self._opening = orjson.dumps({**fields, "sentences": []})[:-2]
        self.headers["content-length"] = str(len(self._opening) + self._size + 2)
        return self

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        held = b"".join([self._opening, *self._plain])
        self._compressed.seek(0)
        for length in self._lengths:
            await send({"type": "http.response.body", "body": held, "more_body": True})
            await asyncio.sleep(0)
            held = zlib.decompress(self._compressed.read(length))
        await send({"type": "http.response.body", "body": held + b"]}"})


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


async def extract_reply(engine: Engine, pipeline: Pipeline, items: Backlog, with_graph: bool) -> Response:
    if with_graph and len(items) > MOST_SENTENCES:
        raise Problem(413, f"a graph may be of at most {MOST_SENTENCES:,} sentences; for more, use hybrid-openie merge")
    reply, errors, count, held = SentencesResponse(), [], 0, []
    async for results in engine.results(pipeline, items):
        reply.add(results)
        errors += _errors(results, count)
        count += len(results)
        held += results if with_graph else ()
        results.clear()  # or it would be held while the next window is made
    graph = {}
    if with_graph:
        titles = {item.document: item.title for item in items}
        graph["graph"] = await in_thread(partial(graph_reply, held, titles))
    return reply.with_fields(method=pipeline.method, threshold=pipeline.threshold, errors=errors, **graph)


async def stream_lines(
    engine: Engine, pipeline: Pipeline, items: Iterable[Item], errors: list[dict[str, object]]
) -> AsyncIterator[bytes]:
    count = extractions = 0
    async for results in engine.results(pipeline, items):
        errors += _errors(results, count)
        count += len(results)
        extractions += sum([len(result.extractions) for result in results])
        lines = b"".join([orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE) for result in results])
        results.clear()
        yield lines
    summary = {
        "method": pipeline.method,
        "threshold": pipeline.threshold,
        "sentences": count,
        "extractions": extractions,
    }
    yield orjson.dumps({"summary": {**summary, "errors": errors}}, option=orjson.OPT_APPEND_NEWLINE)


async def tag_reply(engine: Engine, pipeline: Pipeline, sentences: Sequence[TagSentence], max_tags: int) -> Response:
    reply, errors, count, tags = SentencesResponse(), [], 0, 0
    for part in slices(sentences, lambda sentence: len(sentence.text) + 30 * len(sentence.pairs or ())):
        given = [(s.text, None if s.pairs is None else [(pair.subject, pair.object) for pair in s.pairs]) for s in part]
        found = await engine.with_worker(pair_sentences, pipeline, given)
        tags += sum([len(paired.sentence.words) * len(paired.pairs) for paired in found])
        if tags > max_tags:
            raise Problem(413, f"a reply may hold at most {max_tags:,} tags: tokens times pairs, over all sentences")
        reply.add(await engine.with_worker(tag_pairs, engine.tagger, found))
        errors += [
            {"index": index, "pair": pair, "detail": cause}
            for index, p in enumerate(found, count)
            for pair, cause in p.errors
        ]
        count += len(found)
    ERRORS.inc(len(errors))
    return reply.with_fields(errors=errors)
