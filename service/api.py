"""The API's routes."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse

from ..routers import Pipeline
from . import openapi
from .application import base_app
from .bodies import json_text, parse_json, read_model, read_text, validate
from .corenlp.annotation import annotated_reply
from .corenlp.properties import Properties
from .engine import ERRORS, Engine, Text
from .gate import JSON_LINES
from .problems import Problem, documented
from .replies import LinesResponse, TagReply, extract_reply, stream_lines, tag_reply
from .schemas import Document, ExtractReply, ExtractRequest, RequestOptions, TagRequest
from .settings import Settings
from .threads import Checkpoint, in_thread

_PLAYGROUND = Path(__file__).parent / "playground"
_PLAYGROUND_POLICY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",  # or after an upgrade a browser might mix old scripts with new
}


def create_api(settings: Settings, waits_for_worker: bool) -> FastAPI:
    engine, max_items = Engine(settings), settings.max_items

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        watcher = asyncio.create_task(engine.watch_worker())
        yield
        watcher.cancel()

    app = base_app(
        settings,
        engine.check_room,
        title="hybrid-openie",
        summary="English text to (subject, relation, object) facts.",
        lifespan=lifespan,
    )

    @app.post("/extract", response_model=ExtractReply, responses=openapi.FAILURES, openapi_extra=openapi.EXTRACT_BODY)
    async def extract(request: Request) -> Response:
        """The facts in a text, in sentences or in documents. The options may also be in the query."""
        size = len(request.state.body)
        asked = read_model(ExtractRequest, json_text(_take_body(request)), max_items)
        pipeline = engine.pipeline(_with_query(asked, request))
        with engine.queue(pipeline).admit(size):
            items, with_graph = await engine.split(_entries(asked)), asked.graph
            del asked  # the items have the text now
            return await extract_reply(engine, pipeline, items, with_graph)

    @app.post(
        "/extract/stream",
        response_class=Response,
        responses={200: {"content": {JSON_LINES: {}}}, **openapi.FAILURES},
        openapi_extra=openapi.STREAM_BODY,
    )
    async def extract_stream(request: Request) -> Response:
        """JSON Lines in and out.

        Each line in is a sentence, as a string, or a document, as `{id, text, title}`. Each line out is a sentence's
        result. The last is `{"summary": ...}`, or `{"problem": ...}` if the work could not be finished.
        """
        pipeline = engine.pipeline(_query_options(request))
        return LinesResponse(_stream(engine, pipeline, _take_body(request), max_items))

    @app.post("/tag", response_model=TagReply, responses=openapi.FAILURES, openapi_extra=openapi.TAG_BODY)
    async def tag(request: Request) -> Response:
        """HNN4ORT's tag sequence for each pair of arguments."""
        if request.query_params:
            raise Problem(422, "/tag takes no query")
        asked = read_model(TagRequest, json_text(request.state.body), max_items)
        pipeline = engine.pipeline(RequestOptions(method="hnn4ort"))
        with engine.queue(pipeline).admit(len(request.state.body)):
            return await tag_reply(engine, pipeline, asked.sentences, settings.max_tags)

    @app.post("/", tags=["CoreNLP"], responses=openapi.FAILURES, openapi_extra=openapi.CORENLP_BODY)
    async def annotate(request: Request) -> Response:
        """Stanford CoreNLP's JSON protocol, for `openie`. The body is the text."""
        properties, size = Properties.of(request.query_params), len(request.state.body)
        pipeline = engine.pipeline(RequestOptions(shape="triples", resolve=properties.resolves))
        with engine.queue(pipeline).admit(size):
            return await annotated_reply(engine, pipeline, read_text(_take_body(request)), properties)

    @app.get("/ping", tags=["CoreNLP"], response_class=PlainTextResponse)
    async def ping() -> str:
        """How CoreNLP's clients ask whether it is alive."""
        return "pong\n"

    @app.get("/readyz", tags=["operations"], responses=documented(status_503="Still starting."))
    async def readyz() -> dict[str, str]:
        """The models are warm, and a child worker has started."""
        if waits_for_worker and not engine.worker_has_started:
            raise Problem(503, "the HNN4ORT worker is still starting")
        return {"status": "ready"}

    for page in _PLAYGROUND.rglob("*.*"):
        path = page.relative_to(_PLAYGROUND).as_posix()
        app.router.add_route(f"/{path.removesuffix('index.html')}", _serving(page))
    openapi.complete(app, has_key=bool(settings.api_key))
    return app


def _take_body(request: Request) -> bytes:
    """So that a large one is freed as soon as it is decoded."""
    body = request.state.body
    del request.state.body
    return body


def _entries(asked: ExtractRequest) -> Sequence[str | Text]:
    if asked.text:
        return [(asked.text, None, asked.title)]
    return asked.sentences or [(document.text, document.id, document.title) for document in asked.documents or ()]


def _query_options(request: Request) -> RequestOptions:
    query = request.query_params
    if len(query.multi_items()) > len(query):
        raise Problem(422, "the query gives an option twice")
    return validate(RequestOptions, dict(query), max_items=0, strict=False)


def _with_query(asked: ExtractRequest, request: Request) -> ExtractRequest:
    if not request.scope["query_string"]:
        return asked
    query = _query_options(request).model_dump(exclude_unset=True)
    for name in query.keys() & asked.model_fields_set:
        if getattr(asked, name) not in (None, query[name]):
            raise Problem(422, f"{name}: the query and the body differ")
    return asked.model_copy(update=query)


def _serving(page: Path) -> Any:
    async def serve(_: Request) -> Response:
        return FileResponse(page, headers=_PLAYGROUND_POLICY)

    return serve


async def _stream(engine: Engine, pipeline: Pipeline, body: bytes, max_items: int) -> AsyncGenerator[bytes]:
    if body.count(b"\n") > max_items:
        raise Problem(413, f"a request may hold at most {max_items:,} lines")
    with engine.queue(pipeline).admit(len(body)) as step_aside:
        entries, errors = await in_thread(partial(_read_lines, body, max_items))
        del body
        ERRORS.inc(len(errors))
        items = await engine.split(entries)
        del entries
        async for chunk in stream_lines(engine, pipeline, items, errors):
            with step_aside():
                yield chunk


def _read_lines(
    body: bytes, max_items: int, checkpoint: Checkpoint
) -> tuple[list[str | Text], list[dict[str, object]]]:
    """Each good line's sentence or document, and an error for each bad line."""
    entries, errors = [], []
    for number, line in enumerate(BytesIO(body), 1):
        checkpoint()
        if line.strip():
            try:
                value = parse_json(json_text(line), max_items)
                document = None if isinstance(value, str) else validate(Document, value, max_items)
                entries.append((document.text, document.id, document.title) if document else value)
            except Problem as problem:
                errors.append({"line": number, "detail": problem.detail})
    return entries, errors
