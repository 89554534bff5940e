"""The API's side of the HNN4ORT worker."""

from collections.abc import Iterator, Sequence

import httpx
import orjson

from ..extractors.hnn4ort.tagging import Query, TaggerError, Tagging
from ..routers.batching import batches
from .settings import Settings

CALL_TAGS = 16_000
"""Tokens times pairs in one call: some 60 ms of the worker's time, so that a deadline means the same for all."""


class WorkerTimeoutError(TaggerError):
    pass


def _calls(queries: Sequence[Query]) -> Iterator[list[tuple[int, Query]]]:
    """Parts of queries, each after its query's index, in groups of at most `CALL_TAGS`."""
    return batches(_parts(queries), lambda part: len(part[1].forms) * len(part[1].pairs), CALL_TAGS)


def _parts(queries: Sequence[Query]) -> Iterator[tuple[int, Query]]:
    for index, (forms, tags, pairs) in enumerate(queries):
        step = max(CALL_TAGS // max(len(forms), 1), 1)
        yield from ((index, Query(forms, tags, pairs[start : start + step])) for start in range(0, len(pairs), step))


class RemoteTagger:
    """Blocks, so the API calls it from threads."""

    def __init__(self, settings: Settings) -> None:
        key, self._timeout = settings.api_key, settings.worker_timeout
        self._client = httpx.Client(
            base_url=str(settings.worker_url),
            headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
            timeout=self._timeout,
            limits=httpx.Limits(keepalive_expiry=4),
            trust_env=False,  # a proxy meant for the internet must not get users' text
        )

    def is_up(self) -> bool:
        try:
            return self._client.get("/readyz", timeout=min(self._timeout, 2)).is_success
        except httpx.HTTPError:
            return False

    def tag(self, queries: Sequence[Query]) -> list[list[Tagging]]:
        answers: list[list[Tagging]] = [[] for _ in queries]
        for call in _calls(queries):
            for (index, _), taggings in zip(call, self._call([query for _, query in call])):
                answers[index] += taggings
        return answers

    def _call(self, queries: list[Query]) -> list[list[Tagging]]:
        try:
            reply = self._client.post("/sequences", content=orjson.dumps({"queries": queries}, default=tuple))
        except httpx.TimeoutException:
            raise WorkerTimeoutError(f"the HNN4ORT worker did not answer within {self._timeout:g} seconds") from None
        except httpx.HTTPError as error:
            raise TaggerError(
                f"the HNN4ORT worker is down or went down while answering ({type(error).__name__})"
            ) from None
        if not reply.is_success:
            raise TaggerError(f"the HNN4ORT worker refused the work: {reply.status_code} {reply.reason_phrase}")
        try:
            answers = [[Tagging(*tagging) for tagging in answer] for answer in orjson.loads(reply.content)]
        except (ValueError, TypeError):
            answers = []
        if [len(answer) for answer in answers] != [len(query.pairs) for query in queries]:
            raise TaggerError("what answers at the worker's URL is not an HNN4ORT worker")
        return answers
