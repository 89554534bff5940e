"""Runs a request's sentences in short slices, so that a large request holds up no other."""

import asyncio
from collections import Counter as Tally
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import islice
from time import perf_counter
from typing import Any, TypeVar

from prometheus_client import Counter, Gauge
from starlette.types import Scope

from ..extractors.hnn4ort.tagging import TaggerError
from ..routers import Method, Pipeline, SentenceResult, Shape
from ..routers.pipeline import split
from ..routers.results import DocumentId, Item
from .admission import Admission
from .batcher import Batcher
from .problems import Problem
from .remote import RemoteTagger, WorkerTimeoutError
from .schemas import Options
from .settings import Settings
from .threads import Checkpoint, in_thread

Result = TypeVar("Result")
Sized = TypeVar("Sized")

SENTENCES = Counter("openie_sentences", "Sentences read.", ["method", "route"])
EXTRACTIONS = Counter("openie_extractions", "Extractions made.", ["method"])
ERRORS = Counter("openie_errors", "Items that failed within a request that was answered.")
STAGE_SECONDS = Counter("openie_stage_seconds", "Time spent on each stage.", ["stage"])
WORKER_UP = Gauge("openie_worker_up", "Whether the HNN4ORT worker answers.", multiprocess_mode="livemin")

# In characters: a slice takes some 20 ms. Each sentence costs a little, even an empty one.
_SLICE, _SENTENCE_COST = 12_000, 20
# Within a window, sentences of like length share a slice, which lets the networks run full batches.
_WINDOW = 2000
_WORKER_THREADS = 4


def slices(items: Iterable[Sized], size: Callable[[Sized], int]) -> Iterator[tuple[list[Sized], int]]:
    part, cost = [], 0
    for item in items:
        part.append(item)
        cost += size(item) + _SENTENCE_COST
        if cost >= _SLICE:
            yield part, cost
            part, cost = [], 0
    if part:
        yield part, cost


class Engine:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._batcher = settings, Batcher(_SLICE)
        self.tagger = RemoteTagger(settings)
        self.worker_has_started = False
        # Requests that wait for the worker have a queue and threads of their own, so that it stalls no others.
        self._own, self._neural = (Admission(name, settings.max_queue_bytes) for name in ("extraction", "worker"))
        self._threads = ThreadPoolExecutor(_WORKER_THREADS)
        self._turns = asyncio.Semaphore(_WORKER_THREADS)
        self._pipeline = lru_cache(maxsize=64)(self._build)
        self._build("rv-doe-c", 1, settings.shape, 0).extract("This loads the splitter and warms both networks.")

    def _build(self, method: Method, threshold: float | None, shape: Shape, min_confidence: float) -> Pipeline:
        limits = self._settings.model_dump(include={"spacy_model", "max_tokens", "max_expansion"})
        return Pipeline(method, threshold, shape, min_confidence, tagger=self.tagger, **limits)

    def pipeline(self, options: Options) -> Pipeline:
        defaults = self._settings
        method, threshold = options.method or defaults.method, options.threshold
        if threshold is None and method == defaults.method:
            threshold = defaults.threshold
        try:
            return self._pipeline(method, threshold, options.shape or defaults.shape, options.min_confidence)
        except ValueError as error:
            raise Problem(422, f"threshold: {error}") from None

    def check_room(self, scope: Scope, body: bytes) -> None:
        """Refuses a request before its body is parsed, so that refusing costs little of the time for work."""
        may_be_neural = b"hnn4ort" in body or b"hnn4ort" in scope["query_string"] or self._settings.method == "hnn4ort"
        if scope["path"] == "/extract" and not may_be_neural:
            self._own.check(len(body))

    def queue(self, pipeline: Pipeline) -> Admission:
        return self._neural if pipeline.method == "hnn4ort" else self._own

    async def split(self, documents: Sequence[tuple[str, DocumentId]], so_far: int = 0) -> list[Item]:
        limit = self._settings.max_items

        def found(checkpoint: Checkpoint) -> Iterator[Item]:
            for document in documents:
                checkpoint()
                for item in split(*document):
                    checkpoint()
                    yield item

        def sentences(checkpoint: Checkpoint) -> list[Item]:
            began = perf_counter()
            try:
                return list(islice(found(checkpoint), max(limit + 1 - so_far, 0)))
            finally:
                STAGE_SECONDS.labels("split").inc(perf_counter() - began)

        is_large = sum([len(text) + _SENTENCE_COST for text, _ in documents]) > 2 * _SLICE
        items = await in_thread(sentences) if is_large else sentences(lambda: None)
        await asyncio.sleep(0)  # a stream may hold thousands of small documents, each split by itself
        if so_far + len(items) > limit:
            raise Problem(413, f"a request may hold at most {limit:,} sentences")
        return items

    async def results(self, pipeline: Pipeline, items: Sequence[Item]) -> AsyncIterator[list[SentenceResult]]:
        """The results in order, a window at a time."""
        for start in range(0, len(items), _WINDOW):
            window = items[start : start + _WINDOW]
            lengths, results = [item.text.count(" ") for item in window], {}
            for places, cost in slices(
                sorted(range(len(window)), key=lengths.__getitem__), lambda p, w=window: len(w[p].text)
            ):
                part = [window[place] for place in places]
                if pipeline.method == "hnn4ort":
                    found = await self.with_worker(pipeline.extract_items, part)
                else:
                    found = await self._batcher.submit(pipeline.extract_items, part, cost)
                _count(pipeline, found)
                results.update(zip(places, found))
            yield [results.pop(place) for place in range(len(window))]

    async def with_worker(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Runs work that calls the worker in a thread, and turns the worker's failures into problems."""
        patience = self._settings.worker_timeout
        try:
            await asyncio.wait_for(self._turns.acquire(), patience)
        except TimeoutError:
            raise Problem(504, f"the HNN4ORT worker had no room within {patience:g} seconds") from None
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
        except TaggerError as error:
            raise Problem(504 if isinstance(error, WorkerTimeoutError) else 503, str(error)) from None
        finally:
            self._turns.release()

    async def watch_worker(self) -> None:
        while True:
            is_up = await asyncio.to_thread(self.tagger.is_up)
            WORKER_UP.set(is_up)
            self.worker_has_started |= is_up
            await asyncio.sleep(2 if is_up else 0.2)


def _count(pipeline: Pipeline, results: list[SentenceResult]) -> None:
    for route, count in Tally(["+".join(result.route) or "none" for result in results]).items():
        SENTENCES.labels(pipeline.method, route).inc(count)
    EXTRACTIONS.labels(pipeline.method).inc(sum([len(result.extractions) for result in results]))
    ERRORS.inc(sum([result.error is not None for result in results]))
    while pipeline.seconds:
        stage, seconds = pipeline.seconds.popitem()
        STAGE_SECONDS.labels(stage).inc(seconds)
