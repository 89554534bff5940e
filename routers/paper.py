"""The routers of the hybrid paper, which go by a threshold alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ..extractors.extraction import Extraction, Span
from ..extractors.extractor import Extractor
from ..syntax.sentence import Sentence
from .batch import Job, Runner


class Router(Protocol):
    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        """Fills in each job's route and extractions."""


@dataclass
class SingleRouter:
    """Sends every sentence to one extractor."""

    extractor: Extractor

    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        runner.run(self.extractor, jobs)


def has_more_words(sentence: Sentence, limit: float) -> bool:
    """A word is a piece between spaces that holds a letter or a digit: "isn't" is one, and a dash is none."""
    pieces = sentence.text.split()
    if sum(map(str.isalnum, pieces)) > limit:
        return True
    return sum([any(map(str.isalnum, piece)) for piece in pieces]) > limit


@dataclass
class LengthRouter:
    """A sentence of at most `threshold` words goes to the shallow extractor, any other to the deep one."""

    shallow: Extractor
    deep: Extractor
    threshold: float

    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        short, long = [], []
        for job in jobs:
            (long if has_more_words(job.sentence, self.threshold) else short).append(job)
        runner.run(self.shallow, short)
        runner.run(self.deep, long)


@dataclass
class ConfidenceRouter:
    """Shallow extractions at or above `threshold` stay. Where one is below it, or there is none, both run."""

    shallow: Extractor
    deep: Extractor
    threshold: float

    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        runner.run(self.shallow, jobs)
        doubtful = [job for job in jobs if min([e.confidence for e in job.extractions], default=-1) < self.threshold]
        confident = [[e for e in job.extractions if e.confidence >= self.threshold] for job in doubtful]
        runner.run(self.deep, doubtful)
        for job, kept in zip(doubtful, confident):
            job.extractions[:0] = [e for e in kept if not any(_repeats(e, deep) for deep in job.extractions)]


def _repeats(one: Extraction, other: Extraction) -> bool:
    """Whether two extractions state one fact, however they cut it up."""
    a, b = one.spans, other.spans
    if not (_overlap(a.subject, b.subject) and _overlap(a.relation, b.relation)):
        return False
    return not a.object or _overlap(a.object, b.object) or any(_overlap(a.object, spans) for spans in b.arguments)


def _overlap(one: list[Span], other: list[Span]) -> bool:
    return one == other or any(
        start < other_end and other_start < end for start, end in one for other_start, other_end in other
    )
