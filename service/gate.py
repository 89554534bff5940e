"""What every request passes through: its id, the key, the body's limits, the deadline, and the record of it."""

import asyncio
import hmac
import re
import secrets
from collections.abc import Callable
from time import perf_counter

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .logs import describe_exception, log
from .metrics import REQUEST_SECONDS, REQUESTS, SHED
from .problems import Problem
from .settings import Settings

JSON_LINES = "application/x-ndjson"
Screen = Callable[[str, bytes], None]
"""Sees a request's path and body before any routing, and may refuse it with a `Problem`."""

_WORK_PATHS = frozenset(["/extract", "/extract/stream", "/tag", "/sequences"])
_PROBE_PATHS = frozenset(["/healthz", "/readyz", "/metrics"])
_REQUEST_ID = re.compile(rb"[A-Za-z0-9_.-]{1,64}")
# So many bodies of the largest size may be arriving at once. Small ones are not counted.
_ARRIVING_BODIES, _SMALL_BODY = 8, 65_536
_HUNG_UP = 499


class _Reply:
    """Sends a response with its request id, and remembers how far it got."""

    def __init__(self, send: Send, request_id: bytes) -> None:
        self._send, self.request_id = send, request_id
        self.status, self.is_stream, self.is_whole = 0, False, False

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.is_stream = (
                message["status"],
                (b"content-type", JSON_LINES.encode()) in message["headers"],
            )
            message["headers"] = [
                *message["headers"],
                (b"x-request-id", self.request_id),
                (b"x-content-type-options", b"nosniff"),
            ]
        else:
            self.is_whole = not message.get("more_body")
        await self._send(message)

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
        self._app, self._settings, self._screen, self._arriving = app, settings, screen, 0
        self._key = settings.api_key.get_secret_value().encode() if settings.api_key else b""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, headers, path = perf_counter(), dict(scope["headers"]), scope["path"]
        given = headers.get(b"x-request-id", b"")
        reply = _Reply(send, given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8).encode())
        try:
            problem = await self._answer(scope, headers, receive, reply)
            if problem:
                async with asyncio.timeout(self._settings.read_timeout):
                    await reply.fail(problem, scope)
        except TimeoutError:
            reply.status = _HUNG_UP
        seconds, label = (perf_counter() - began, path if path in _WORK_PATHS or path in _PROBE_PATHS else "other")
        REQUESTS.labels(label, reply.status).inc()
        if reply.status == 200:
            REQUEST_SECONDS.labels(label).observe(seconds)
        if path not in _PROBE_PATHS:
            log("request", id=reply.request_id.decode(), path=label, status=reply.status, seconds=round(seconds, 4))
        return None

    async def _answer(
        self, scope: Scope, headers: dict[bytes, bytes], receive: Receive, reply: _Reply
    ) -> Problem | None:
        try:
            if scope["method"] != "POST" or scope["path"] not in _WORK_PATHS:
                await self._app(scope, receive, reply)
                return None
            self._check_key(headers.get(b"authorization", b""))
            body = await self._read_body(int(headers.get(b"content-length", 0)), receive)
            self._screen(scope["path"], body)
            scope["state"] = {**scope.get("state", {}), "body": body}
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

    def _check_key(self, authorization: bytes) -> None:
        scheme, _, key = authorization.partition(b" ")
        if self._key and not (hmac.compare_digest(key.strip(), self._key) and scheme.lower() == b"bearer"):
            raise Problem(401, "send the service's key as 'Authorization: Bearer KEY'", {"WWW-Authenticate": "Bearer"})

    async def _read_body(self, declared: int, receive: Receive) -> bytes:
        limit, patience = self._settings.max_body_bytes, self._settings.read_timeout
        chunks, size, more = [], 0, True
        try:
            async with asyncio.timeout(patience):
                while max(size, declared) <= limit:
                    if not more:
                        return b"".join(chunks)
                    if size > _SMALL_BODY and self._arriving > _ARRIVING_BODIES * limit:
                        SHED.inc()
                        raise Problem(503, "too many large bodies are arriving at once; try again shortly")
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise ConnectionAbortedError
                    chunks.append(message.get("body", b""))
                    size, more = size + len(chunks[-1]), message.get("more_body")
                    self._arriving += len(chunks[-1])
        except TimeoutError:
            raise Problem(
                408, f"the body did not arrive within {patience:g} seconds", {"Connection": "close"}
            ) from None
        finally:
            self._arriving -= size
        raise Problem(413, f"the body is larger than {limit:,} bytes")

    async def _run_while_wanted(self, scope: Scope, receive: Receive, reply: _Reply) -> None:
        """Stops the work at the deadline, or as soon as the client hangs up."""
        patience = self._settings.request_timeout
        deadline, is_running = asyncio.timeout(patience), True

        async def watch() -> None:
            await receive()  # the body is read, so the next message is the disconnect
            if is_running and not reply.is_whole and not deadline.expired():
                deadline.reschedule(0)

        watcher = asyncio.create_task(watch())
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
