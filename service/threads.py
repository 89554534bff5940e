"""Long steps of a request that cannot be cut into slices, run in a thread that stops with the request."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")
Checkpoint = Callable[[], None]
"""Work calls it every few milliseconds. It raises once the work is no longer wanted."""


class _UnwantedError(Exception):
    pass


async def in_thread(work: Callable[[Checkpoint], Result]) -> Result:
    """If cancelled, it waits for the work to stop, so that the request is counted in its queue until then."""
    unwanted = threading.Event()

    def checkpoint() -> None:
        if unwanted.is_set():
            raise _UnwantedError

    running = asyncio.get_running_loop().run_in_executor(None, work, checkpoint)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        unwanted.set()
        with suppress(Exception):
            await running
        raise
