"""Runs a request's sentences in short slices, so that a large request holds up no other."""

import asyncio
from collections import Counter as Tally
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import islice
from operator import attrgetter
from time import perf_counter
from typing import Any, TypeVar

from prometheus_client import Counter, Gauge
from starlette.types import Scope

from ..discourse.items import DocumentId, Item
from ..discourse.sections import by_section, split
from ..extractors.hnn4ort.tagging import TaggerError
from ..routers import Pipeline, SentenceResult
from ..routers.batch import Job
from ..routers.batching import batches
from ..syntax.collector import collector_paused
from .admission import Admission
from .backlog import Backlog
from .batcher import Batcher
from .problems import Problem
from .remote import RemoteTagger, WorkerTimeoutError
from .schemas import RequestOptions
from .settings import Settings
from .threads import Checkpoint, in_thread

Result = TypeVar("Result")
Sized = TypeVar("Sized")
Text = tuple[str, DocumentId, str | None]
"""A document's text, id and title."""

SENTENCES = Counter("openie_sentences", "Sentences read.", ["method", "route"])
PARSES = Counter("openie_parses", "Sentences read, by the parser whose parse stood.", ["method", "parser"])
EXTRACTIONS = Counter("openie_extractions", "Extractions made.", ["method"])
ERRORS = Counter("openie_errors", "Items that failed within a request that was answered.")
STAGE_SECONDS = Counter("openie_stage_seconds", "Time spent on each stage.", ["stage"])
WORKER_UP = Gauge("openie_worker_up", "Whether the HNN4ORT worker answers.", multiprocess_mode="livemin")

# In characters: a slice takes some 20 ms. Each sentence costs a little, even an empty one.
_SLICE, _SENTENCE_COST = 12_000, 20
# Within a window, sentences of like length share a slice, which lets the networks run full batches.
_WINDOW = 2000
_TURN_SECONDS = 0.01
_WORKER_THREADS = 4


def slices(members: Iterable[Sized], size: Callable[[Sized], int]) -> Iterator[list[Sized]]:
    return batches(members, lambda member: size(member) + _SENTENCE_COST, _SLICE)


def _size(item: Item) -> int:
    return len(item.text) + len(item.opening)


def _cost(items: Sequence[Item]) -> int:
    return sum(map(_size, items)) + _SENTENCE_COST * len(items)


def _items(entries: Iterable[str | Text], checkpoint: Checkpoint) -> Iterator[Item]:
    for entry in entries:
        checkpoint()
        yield from [Item(entry)] if isinstance(entry, str) else split(*entry, checkpoint=checkpoint)


def _checked(items: Iterable[Item], checkpoint: Checkpoint) -> Iterator[Item]:
    for item in items:
        checkpoint()
        yield item


