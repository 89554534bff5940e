"""Runs extractors over some of a batch's sentences, and keeps the time that each stage takes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter

from ..discourse.items import Analysis
from ..extractors.extraction import ExtractorName
from ..extractors.extractor import Extractor
from ..syntax.analyser import Analyser
from ..syntax.sentence import Sentence


@dataclass(slots=True)
class Job(Analysis):
    """A sentence on its way through a router, and then to its result."""

    route: list[ExtractorName]
    error: str | None = None
    """Why it could not be read."""


class Runner:
    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self.seconds: defaultdict[str, float] = defaultdict(float)

    def run(self, extractor: Extractor, jobs: Sequence[Job]) -> None:
        """Analyses the sentences as far as the extractor needs, and replaces their drafts with its own."""
        if extractor.needs_parse:
            self.analyse("parse", self.analyser.parse, jobs)
        else:
            self.analyse("tag", self.analyser.tag, jobs)
        self.extract(extractor, jobs)

    def analyse(self, stage: str, tag_or_parse: Callable[[Sequence[Sentence]], None], jobs: Sequence[Job]) -> None:
        if jobs:
            began = perf_counter()
            tag_or_parse([job.sentence for job in jobs])
            self.seconds[stage] += perf_counter() - began

    def extract(self, extractor: Extractor, jobs: Sequence[Job]) -> None:
        """The second half of `run`, for sentences that are already analysed."""
        if jobs:
            began = perf_counter()
            for job, drafts in zip(jobs, extractor.draft_all([job.sentence for job in jobs])):
                job.drafts = drafts
                job.route.append(extractor.name)
            self.seconds[extractor.name] += perf_counter() - began
