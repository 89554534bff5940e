"""Typed clients for the service, which send long inputs in batches and wait when told to."""

import asyncio
import random
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, Self, TypedDict, Unpack

import httpx

from ..routers import FailedSentence, Method, SentenceResult, Shape
from ..routers.pipeline import collector_paused, encodable
from .hosts import is_local
from .schemas import ExtractReply

_BATCH_CHARACTERS, _ITEM_COST = 100_000, 20
_LONGEST_WAIT = 60
# While one reply is being read, the service is at work on the next batch.
_IN_FLIGHT = 2


class Options(TypedDict, total=False):
    method: Method
    threshold: float
    shape: Shape
    min_confidence: float


class ServiceError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(f"{status}: {detail}")
        self.status, self.detail = status, detail


def _batches(field: str, items: Iterable[tuple[Any, str]]) -> Iterator[dict[str, Any]]:
    batch, size = [], 0
    for item, text in items:
        if batch and size + len(text) > _BATCH_CHARACTERS:
            yield {field: batch}
            batch, size = [], 0
        batch.append(item)
        size += len(text) + _ITEM_COST
    if batch:
        yield {field: batch}


def _sentence_batches(sentences: Iterable[str]) -> Iterator[dict[str, Any]]:
    if isinstance(sentences, str):
        raise TypeError("extract_sentences takes a list of strings; for one string, use extract")
    return _batches("sentences", ((encodable(text), text) for text in sentences))


def _document_batches(documents: Mapping[Any, str]) -> Iterator[dict[str, Any]]:
    return _batches("documents", (({"id": key, "text": encodable(text)}, text) for key, text in documents.items()))


def _wait(response: httpx.Response, retries_left: int) -> float | None:
    """How long to wait before sending again, if at all. The jitter keeps refused clients from returning as one."""
    delay = response.headers.get("Retry-After", "")
    if response.status_code in (429, 503) and delay.isdigit() and int(delay) <= _LONGEST_WAIT and retries_left:
        return int(delay) * random.uniform(1, 1.5)
    return None


def _results(response: httpx.Response) -> list[SentenceResult]:
    if not response.is_success:
        is_problem = response.headers.get("Content-Type") == "application/problem+json"
        raise ServiceError(response.status_code, response.json()["detail"] if is_problem else response.reason_phrase)
    with collector_paused():
        reply = ExtractReply.model_validate_json(response.content)
    results = reply.sentences
    for error in reply.errors:
        results[error.index] = FailedSentence(**vars(results[error.index]), error=error.detail)
    return results


def _connection(url: str, api_key: str | None, timeout: float, direct: type) -> dict[str, Any]:
    """Given a transport, httpx ignores the environment's proxies, which must not get calls meant for this machine."""
    return {
        "base_url": url,
        "headers": {"Authorization": f"Bearer {api_key}"} if api_key else {},
        "timeout": timeout,
        "transport": direct() if is_local(httpx.URL(url).host) else None,
    }


class Client:
    """`Pipeline`'s methods over HTTP. A refused request raises `ServiceError` once the retries are spent."""

    def __init__(
        self, url: str = "http://127.0.0.1:8000", *, api_key: str | None = None, timeout: float = 330, retries: int = 8
    ) -> None:
        self._http, self._retries = httpx.Client(**_connection(url, api_key, timeout, httpx.HTTPTransport)), retries

    def extract(self, text: str, **options: Unpack[Options]) -> list[SentenceResult]:
        return self._send([{"text": encodable(text)}], options)

    def extract_sentences(self, sentences: Iterable[str], **options: Unpack[Options]) -> list[SentenceResult]:
        return self._send(_sentence_batches(sentences), options)

    def extract_documents(self, documents: Mapping[Any, str], **options: Unpack[Options]) -> list[SentenceResult]:
        """`documents` maps ids, strings or integers, to texts."""
        return self._send(_document_batches(documents), options)

    def _send(self, bodies: Iterable[dict[str, Any]], options: Options) -> list[SentenceResult]:
        def post(body: dict[str, Any]) -> list[SentenceResult]:
            left = self._retries
            while (delay := _wait(response := self._http.post("/extract", json={**body, **options}), left)) is not None:
                time.sleep(delay)
                left -= 1
            return _results(response)

        if len(batches := list(bodies)) == 1:
            return post(batches[0])
        with ThreadPoolExecutor(_IN_FLIGHT) as threads:
            return list(chain.from_iterable(threads.map(post, batches)))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient:
    """`Client` for asyncio."""

    def __init__(
        self, url: str = "http://127.0.0.1:8000", *, api_key: str | None = None, timeout: float = 330, retries: int = 8
    ) -> None:
        self._http, self._retries = (
            httpx.AsyncClient(**_connection(url, api_key, timeout, httpx.AsyncHTTPTransport)),
            retries,
        )

    async def extract(self, text: str, **options: Unpack[Options]) -> list[SentenceResult]:
        return await self._send([{"text": encodable(text)}], options)

    async def extract_sentences(self, sentences: Iterable[str], **options: Unpack[Options]) -> list[SentenceResult]:
        return await self._send(_sentence_batches(sentences), options)

    async def extract_documents(self, documents: Mapping[Any, str], **options: Unpack[Options]) -> list[SentenceResult]:
        return await self._send(_document_batches(documents), options)

    async def _send(self, bodies: Iterable[dict[str, Any]], options: Options) -> list[SentenceResult]:
        turns = asyncio.Semaphore(_IN_FLIGHT)

        async def post(body: dict[str, Any]) -> list[SentenceResult]:
            left, asked = self._retries, {**body, **options}
            async with turns:
                while (delay := _wait(response := await self._http.post("/extract", json=asked), left)) is not None:
                    await asyncio.sleep(delay)
                    left -= 1
            return _results(response)

        tasks = [asyncio.create_task(post(body)) for body in bodies]
        try:
            return list(chain.from_iterable(await asyncio.gather(*tasks)))
        finally:
            for task in tasks:
                task.cancel()

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
