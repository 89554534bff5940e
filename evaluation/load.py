"""Loads a running service and measures it.

It sends with `http.client` on threads, which costs a tenth of what httpx does: less than the service itself.
"""

import http.client
import re
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import orjson
from prometheus_client.parser import text_string_to_metric_families

SAMPLE = Path(__file__).parent / "sentences.txt"

# Quotation marks in users' text are escaped, so only the field itself can match.
_ROUTE = re.compile(rb'"route":(\[[^\]]*\])')
_TIMEOUT = 330


class _Answer(NamedTuple):
    status: str
    latency: float
    routes: Counter[bytes]


@dataclass
class Report:
    seconds: float
    latencies: list[float]
    """Of the requests that were answered, from when each was due."""
    refusal_latencies: list[float]
    failures: Counter[str]
    routes: Counter[str]
    counted: Counter[str]
    """The sentences on each route by the service's own counters."""

    @property
    def rate(self) -> float:
        return self.routes.total() / self.seconds


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)] if values else float("nan")


@dataclass
class Load:
    url: str
    sentences: Sequence[str]
    batch: int = 100
    connections: int = 4
    seconds: float = 5.0
    rate: float | None = None
    """Requests a second, whatever the service does. By default each connection sends as soon as it is answered."""
    api_key: str | None = None

    def _connect(self) -> tuple[http.client.HTTPConnection, str]:
        parts = urlsplit(self.url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"{self.url!r} is not a URL such as http://127.0.0.1:8000")
        kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        return kind(parts.hostname, parts.port, timeout=_TIMEOUT), parts.path.rstrip("/")

    def _counters(self, method: str) -> Counter[str]:
        connection, base = self._connect()
        try:
            connection.request("GET", f"{base}/metrics")
            families = list(text_string_to_metric_families(connection.getresponse().read().decode()))
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise ValueError(f"cannot read the metrics of a service at {self.url}: {error}") from None
        finally:
            connection.close()
        samples = (
            sample for family in families for sample in family.samples if sample.name == "openie_sentences_total"
        )
        return Counter({s.labels["route"]: int(s.value) for s in samples if s.labels["method"] == method})

    def run(self, method: str) -> Report:
        stream, numbers, before = cycle(self.sentences), count(), self._counters(method)
        bodies = [
            orjson.dumps({"sentences": list(islice(stream, self.batch)), "method": method})
            for _ in range(0, len(self.sentences), self.batch)
        ]
        answers: list[_Answer] = []
        began = time.perf_counter()
        threads = [
            threading.Thread(target=lambda: answers.extend(list(self._answers(bodies, numbers, began))), daemon=True)
            for _ in range(self.connections)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        return Report(
            seconds=max(time.perf_counter() - began, self.seconds),
            latencies=[answer.latency for answer in answers if answer.status == "200"],
            refusal_latencies=[answer.latency for answer in answers if answer.status == "503"],
            failures=Counter(answer.status for answer in answers if answer.status != "200"),
            routes=Counter(_route_name(route) for answer in answers for route in answer.routes.elements()),
            counted=self._counters(method) - before,
        )

    def _answers(self, bodies: Sequence[bytes], numbers: Iterator[int], began: float) -> Iterator[_Answer]:
        """Of one connection. All of them draw from `numbers`, which tell when each request is due."""
        connection, base = self._connect()
        key = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        headers = {"Content-Type": "application/json", **key}
        for number in numbers:
            due = began + number / self.rate if self.rate else time.perf_counter()
            if max(due, time.perf_counter()) >= began + self.seconds:
                break
            if (early := due - time.perf_counter()) > 0:
                if early > 2:  # the service drops idle connections
                    connection.close()
                time.sleep(early)
            try:
                connection.request("POST", f"{base}/extract", bodies[number % len(bodies)], headers)
                response = connection.getresponse()
                status, body = str(response.status), response.read()
            except (OSError, http.client.HTTPException) as error:
                connection.close()
                status, body = type(error).__name__, b""
            yield _Answer(status, time.perf_counter() - due, Counter(_ROUTE.findall(body)))
        connection.close()


def _route_name(listed: bytes) -> str:
    """As the service's counters have it."""
    return "+".join(orjson.loads(listed)) or "none"
