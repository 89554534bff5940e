"""What every request passes through: its id, the checks on its sender, the deadline, and the record of it."""

import asyncio
import base64
import hmac
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from time import perf_counter

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .hosts import SiteCheck
from .logs import describe_exception, log
from .metrics import REQUEST_SECONDS, REQUESTS
from .problems import Problem
from .settings import Settings
from .uploads import BodyReader

JSON_LINES = "application/x-ndjson"
Screen = Callable[[Scope, bytes], None]
"""Sees a request and its body before any routing, and may refuse it with a 503 `Problem`."""

_CORENLP_PATH = "/"
_WORK_PATHS = frozenset([_CORENLP_PATH, "/extract", "/extract/stream", "/tag", "/sequences"])
_PROBE_PATHS = frozenset(["/healthz", "/readyz", "/ping", "/metrics"])
_REQUEST_ID = re.compile(rb"[A-Za-z0-9_.-]{1,64}")
_HUNG_UP = 499
_requests = cache(REQUESTS.labels)


def request_id(headers: dict[bytes, bytes]) -> bytes:
    given = headers.get(b"x-request-id", b"")
    return given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8).encode()


def own_headers(identifier: bytes) -> list[tuple[bytes, bytes]]:
    return [(b"x-request-id", identifier), (b"x-content-type-options", b"nosniff")]


def record(identifier: bytes, path: str, status: int, began: float) -> None:
    seconds, label = perf_counter() - began, path if path in _WORK_PATHS or path in _PROBE_PATHS else "other"
    _requests(label, status).inc()
    if status == 200:
        REQUEST_SECONDS.labels(label).observe(seconds)
    if path not in _PROBE_PATHS:
        log("request", id=identifier.decode(), path=label, status=status, seconds=round(seconds, 4))


def _given_key(authorization: bytes, takes_password: bool) -> bytes:
    scheme, _, credentials = authorization.partition(b" ")
    if takes_password and scheme.lower() == b"basic":
        with suppress(ValueError):
            return base64.b64decode(credentials).partition(b":")[2]
    return credentials.strip() if scheme.lower() == b"bearer" else b""


class _Reply:
    """Sends a response with its request id, and remembers how far it got."""

    def __init__(self, send: Send, request_id: bytes) -> None:
        self._send, self.request_id = send, request_id
        self.status, self.is_stream, self.is_whole = 0, False, False
        self._sent_for, self._sending_since = 0.0, 0.0

    @property
    def seconds_sending(self) -> float:
        """Spent waiting for the client to read, which is not work."""
        return self._sent_for + (perf_counter() - self._sending_since if self._sending_since else 0)

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            self.is_stream = (b"content-type", JSON_LINES.encode()) in message["headers"]
            message["headers"] = [*message["headers"], *own_headers(self.request_id)]
        else:
            self.is_whole = not message.get("more_body")
        self._sending_since = perf_counter()
        try:
            await self._send(message)
        finally:
            self._sent_for, self._sending_since = self.seconds_sending, 0.0

    async def fail(self, problem: Problem, scope: Scope) -> None:
        """A stream that has begun ends with the problem in place of its summary."""
        if not self.status:
            await problem.response()(scope, _never, self)
        elif self.is_stream and not self.is_whole:
            await self({"type": "http.response.body", "body": orjson.dumps({"problem": problem.details()}) + b"\n"})
        self.status = problem.status


async def _never() -> Message:
    return await asyncio.Future()


class Gate:
    """ASGI middleware. It reads a request's body whole, and leaves it in `request.state.body`."""

    def __init__(self, app: ASGIApp, settings: Settings, screen: Screen) -> None:
        self._app, self._settings, self._screen = app, settings, screen
        self._check_site, self._read_body = SiteCheck(settings), BodyReader(settings)
        self._key = settings.api_key.get_secret_value().encode() if settings.api_key else b""
        for label in (*_WORK_PATHS, *_PROBE_PATHS, "other"):
            REQUESTS.labels(label, 500)  # Prometheus sees no rise in a series that is born at 1

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, headers, path = perf_counter(), dict(scope["headers"]), scope["path"]
        reply = _Reply(send, request_id(headers))
        try:
            problem = await self._answer(scope, headers, receive, reply)
            if problem:
                async with asyncio.timeout(self._settings.read_timeout):
                    await reply.fail(problem, scope)
        except TimeoutError:
            reply.status = _HUNG_UP
        is_playground = path == _CORENLP_PATH and scope["method"] != "POST"
        record(reply.request_id, "other" if is_playground else path, reply.status, began)
        return None

    async def _answer(
        self, scope: Scope, headers: dict[bytes, bytes], receive: Receive, reply: _Reply
    ) -> Problem | None:
        try:
            self._check_site(scope["method"], headers)
            if scope["method"] != "POST" or scope["path"] not in _WORK_PATHS:
                await self._app(scope, receive, reply)
                return None
            self._check_key(headers.get(b"authorization", b""), scope["path"])
            # Held nowhere else, so that a route can free it.
            scope["state"] = {**scope.get("state", {}), "body": await self._read_body(headers, receive)}
            self._screen(scope, scope["state"]["body"])
            await self._run_while_wanted(scope, receive, reply)
        except Problem as problem:
            return problem
        except ConnectionAbortedError:
            reply.status = _HUNG_UP
        except asyncio.CancelledError:
            return Problem(503, "the service is shutting down, and its deadline for finishing has passed")
        except Exception as error:
            log("failure", "error", id=reply.request_id.decode(), **describe_exception(error))
            return Problem(500, "internal error; the log has it under this request's id")
        return None

    def _check_key(self, authorization: bytes, path: str) -> None:
        takes_password = path == _CORENLP_PATH  # its clients have no other way to send a secret
        if self._key and not hmac.compare_digest(_given_key(authorization, takes_password), self._key):
            ways = "'Authorization: Bearer KEY'" + ", or as the password of any user" * takes_password
            raise Problem(401, f"send the service's key as {ways}", {"WWW-Authenticate": "Bearer"})

    async def _run_while_wanted(self, scope: Scope, receive: Receive, reply: _Reply) -> None:
        """Stops the work at the deadline, or as soon as the client hangs up."""
        patience, began, loop = self._settings.request_timeout, perf_counter(), asyncio.get_running_loop()
        deadline, is_running = asyncio.timeout(None), True

        def stop() -> None:
            if is_running and not reply.is_whole and not deadline.expired():
                deadline.reschedule(0)

        def check_time() -> None:
            nonlocal timer
            left = patience - (perf_counter() - began - reply.seconds_sending)
            if left > 0:
                timer = loop.call_later(max(left, 0.05), check_time)
            else:
                stop()

        async def watch() -> None:
            await receive()  # the body is read, so the next message is the disconnect
            stop()

        watcher, timer = asyncio.create_task(watch()), loop.call_later(patience, check_time)
        try:
            async with deadline:
                await self._app(scope, _never, reply)
        except TimeoutError:
            if watcher.done():
                raise ConnectionAbortedError from None
            raise Problem(504, f"the request took more than {patience:g} seconds; send less at a time") from None
        finally:
            is_running = False
            watcher.cancel()
            timer.cancel()
