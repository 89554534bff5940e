"""Bounds the accepted work, so that overload is refused at once and what is accepted stays quick."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from .metrics import QUEUE_BYTES, QUEUE_REQUESTS, SHED
from .problems import Problem

# A request costs about as much as this many bytes of text, whatever it holds.
_OVERHEAD = 200
# How many requests may wait for their readers outside the queue. Each holds its text and a window of results.
_MOST_ASIDE = 8


class Admission:
    """Counts work in bytes of request body.

    A request counts for a quarter of the limit at most, since it runs a slice at a time. The last quarter is
    kept for small requests, so that large ones cannot lock them out.
    """

    def __init__(self, name: str, limit: int) -> None:
        self._name, self._limit, self._held = name, limit, 0
        self._aside = 0
        self._bytes, self._requests = QUEUE_BYTES.labels(name), QUEUE_REQUESTS.labels(name)

    def check(self, size: int) -> int:
        """What a request of this size would count for. Raises if there is no room for it."""
        cost = min(size + _OVERHEAD, self._limit // 4)
        room = self._limit if cost <= self._limit // 100 else self._limit * 3 // 4
        if self._held + cost > room:
            SHED.inc()
            raise Problem(503, f"the {self._name} queue is full; try again shortly")
        return cost

    @contextmanager
    def admit(self, size: int) -> Iterator[Callable[[], AbstractContextManager[None]]]:
        """Gives a way for the request to step aside while it waits for its client to read."""
        cost = self.check(size)
        self._hold(cost, 1)
        try:
            yield lambda: self._step_aside(cost)
        finally:
            self._hold(-cost, -1)

    @contextmanager
    def _step_aside(self, cost: int) -> Iterator[None]:
        if self._aside >= _MOST_ASIDE:
            yield
            return
        self._aside += 1
        self._hold(-cost, 0)
        try:
            yield
        finally:
            self._aside -= 1
            self._hold(cost, 0)

    def _hold(self, cost: int, requests: int) -> None:
        self._held += cost
        self._bytes.set(self._held)
        self._requests.inc(requests)
