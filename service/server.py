"""Serves one application in this process, on a socket that is already open."""

import gc
import os
import socket
import sys
import threading
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.applications import Starlette

from .logs import capture_library_logs
from .protocol import Protocol
from .settings import Settings
from .sockets import BACKLOG


def serve(app: Starlette, listener: socket.socket, settings: Settings, *, supervised: bool = False) -> None:
    """A supervised process also stops when its standard input closes, so it cannot outlive its parent."""
    capture_library_logs()
    config = uvicorn.Config(
        app,
        http=cast(Any, partial(Protocol, patience=settings.read_timeout, screen=app.state.screen)),
        ws="none",
        backlog=BACKLOG,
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