class Engine:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._batcher = settings, Batcher(_SLICE)
        self.take_turn = self._batcher.take_turn
        self.tagger = RemoteTagger(settings)
        self.worker_has_started = False
        # Requests that wait for the worker have a queue and threads of their own, so that it stalls no others.
        self._own, self._neural = (Admission(name, settings.max_queue_bytes) for name in ("extraction", "worker"))
        self._threads = ThreadPoolExecutor(_WORKER_THREADS)
        self._turns = asyncio.Semaphore(_WORKER_THREADS)
        self._large_model_thread = ThreadPoolExecutor(1)
        self._options = lru_cache(maxsize=64)(settings.options)
        self._pipeline = lru_cache(maxsize=64)(partial(Pipeline.from_options, tagger=self.tagger))
        for method, threshold in [("auto", 0), ("auto", 1), ("rv-doe-c", 1)]:
            warming = Pipeline.from_options(settings.options(method=method, threshold=threshold))
            warming.extract("This warms each network. A second sentence loads the splitter.")

    def pipeline(self, asked: RequestOptions) -> Pipeline:
        given = {name: value for name in RequestOptions.model_fields if (value := getattr(asked, name)) is not None}
        try:
            return self._pipeline(self._options(**given))
        except ValueError as error:
            raise Problem(422, f"threshold: {error}") from None

    def check_room(self, scope: Scope, body: bytes) -> None:
        """Refuses a request before its body is parsed, so that refusing costs little of the time for work."""
        may_be_neural = b"hnn4ort" in body or b"hnn4ort" in scope["query_string"] or self._settings.method == "hnn4ort"
        if scope["path"] == "/extract" and not may_be_neural:
            self._own.check(len(body))

    def queue(self, pipeline: Pipeline) -> Admission:
        return self._neural if pipeline.method == "hnn4ort" else self._own

    async def split(self, entries: Sequence[str | Text]) -> Backlog:
        """A string is a sentence already, and is not split again."""
        sizes = [_SENTENCE_COST if isinstance(entry, str) else len(entry[0]) + _SENTENCE_COST for entry in entries]
        return await self.collect(partial(_items, entries), sum(sizes))

    async def collect(self, find: Callable[[Checkpoint], Iterable[Item]], size: int) -> Backlog:
        """The sentences that `find` finds in `size` characters."""
        limit, items = self._settings.max_items, Backlog()

        def fill(checkpoint: Checkpoint) -> None:
            began = perf_counter()
            try:
                items.extend(islice(_checked(find(checkpoint), checkpoint), limit + 1))
            finally:
                STAGE_SECONDS.labels("split").inc(perf_counter() - began)

        if size > 2 * _SLICE:
            await in_thread(fill)
        else:
            fill(lambda: None)
        if len(items) > limit:
            raise Problem(413, f"a request may hold at most {limit:,} sentences")
        return items

    async def results(self, pipeline: Pipeline, items: Iterable[Item]) -> AsyncIterator[list[SentenceResult]]:
        """The results in order, some at a time. The analyses of only one window, or one long section, are held."""
        for sections in batches(by_section(items, attrgetter("follows")), len, _WINDOW):
            window = [item for section in sections for item in section]
            steps, left = pipeline.finish(await self._analysed(pipeline, window)), len(window)
            # A small request is not worth a second wait.
            results = _next_results(steps) if _cost(window) <= _SLICE else []
            while True:
                if results:
                    left -= len(results)
                    _count(pipeline, results)
                    yield results
                if not left:
                    break
                results = await self.take_turn(partial(_next_results, steps), _SLICE // 2)

    async def _analysed(self, pipeline: Pipeline, window: Sequence[Item]) -> list[Job]:
        lengths, analyses = [item.text.count(" ") for item in window], {}
        for places in slices(sorted(range(len(window)), key=lengths.__getitem__), lambda place: _size(window[place])):
            part = [window[place] for place in places]
            if pipeline.method == "hnn4ort":
                found = await self.with_worker(pipeline.analyse, part)
            elif pipeline.options.large_model and pipeline.threshold:  # seconds of work, which the loop cannot spare
                loop = asyncio.get_running_loop()
                found = await loop.run_in_executor(self._large_model_thread, pipeline.analyse, part)
            else:
                found = await self._batcher.submit(pipeline.analyse, part, _cost(part))
            analyses.update(zip(places, found))
        return [analyses[place] for place in range(len(window))]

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


def _next_results(steps: Iterator[SentenceResult | None]) -> list[SentenceResult]:
    """What a turn of `Pipeline.finish` gives."""
    results, began = [], perf_counter()
    with collector_paused():
        for result in steps:
            if result:
                results.append(result)
            if perf_counter() - began > _TURN_SECONDS:
                break
    STAGE_SECONDS.labels("document").inc(perf_counter() - began)
    return results


def _count(pipeline: Pipeline, results: list[SentenceResult]) -> None:
    for route, count in Tally(["+".join(result.route) or "none" for result in results]).items():
        SENTENCES.labels(pipeline.method, route).inc(count)
    for parser, count in Tally([result.parser or "none" for result in results]).items():
        PARSES.labels(pipeline.method, parser).inc(count)
    EXTRACTIONS.labels(pipeline.method).inc(sum([len(result.extractions) for result in results]))
    ERRORS.inc(sum([result.error is not None for result in results]))
    while pipeline.seconds:
        stage, seconds = pipeline.seconds.popitem()
        STAGE_SECONDS.labels(stage).inc(seconds)
