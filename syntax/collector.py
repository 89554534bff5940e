"""Keeps Python's cycle collector from tracing objects again and again as they are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many objects and no cycles; tracing them as they are made took a quarter of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def collected_once() -> Iterator[None]:
    """For loading what will stay. One full collection takes the place of many, and none is left due in a batch."""
    is_wanted = gc.isenabled()
    with collector_paused():
        yield
        if is_wanted:
            gc.collect()
