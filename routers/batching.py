"""Groups of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Member = TypeVar("Member")


def batches(members: Iterable[Member], size: Callable[[Member], int], limit: int) -> Iterator[list[Member]]:
    """The members in order, in groups whose sizes add up to at most `limit`. One that is larger goes alone."""
    batch, total = [], 0
    for member in members:
        own = size(member)
        if batch and total + own > limit:
            yield batch
            batch, total = [], 0
        batch.append(member)
        total += own
    if batch:
        yield batch
