"""uvicorn's quicker HTTP/1.1 protocol, made to decline upgrades, drop clients that stall and shed load early."""

import asyncio
import fcntl
import termios
from contextlib import suppress
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .gate import Screen
from .shedding import PATH, header_lines, refusal

_SHED_URL = PATH.encode()
_MOST_HEAD_BYTES = 1_000_000
# TCP shows a reader's progress only in steps of 64 kB or more, so a slow one gets this many read timeouts for a step.
_READER_STRIKES = 4


class _Parser(httptools.HttpRequestParser):
    """httptools ends a request at its head if that offers an upgrade, as Java's client and `curl --http2` do.

    Such a request is parsed again without the offer. uvicorn's h11 protocol would do, but is too slow under overload.
    """

    def __init__(self, protocol: "Protocol") -> None:
        super().__init__(protocol)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
        self._protocol = protocol

    def feed_data(self, data: Any) -> None:
        protocol = self._protocol
        while True:
            try:
                return httptools.HttpRequestParser.feed_data(protocol.parser, data)
            except httptools.HttpParserUpgrade as upgrade:
                if not protocol.is_offered_upgrade():
                    raise
                data = protocol.plain_head() + data[upgrade.args[0] :]
                protocol.parser = _Parser(protocol)  # after `Connection: close`, the old one would read no more


class Protocol(HttpToolsProtocol):
    """uvicorn waits for ever for a request's head, and for a client to read its reply. This does not."""

    def __init__(self, *, patience: float, screen: Screen, **options: Any) -> None:
        super().__init__(**options)
        self.parser, self._patience, self._screen = _Parser(self), patience, screen
        self._timer: asyncio.TimerHandle | None = None
        self._head_bytes: int | None = 0
        # The body of a request that is kept from the application until the end of this read, in case it is refused.
        self._held: bytearray | None = None

    def is_offered_upgrade(self) -> bool:
        return self.parser.should_upgrade() and any(name == b"upgrade" for name, _ in self.headers)

    def plain_head(self) -> bytes:
        first = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        return b"%b\r\n%b\r\n" % (first, header_lines([field for field in self.headers if field[0] != b"upgrade"]))

    def _wait(self, is_waiting: bool, unread: int = 0, strikes: int = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = (
            self.loop.call_later(self._patience, self._check_progress, unread, strikes) if is_waiting else None
        )

    def _check_progress(self, unread_before: int, strikes: int) -> None:
        unread = self._unread()
        strikes = strikes + 1 if unread == unread_before else 0
        if unread and strikes < _READER_STRIKES:
            self._wait(True, unread, strikes)
        else:
            self.transport.abort()

    def _unread(self) -> int:
        """What the client has yet to take: from us, and, where the system tells, from the kernel."""
        in_kernel = bytearray(4)
        with suppress(OSError, ValueError):
            fcntl.ioctl(self.transport.get_extra_info("socket").fileno(), termios.TIOCOUTQ, in_kernel)
        return self.transport.get_write_buffer_size() + memoryview(in_kernel).cast("i")[0]

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._wait(True)

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None:
            if self._head_bytes > _MOST_HEAD_BYTES:
                return self.transport.abort()
            self._head_bytes += len(data)
        super().data_received(data)
        return self._pass_on()

    def on_headers_complete(self) -> None:
        if self.is_offered_upgrade():
            return
        self._head_bytes = None
        if self.url == _SHED_URL and self.parser.get_method() == b"POST" and self._can_answer_now():
            self._held = bytearray()
        else:
            self._begin()

    def on_body(self, body: bytes) -> None:
        if self._held is None:
            super().on_body(body)
        else:
            self._held += body

    def on_message_complete(self) -> None:
        if self.is_offered_upgrade():
            return
        self._head_bytes = 0
        if self._held is not None and (refused := refusal(self._screen, self.headers, bytes(self._held))):
            self._held, usual = None, header_lines(self.server_state.default_headers)
            self.transport.write(b"HTTP/1.1 503 Service Unavailable\r\n%b%b\r\n%b" % (usual, *refused))
            self._wait(True)
        else:
            self._pass_on()
            super().on_message_complete()

    def _is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _can_answer_now(self) -> bool:
        stays_open = self.parser.get_http_version() == "1.1" and self.parser.should_keep_alive()
        has_host = sum([name == b"host" for name, _ in self.headers]) == 1  # if not, uvicorn has a 400 for it
        return stays_open and has_host and self._is_idle() and not self.flow.write_paused

    def _begin(self) -> None:
        self._wait(False)
        super().on_headers_complete()

    def _pass_on(self) -> None:
        if self._held is not None:
            body, self._held = bytes(self._held), None
            self._begin()
            if body:
                super().on_body(body)

    def on_response_complete(self) -> None:
        self._wait(not self.pipeline)
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._wait(True)
        super().pause_writing()

    def resume_writing(self) -> None:
        self._wait(self._is_idle())
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._wait(False)
        super().connection_lost(exc)
