"""Reads request bodies, plain or gzipped, within limits on their size, their time and how many arrive at once."""

import asyncio
import zlib

from starlette.types import Receive

from .metrics import SHED
from .problems import Problem
from .settings import Settings

# So many bodies of the largest size may be arriving at once. Small ones are not counted.
_ARRIVING_BODIES, _SMALL_BODY = 8, 65_536
_GZIP_FORMAT = 16 + zlib.MAX_WBITS
# zlib copies whatever follows a member's end, so many small members in one piece would take quadratic time.
_PIECE = 4096


class _Plain:
    def __init__(self, limit: int) -> None:
        self._limit, self._sent = limit, 0
        self.content = bytearray()

    def add(self, data: bytes) -> None:
        self._sent += len(data)
        if self._sent <= self._limit:
            self._decode(data)
        if max(self._sent, len(self.content)) > self._limit:
            raise _too_large(self._limit)

    def _decode(self, data: bytes) -> None:
        self.content += data

    def whole(self) -> bytes:
        return bytes(self.content)


class _Gzipped(_Plain):
    """Inflates as the body arrives, and never past the limit. It may have several members, as `cat *.gz` gives."""

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self._member = zlib.decompressobj(_GZIP_FORMAT)

    def _decode(self, data: bytes) -> None:
        for start in range(0, len(data), _PIECE):
            piece = data[start : start + _PIECE]
            while piece and len(self.content) <= self._limit:
                if self._member.eof:
                    self._member = zlib.decompressobj(_GZIP_FORMAT)
                try:
                    self.content += self._member.decompress(piece, self._limit + 1 - len(self.content))
                except zlib.error:
                    raise Problem(400, "Content-Encoding says gzip, but the body is not sound gzip") from None
                piece = self._member.unused_data

    def whole(self) -> bytes:
        if not self._member.eof:
            raise Problem(400, "the gzipped body is cut short")
        return super().whole()


_CODINGS = {b"": _Plain, b"identity": _Plain, b"gzip": _Gzipped, b"x-gzip": _Gzipped}


def _too_large(limit: int) -> Problem:
    return Problem(413, f"the body is larger than {limit:,} bytes, as sent or once inflated")


class BodyReader:
    def __init__(self, settings: Settings) -> None:
        self._limit, self._patience, self._arriving = settings.max_body_bytes, settings.read_timeout, 0

    async def __call__(self, headers: dict[bytes, bytes], receive: Receive) -> bytes:
        """Raises ConnectionAbortedError if the client hangs up."""
        coding = _CODINGS.get(headers.get(b"content-encoding", b"").lower())
        if coding is None:
            raise Problem(415, "the only Content-Encoding taken is gzip", {"Accept-Encoding": "gzip"})
        if int(headers.get(b"content-length", 0)) > self._limit:
            raise _too_large(self._limit)
        try:
            async with asyncio.timeout(self._patience):
                return await self._read(coding(self._limit), receive)
        except TimeoutError:
            cause = f"the body did not arrive within {self._patience:g} seconds"
            raise Problem(408, cause, {"Connection": "close"}) from None

    async def _read(self, body: _Plain, receive: Receive) -> bytes:
        counted = 0
        try:
            while (message := await receive())["type"] != "http.disconnect":
                body.add(message.get("body", b""))
                if not message.get("more_body"):
                    return body.whole()
                self._arriving += len(body.content) - counted
                counted = len(body.content)
                if counted > _SMALL_BODY and self._arriving > _ARRIVING_BODIES * self._limit:
                    SHED.inc()
                    raise Problem(503, "too many large bodies are arriving at once; try again shortly")
        finally:
            self._arriving -= counted
        raise ConnectionAbortedError
