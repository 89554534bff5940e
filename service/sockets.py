"""Listening sockets. The supervisor opens them, and must not import the metrics before it has set their folder."""

import socket

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Raises ValueError, with the cause, if the address cannot be used."""
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=BACKLOG
        )
    except OSError as error:
        raise ValueError(f"cannot listen on {host}:{port}: {error.strerror}") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
