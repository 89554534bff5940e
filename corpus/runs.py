"""Extracts from records on every core, in order and in flat memory."""

import gc
import io
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

import orjson

from ..discourse.items import Item
from ..discourse.sections import split
from ..routers import Options, Pipeline, SentenceResult
from ..routers.batching import batches
from ..syntax.collector import collector_paused
from .readers import unpacked
from .records import BadRecord, Entry, Notice, Record, WholeFile

FORMAT_VERSION = 1
"""On every line of results, since `merge` reads them back."""

Unit = list[Entry]
_UNIT_CHARACTERS, _RECORD_COST = 130_000, 20
# A process takes as long to start as so many characters take to do.
_WORTH_PROCESSES = 500_000


class Outcome(NamedTuple):
    lines: bytes
    errors: list[str]
    notices: list[str]
    sentences: int
    """How many were read without an error."""


def _size(entry: Entry) -> int:
    if isinstance(entry, Record):
        return _RECORD_COST + len(entry.text)
    return _RECORD_COST + (len(entry.content) if isinstance(entry, WholeFile) else 0)


def units(records: Iterable[Entry]) -> Iterator[Unit]:
    """About a thousand sentences each, or one long record. Resuming counts them, so they depend on the input alone."""
    return batches(records, _size, _UNIT_CHARACTERS)


def _items(record: Record) -> Iterable[Item]:
    """An empty document has one empty sentence, by which a stored graph learns that its facts are gone."""
    if record.kind == "sentence":
        return [Item(record.text, 0, record.document, record.title)]
    items = split(record.text, record.document, record.title, record.offset)
    return items if record.offset else chain(list(islice(items, 1)) or [Item("", 0, record.document)], items)


def extract_records(pipeline: Pipeline, records: Iterable[Record]) -> Iterator[tuple[dict[str, Any], SentenceResult]]:
    """Each result, after the fields that it has in a file. Only a document's first has the title."""
    headings: deque[dict[str, Any]] = deque()

    def items() -> Iterator[Item]:
        for record in records:
            rest = {"format_version": FORMAT_VERSION, "source": record.source, "title": None}
            heading = rest if record.offset else rest | {"title": record.title}
            for item in _items(record):
                headings.append(heading)
                heading = rest
                yield item

    return ((headings.popleft(), result) for result in pipeline.stream(items()))


@cache
def _pipeline(options: Options) -> Pipeline:
    pipeline = Pipeline.from_options(options)
    gc.freeze()  # the models live as long as the process, and need not be traced again
    return pipeline


def _extract(options: Options, unit: Unit) -> Outcome:
    entries, lines, sentences = list(unpacked(unit)), io.BytesIO(), 0
    errors = [str(record) for record in entries if isinstance(record, BadRecord)]
    pipeline = _pipeline(options)
    with collector_paused():
        for heading, result in extract_records(pipeline, (r for r in entries if isinstance(r, Record))):
            lines.write(orjson.dumps(heading)[:-1] + b"," + orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE)[1:])
            if result.error:
                errors.append(f"{result.document}, characters {result.start} to {result.end}: {result.error}")
            elif result.text:
                sentences += 1
    return Outcome(lines.getvalue(), errors, [str(entry) for entry in entries if isinstance(entry, Notice)], sentences)


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, however it ends."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _opening(work: Iterator[Unit]) -> tuple[list[Unit], bool]:
    """The first units, and whether there is work enough for more processes."""
    opening, size = [], 0
    for unit in work:
        opening.append(unit)
        size += sum(map(_size, unit))
        if len(opening) > 1 and size > _WORTH_PROCESSES:
            return opening, True
    return opening, False


def outcomes(work: Iterable[Unit], options: Options, jobs: int | None = None) -> Generator[Outcome, None, None]:
    """The outcome of each unit, in order."""
    work = iter(work)
    opening, is_long = _opening(work)
    if is_long and jobs is None:
        import joblib  # slow to import

        jobs = joblib.cpu_count()  # it heeds affinity, and a container's limit
    if not is_long or not jobs or jobs == 1:
        yield from (_extract(options, unit) for unit in chain(opening, work))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        running: deque[Future[Outcome]] = deque()
        for unit in chain(opening, work):
            running.append(pool.submit(_extract, options, unit))
            # Each process has a unit waiting for it, unless units are large: their outcomes are held until their turn.
            while len(running) > (jobs if sum(map(_size, unit)) > 2 * _UNIT_CHARACTERS else 2 * jobs):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
