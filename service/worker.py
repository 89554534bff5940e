"""The HNN4ORT worker: tags argument pairs for the API, in batches across requests."""

from typing import Annotated, Self

import orjson
from fastapi import FastAPI, Request, Response
from prometheus_client import Counter
from pydantic import BaseModel, Field, model_validator

from ..extractors.hnn4ort.network import shipped_tagger
from ..extractors.hnn4ort.tagging import Query
from .admission import Admission
from .application import base_app
from .batcher import Batcher
from .bodies import json_text, read_model
from .problems import Problem
from .remote import CALL_TAGS
from .settings import Settings

_PAIRS = Counter("openie_worker_pairs", "Argument pairs tagged.")


class _Call(BaseModel):
    queries: Annotated[list[Query], Field(fail_fast=True)]

    @model_validator(mode="after")
    def _check_pairs(self) -> Self:
        for forms, tags, pairs in self.queries:
            if len(forms) != len(tags) or not all(
                0 <= a < b <= len(forms) and 0 <= c < d <= len(forms) for a, b, c, d in pairs
            ):
                raise ValueError("each query needs a tag for each word, and pairs within its words")
        return self


def create_worker(settings: Settings) -> FastAPI:
    app = base_app(settings, title="hybrid-openie worker", docs_url=None)
    tagger, batcher, admission = shipped_tagger(), Batcher(CALL_TAGS), Admission("tagging", settings.max_queue_bytes)

    @app.get("/readyz")
    async def readyz() -> dict[str, str]:
        return {"status": "ready"}

    @app.post("/sequences")
    async def sequences(request: Request) -> Response:
        queries = read_model(_Call, json_text(request.state.body), settings.max_items, strict=False).queries
        tags = sum(len(query.forms) * len(query.pairs) for query in queries)
        if tags > 2 * CALL_TAGS:
            raise Problem(413, f"a call may ask for at most {2 * CALL_TAGS:,} tags")
        with admission.admit(tags):
            answers = await batcher.submit(tagger.tag, queries, tags)
        _PAIRS.inc(sum(map(len, answers)))
        return Response(orjson.dumps(answers, default=tuple), media_type="application/json")

    return app
