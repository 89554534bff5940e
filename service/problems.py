"""Failed requests, as RFC 9457 problem details."""

from http import HTTPStatus
from typing import Any

import orjson
from pydantic import BaseModel, Field
from starlette.responses import Response

MEDIA_TYPE = "application/problem+json"


class ProblemDetails(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="The cause.")


class Problem(Exception):
    def __init__(self, status: int, detail: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status, self.detail = status, detail
        self.headers = {"Retry-After": "1"} if headers is None and status == 503 else headers

    def details(self) -> dict[str, Any]:
        return ProblemDetails(title=HTTPStatus(self.status).phrase, status=self.status, detail=self.detail).model_dump()

    def response(self) -> Response:
        return Response(orjson.dumps(self.details()), self.status, self.headers, MEDIA_TYPE)


def documented(**causes: str) -> dict[int | str, dict[str, Any]]:
    """OpenAPI responses, from `status_404="why"`."""
    content = {MEDIA_TYPE: {"schema": ProblemDetails.model_json_schema()}}
    return {name.removeprefix("status_"): {"description": cause, "content": content} for name, cause in causes.items()}
