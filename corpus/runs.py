"""Extracts from records on every core, in order and in flat memory."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

import orjson

from ..routers import Pipeline, SentenceResult
from ..routers.cores import usable_cores
from ..routers.pipeline import split
from ..routers.results import Item
from .readers import unpacked
from .records import BadRecord, Entry, Notice, Record, WholeFile

FORMAT_VERSION = 1
"""On every line of results, since `merge` reads them back."""

Unit = list[Entry]
_UNIT_CHARACTERS, _RECORD_COST = 130_000, 20
_VERSION_FIELD = b'{"format_version":%d,' % FORMAT_VERSION


class Outcome(NamedTuple):
    lines: bytes
    errors: list[str]
    notices: list[str]
    sentences: int
    """How many were read without an error."""


def units(records: Iterable[Entry]) -> Iterator[Unit]:
    """About a thousand sentences each. The same input gives the same units, which is what resuming counts."""
    unit, size = [], 0
    for record in records:
        unit.append(record)
        size += _RECORD_COST + (len(record.text) if isinstance(record, Record) else 0)
        size += len(record.content) if isinstance(record, WholeFile) else 0
        if size >= _UNIT_CHARACTERS:
            yield unit
            unit, size = [], 0
    if unit:
        yield unit


def _items(record: Record) -> Iterable[Item]:
    document, text, offset, kind, _ = record
    if kind == "sentence":
        return [Item(text, 0, document)]
    return (Item(item.text, item.start + offset, document) for item in split(text))


def extract_records(pipeline: Pipeline, records: Iterable[Record]) -> list[SentenceResult]:
    return pipeline.extract_items(chain.from_iterable(map(_items, records)))


@cache
def _pipeline(options: tuple[tuple[str, Any], ...]) -> Pipeline:
    pipeline = Pipeline(**dict(options))
    gc.freeze()  # the models live as long as the process, and need not be traced again
    return pipeline


def _extract(options: Mapping[str, Any], unit: Unit) -> Outcome:
    unit = list(unpacked(unit))
    results = extract_records(_pipeline(tuple(options.items())), (r for r in unit if isinstance(r, Record)))
    errors = [str(record) for record in unit if isinstance(record, BadRecord)]
    errors += [f"{r.document}, characters {r.start} to {r.end}: {r.error}" for r in results if r.error]
    lines = [_VERSION_FIELD + orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE)[1:] for result in results]
    notices = [str(entry) for entry in unit if isinstance(entry, Notice)]
    return Outcome(b"".join(lines), errors, notices, sum(not result.error for result in results))


def _tie_to_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, however it ends."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def outcomes(
    work: Iterable[Unit], options: Mapping[str, Any], jobs: int | None = None
) -> Generator[Outcome, None, None]:
    """The outcome of each unit, in order. `options` are those of `Pipeline`."""
    work = iter(work)
    # A process takes as long to start as a few units take to do.
    opening = list(islice(work, 5))
    jobs = 1 if len(opening) < 5 else jobs or usable_cores()
    if jobs == 1:
        yield from (_extract(options, unit) for unit in chain(opening, work))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _tie_to_parent)
    try:
        running: deque[Future[Outcome]] = deque()
        for unit in chain(opening, work):
            running.append(pool.submit(_extract, options, unit))
            if len(running) > 2 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
