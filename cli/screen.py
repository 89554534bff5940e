"""The results of `extract` for a person at a terminal."""

import sys
from collections.abc import Iterator

import orjson

from ..corpus.runs import Outcome
from .terminal import print_table

_TABLE_SENTENCES = 100


class Screen:
    """A table of a few sentences, or else the lines. It holds results back until it knows which."""

    def __init__(self) -> None:
        self._held, self._sentences = b"", 0

    def write(self, outcome: Outcome) -> None:
        self._held += outcome.lines
        self._sentences += outcome.lines.count(b"\n")
        if self._sentences > _TABLE_SENTENCES:
            sys.stdout.buffer.write(self._held)
            sys.stdout.buffer.flush()
            self._held = b""

    def finish(self) -> None:
        if self._held:
            print_table(["Subject", "Relation", "Object", "Confidence", "Not asserted"], _rows(self._held))

    def close(self) -> None:
        """Nothing is open."""


def _rows(lines: bytes) -> Iterator[list[str]]:
    for fact in (fact for line in lines.splitlines() for fact in orjson.loads(line)["extractions"]):
        objects = "; ".join([fact["object"], *fact["arguments"]])
        reasons = ", ".join(dict.fromkeys(reason["kind"] for reason in fact["context"]))
        yield [fact["subject"], fact["relation"], objects, f"{fact['confidence']:.2f}", reasons]
