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
from ..routers.batching import batches
from ..syntax.collector import collector_paused
from ..syntax.encoding import encodable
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
    min_confidence: float | None
    resolve: bool


class ServiceError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(f"{status}: {detail}")
        self.status, self.detail = status, detail


def _sentence_batches(sentences: Iterable[str]) -> Iterator[dict[str, Any]]:
    if isinstance(sentences, str):
        raise TypeError("extract_sentences takes a list of strings; for one string, use extract")
    found = batches(map(encodable, sentences), lambda text: len(text) + _ITEM_COST, _BATCH_CHARACTERS)
    return ({"sentences": batch} for batch in found)


def _document_batches(documents: Mapping[Any, str], titles: Mapping[Any, str] | None) -> Iterator[dict[str, Any]]:
    def document(key: Any) -> dict[str, Any]:
        return {"id": key} | _text_body(documents[key], titles.get(key) if titles else None)

    def size(document: dict[str, Any]) -> int:
        return len(document["text"]) + len(document.get("title", "")) + _ITEM_COST

    return ({"documents": batch} for batch in batches(map(document, documents), size, _BATCH_CHARACTERS))


def _text_body(text: str, title: str | None) -> dict[str, Any]:
    return {"text": encodable(text)} | ({"title": encodable(title)} if title else {})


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
        self._http = httpx.Client(**_connection(url, api_key, timeout, httpx.HTTPTransport))
        self._retries = retries

    def extract(self, text: str, *, title: str | None = None, **options: Unpack[Options]) -> list[SentenceResult]:
        return self._send([_text_body(text, title)], options)

    def extract_sentences(self, sentences: Iterable[str], **options: Unpack[Options]) -> list[SentenceResult]:
        return self._send(_sentence_batches(sentences), options)

    def extract_documents(
        self, documents: Mapping[Any, str], *, titles: Mapping[Any, str] | None = None, **options: Unpack[Options]
    ) -> list[SentenceResult]:
        """`documents` maps ids, strings or integers, to texts, and `titles` some of them to titles."""
        return self._send(_document_batches(documents, titles), options)

    def _send(self, bodies: Iterable[dict[str, Any]], options: Options) -> list[SentenceResult]:
        def post(body: dict[str, Any]) -> list[SentenceResult]:
            left = self._retries
            while (delay := _wait(response := self._http.post("/extract", json={**body, **options}), left)) is not None:
                time.sleep(delay)
                left -= 1
            return _results(response)

        if len(listed := list(bodies)) == 1:
            return post(listed[0])
        with ThreadPoolExecutor(_IN_FLIGHT) as threads:
            return list(chain.from_iterable(threads.map(post, listed)))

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
        self._http = httpx.AsyncClient(**_connection(url, api_key, timeout, httpx.AsyncHTTPTransport))
        self._retries = retries

    async def extract(self, text: str, *, title: str | None = None, **options: Unpack[Options]) -> list[SentenceResult]:
        return await self._send([_text_body(text, title)], options)

    async def extract_sentences(self, sentences: Iterable[str], **options: Unpack[Options]) -> list[SentenceResult]:
        return await self._send(_sentence_batches(sentences), options)

    async def extract_documents(
        self, documents: Mapping[Any, str], *, titles: Mapping[Any, str] | None = None, **options: Unpack[Options]
    ) -> list[SentenceResult]:
        return await self._send(_document_batches(documents, titles), options)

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
