"""Checks a pipeline on cases: texts with triples that it must assert, and others that it must not."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..routers import Pipeline
from .verdicts import Triple, asserted_triples, is_found, records, words

_ARTICLES = ("a", "an", "the")


def _key(triple: Sequence[str]) -> list[list[str]]:
    return [[word for word in words(part) if word not in _ARTICLES] for part in triple]


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    want: list[Triple]
    """Each must have its words, in order, within an asserted triple."""
    forbid: list[Triple]
    """No asserted triple may have the same words in each part, articles aside."""

    def missing(self, triples: Sequence[Triple]) -> list[Triple]:
        return [wanted for wanted in self.want if not is_found(wanted, triples)]

    def forbidden(self, triples: Sequence[Triple]) -> list[Triple]:
        keys = list(map(_key, self.forbid))
        return [triple for triple in triples if _key(triple) in keys]

    def faults(self, pipeline: Pipeline) -> list[tuple[str, Triple]]:
        triples = asserted_triples(pipeline.extract(self.text))
        return [*(("missing", t) for t in self.missing(triples)), *(("forbidden", t) for t in self.forbidden(triples))]


def read_cases(path: Path) -> list[Case]:
    return [
        Case(record["kind"], record["text"], list(map(tuple, record["want"])), list(map(tuple, record["forbid"])))
        for _, record in records(path)
    ]
