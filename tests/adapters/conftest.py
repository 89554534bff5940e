import socket

import pytest


@pytest.fixture
def offline(monkeypatch):
    """Telemetry is off, and an attempt to reach another machine fails the test even if a library swallows the error."""
    for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")
    attempts = []

    def guard(call, host_of):
        def guarded(*arguments, **options):
            if (host := host_of(arguments)) != "127.0.0.1":
                attempts.append(host)
                raise OSError("the tests are offline")
            return call(*arguments, **options)

        return guarded

    monkeypatch.setattr(socket, "getaddrinfo", guard(socket.getaddrinfo, lambda arguments: arguments[0]))
    monkeypatch.setattr(socket.socket, "connect", guard(socket.socket.connect, lambda arguments: arguments[1][0]))
    yield
    assert attempts == []
