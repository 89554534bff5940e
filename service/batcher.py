"""Runs work on the event loop in short batches, made of whatever is waiting. There is no timer."""

import asyncio
import heapq
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar

from .metrics import BATCH_ITEMS

Item = TypeVar("Item")
Result = TypeVar("Result")

# How often the event loop goes round after a batch that took the whole budget.
_TURNS = 40


class _Share(NamedTuple):
    due: int
    arrival: int
    run: Callable[[Any], Sequence[Any]]
    items: Sequence[Any]
    cost: int
    answer: "asyncio.Future[list[Any]]"


def _each_called(works: list[Callable[[], Result]]) -> list[Result]:
    return [work() for work in works]


class Batcher:
    """Fair queueing: a share is due after its own cost, so small ones pass large ones but cannot starve them."""

    def __init__(self, budget: int) -> None:
        self._budget, self._clock, self._arrivals = budget, 0, count()
        self._waiting: list[_Share] = []
        self._is_running = False

    def submit(
        self, run: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item], cost: int
    ) -> "asyncio.Future[list[Result]]":
        """`run` gives a result for each item. Shares with an equal `run` may go in one call."""
        loop = asyncio.get_running_loop()
        if not self._is_running:
            self._is_running = True
            loop.call_soon(self._run_next)
        share = _Share(self._clock + cost, next(self._arrivals), run, items, cost, loop.create_future())
        heapq.heappush(self._waiting, share)
        return share.answer

    async def take_turn(self, work: Callable[[], Result], cost: int) -> Result:
        """Runs work that is no batch of items, in its turn among those that are."""
        (result,) = await self.submit(_each_called, [work], cost)
        return result

    def _run_next(self) -> None:
        batch, cost, waiting = [], 0, self._waiting
        while waiting and (not batch or (waiting[0].run == batch[0].run and cost + waiting[0].cost <= self._budget)):
            share = heapq.heappop(waiting)
            if not share.answer.cancelled():  # its client has gone
                batch.append(share)
                cost += share.cost
        if batch:
            self._clock = max(self._clock, batch[-1].due)
            self._run(batch)
        self._pause(_TURNS * cost // self._budget)

    def _pause(self, turns: int) -> None:
        """Lets the loop go round after a long batch. It takes one step of each connection, and one new one, a turn."""
        loop = asyncio.get_running_loop()
        if turns > 0:
            loop.call_soon(self._pause, min(turns, _TURNS) - 1)
        elif self._waiting:
            loop.call_soon(self._run_next)
        else:
            self._is_running = False

    def _run(self, batch: list[_Share]) -> None:
        items = [item for share in batch for item in share.items]
        try:
            results = iter(batch[0].run(items))
        except Exception as error:
            if len(batch) == 1:
                batch[0].answer.set_exception(error)
            else:  # one request's fault is not the others'
                for share in batch:
                    self._run([share])
            return
        if batch[0].run is not _each_called:
            BATCH_ITEMS.observe(len(items))
        for share in batch:
            share.answer.set_result(list(islice(results, len(share.items))))
