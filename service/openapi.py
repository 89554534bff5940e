"""What the OpenAPI document says of requests. The routes read their own bodies, so FastAPI knows nothing of them."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from .gate import JSON_LINES
from .problems import documented
from .schemas import ExtractRequest, RequestOptions, TagRequest

_SCHEMAS = "#/components/schemas/{model}"
_EXTRACT_EXAMPLES = {
    "text": {"value": {"text": "Ada said the engine does not originate ideas. She was born in London."}},
    "sentences": {"value": {"sentences": ["Beavers eat bark."], "method": "rv-doe-sl", "threshold": 9}},
    "documents": {"value": {"documents": [{"id": "a", "text": "In 1891 Curie moved to Paris."}], "shape": "clauses"}},
}
_TAG_EXAMPLES = {
    "given pairs": {
        "value": {"sentences": [{"text": "Ada wrote the notes.", "pairs": [{"subject": [0, 3], "object": [10, 19]}]}]}
    },
    "proposed pairs": {"value": {"sentences": [{"text": "Ada wrote the notes in 1843."}]}},
}


def _json_body(model: type[BaseModel], examples: dict[str, Any]) -> dict[str, Any]:
    content = {"schema": {"$ref": _SCHEMAS.format(model=model.__name__)}, "examples": examples}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}


FAILURES = documented(
    status_400="The body cannot be read.",
    status_401="The service has a key, and it was not sent.",
    status_403="The request is from another site's page, or its Host is foreign.",
    status_408="The body came too slowly.",
    status_413="The request is past a limit.",
    status_415="The Content-Encoding is not gzip.",
    status_422="A field is wrong.",
    status_503="A queue is full, or the HNN4ORT worker is down.",
    status_504="A deadline passed.",
)
STREAM_BODY = {
    "parameters": [
        {"name": name, "in": "query", "description": schema["description"], "schema": schema.get("anyOf", [schema])[0]}
        for name, schema in RequestOptions.model_json_schema()["properties"].items()
    ],
    "requestBody": {
        "content": {
            "text/plain": {
                "schema": {"type": "string"},
                "example": '"Beavers eat bark."\n{"id": 7, "text": "Ada wrote the notes."}\n',
            },
            JSON_LINES: {},
        }
    },
}
CORENLP_BODY = {
    "parameters": [
        {"name": "properties", "in": "query", "schema": {"type": "string"}, "example": '{"annotators": "openie"}'}
    ],
    "requestBody": {"content": {"text/plain": {"schema": {"type": "string"}, "example": "Herons catch frogs."}}},
}
EXTRACT_BODY = _json_body(ExtractRequest, _EXTRACT_EXAMPLES)
TAG_BODY = _json_body(TagRequest, _TAG_EXAMPLES)


def complete(app: FastAPI, has_key: bool) -> None:
    """Adds the schemas that the bodies refer to, and the key."""
    document = app.openapi()
    _, schemas = models_json_schema([(ExtractRequest, "validation"), (TagRequest, "validation")], ref_template=_SCHEMAS)
    document["components"]["schemas"] |= schemas["$defs"]
    if has_key:
        document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for path in document["paths"].values():
            path.get("post", {})["security"] = [{"key": []}]
