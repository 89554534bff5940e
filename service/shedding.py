"""Refuses a request for which there is no room, straight from the connection.

At ten times overload nine requests are refused for each that is served, and the way through ASGI costs each too much.
"""

from functools import cache
from time import perf_counter

from .gate import Screen, own_headers, record, request_id
from .problems import Problem

PATH = "/extract"


def refusal(screen: Screen, fields: list[tuple[bytes, bytes]], body: bytes) -> tuple[bytes, bytes] | None:
    """For a POST to `PATH` that is to be refused, the 503's header lines and its body."""
    began, headers = perf_counter(), dict(fields)
    if b"content-encoding" in headers:
        return None
    try:
        screen({"path": PATH, "query_string": b""}, body)
    except Problem as problem:
        identifier, (lines, content) = request_id(headers), _rendered(problem.detail)
        record(identifier, PATH, 503, began)
        return lines + header_lines(own_headers(identifier)), content
    return None


def header_lines(fields: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join([b"%b: %b\r\n" % field for field in fields])


@cache
def _rendered(detail: str) -> tuple[bytes, bytes]:
    response = Problem(503, detail).response()
    return header_lines(response.raw_headers), bytes(response.body)
