"""Serves one application in this process, on a socket that is already open."""

import asyncio
import gc
import os
import socket
import sys
import threading
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .logs import capture_library_logs
from .settings import Settings

_BACKLOG = 2048
_MOST_HEAD_BYTES = 1_000_000


def listen(host: str, port: int) -> socket.socket:
    """Raises ValueError, with the cause, if the address cannot be used."""
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=_BACKLOG
        )
    except OSError as error:
        raise ValueError(f"cannot listen on {host}:{port}: {error.strerror}") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _impatient_protocol(patience: float) -> type[HttpToolsProtocol]:
    class Protocol(HttpToolsProtocol):
        """uvicorn waits for ever for a request's head, and for a client to read its reply. This does not."""

        _timer: asyncio.TimerHandle | None = None
        _head_bytes: int | None = 0

        def _wait(self, is_waiting: bool) -> None:
            if self._timer:
                self._timer.cancel()
            self._timer = self.loop.call_later(patience, self.transport.abort) if is_waiting else None

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._wait(True)

        def data_received(self, data: bytes) -> None:
            if self._head_bytes is not None:
                if self._head_bytes > _MOST_HEAD_BYTES:
                    return self.transport.abort()
                self._head_bytes += len(data)
            return super().data_received(data)

        def on_headers_complete(self) -> None:
            self._head_bytes = None
            self._wait(False)
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            super().on_message_complete()

        def on_response_complete(self) -> None:
            self._wait(not self.pipeline)
            super().on_response_complete()

        def pause_writing(self) -> None:
            self._wait(True)
            super().pause_writing()

        def resume_writing(self) -> None:
            self._wait(self.cycle.response_complete)
            super().resume_writing()

        def connection_lost(self, exc: Exception | None) -> None:
            self._wait(False)
            super().connection_lost(exc)

    return Protocol


def serve(app: ASGIApp, listener: socket.socket, settings: Settings, *, supervised: bool = False) -> None:
    """A supervised process also stops when its standard input closes, so it cannot outlive its parent."""
    capture_library_logs()
    config = uvicorn.Config(
        app,
        http=_impatient_protocol(settings.read_timeout),
        ws="none",
        backlog=_BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=settings.shutdown_timeout,
    )
    server = uvicorn.Server(config)

    def stop_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        server.should_exit = True

    if supervised:
        threading.Thread(target=stop_with_parent, daemon=True).start()
    gc.freeze()  # the models live as long as the process, and need not be traced again
    gc.set_threshold(50_000)  # and results are freed as they are sent, so few need be traced at all
    sys.setswitchinterval(0.001)  # a thread that splits a large text must not hold up the event loop
    server.run([listener])
