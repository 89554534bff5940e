"""Keeps the pages of other sites, open in a user's browser, from using the service."""

import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from .problems import Problem
from .settings import Settings

# How a container reaches its host's loopback. Nobody can register it.
_DOCKER_HOST = "host.docker.internal"


def is_local(host: str) -> bool:
    """Whether a name or an address can only mean this machine."""
    name = host.lower().removesuffix(".")
    if name == "localhost" or name.endswith(".localhost"):
        return True
    try:
        address = ip_address(name)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def _listens_on_loopback(host: str) -> bool:
    return ip_address(socket.getaddrinfo(host, None)[0][4][0]).is_loopback


def _name(authority: bytes) -> str:
    with suppress(ValueError):
        return (urlsplit("//" + authority.decode("ascii")).hostname or "").removesuffix(".")
    return ""


class SiteCheck:
    def __init__(self, settings: Settings) -> None:
        self._allowed = {_name(name.strip().encode()) for name in settings.allowed_hosts.split(",")} - {""}
        self._own = self._allowed | {settings.host.lower(), _DOCKER_HOST}
        # A page can point its own name at 127.0.0.1, and is then of the same origin. It still lacks the key.
        self._checks_host = not settings.api_key and (bool(self._allowed) or _listens_on_loopback(settings.host))
        self._is_own = lru_cache(maxsize=16)(self._names_this_service)

    def _names_this_service(self, host: bytes) -> bool:
        return (name := _name(host)) in self._own or is_local(name)

    def __call__(self, method: str, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"")
        if self._checks_host and host and not self._is_own(host):
            raise Problem(403, "the Host header does not name this service; add the name to OPENIE_ALLOWED_HOSTS")
        if method == "POST" and b"origin" in headers and not self._is_own_page(host, headers):
            raise Problem(403, "the Origin is another site's page; if it is yours, add it to OPENIE_ALLOWED_HOSTS")

    def _is_own_page(self, host: bytes, headers: dict[bytes, bytes]) -> bool:
        """A proxy may rewrite `Host`, so the browser's own word, which no page can set, counts too."""
        origin = headers[b"origin"].partition(b"://")[2].lower()
        is_same = headers.get(b"sec-fetch-site") == b"same-origin" or (bool(origin) and origin == host.lower())
        return is_same or _name(origin) in self._allowed
