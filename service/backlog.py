"""The sentences that a request has yet to have analysed."""

import pickle
import zlib
from collections.abc import Iterable, Iterator

from ..discourse.items import Item

_BLOCK = 2000


class Backlog:
    """Items in order. As objects they take four times the size of their text, so full blocks are held compressed."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._rest: list[Item] = []

    def __len__(self) -> int:
        return _BLOCK * len(self._blocks) + len(self._rest)

    def __iter__(self) -> Iterator[Item]:
        for block in self._blocks:
            yield from pickle.loads(zlib.decompress(block))
        yield from self._rest

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            if len(self._rest) == _BLOCK:
                self._blocks.append(zlib.compress(pickle.dumps(self._rest), 1))
                self._rest = []
            self._rest.append(item)
