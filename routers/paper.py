"""The routers of the hybrid paper, which go by a threshold alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ..extractors.drafts import Draft
from ..extractors.extractor import Extractor
from ..extractors.tokens import Phrase, tokens_of
from ..syntax.sentence import Sentence
from .batch import Job, Runner


class Router(Protocol):
    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        """Fills in each job's route and drafts."""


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
        doubtful = [job for job in jobs if min([d.confidence for d in job.drafts], default=-1) < self.threshold]
        confident = [[draft for draft in job.drafts if draft.confidence >= self.threshold] for job in doubtful]
        runner.run(self.deep, doubtful)
        for job, kept in zip(doubtful, confident):
            job.drafts[:0] = [draft for draft in kept if not any(_repeats(draft, deep) for deep in job.drafts)]


def _repeats(one: Draft, other: Draft) -> bool:
    """Whether two drafts state one fact, however they cut it up."""
    if not (_overlap(one.subject.phrase, other.subject.phrase) and _overlap(one.relation, other.relation)):
        return False
    object_ = one.object.phrase
    return not object_ or any(_overlap(object_, argument.phrase) for argument in (other.object, *other.arguments))


def _overlap(one: Phrase, other: Phrase) -> bool:
    return one == other or bool(tokens_of(one) & tokens_of(other))
