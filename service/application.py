"""What the API's and the worker's applications have in common."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from .gate import Gate, Screen
from .metrics import metrics_response
from .problems import Problem
from .settings import Settings


def base_app(settings: Settings, screen: Screen = lambda scope, body: None, **options: Any) -> FastAPI:
    app = FastAPIOffline(version=version("hybrid-openie"), redoc_url=None, redirect_slashes=False, **options)
    app.add_middleware(Gate, settings=settings, screen=screen)
    app.state.screen = screen

    @app.exception_handler(HTTPException)
    async def as_problem(request: Request, error: HTTPException) -> Response:
        detail = "there is no such path; see /docs" if error.status_code == 404 else error.detail
        return Problem(error.status_code, detail, dict(error.headers or {})).response()

    @app.get("/healthz", tags=["operations"])
    async def healthz() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @app.get("/metrics", tags=["operations"], response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def metrics() -> Response:
        """Prometheus metrics."""
        return metrics_response()

    return app
