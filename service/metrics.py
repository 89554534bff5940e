"""The metrics that the API and the worker both have. Every label's values come from a fixed set."""

import os

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.responses import Response

_SECONDS = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)

REQUESTS = Counter("openie_requests", "Requests answered.", ["path", "status"])
REQUEST_SECONDS = Histogram(
    "openie_request_duration_seconds", "Time to answer a request that succeeded.", ["path"], buckets=_SECONDS
)
SHED = Counter("openie_shed_requests", "Requests refused because a queue was full.")
QUEUE_BYTES = Gauge(
    "openie_queue_bytes", "Accepted work, as counted against the limit.", ["queue"], multiprocess_mode="livesum"
)
QUEUE_REQUESTS = Gauge(
    "openie_queue_requests", "Requests accepted and not yet answered.", ["queue"], multiprocess_mode="livesum"
)
BATCH_ITEMS = Histogram(
    "openie_batch_items", "Sentences in each batch that ran.", buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256)
)


def metrics_response() -> Response:
    """Summed over all processes, dead ones too, where a supervisor has given them a shared folder."""
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry := CollectorRegistry())
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
