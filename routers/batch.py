"""Runs extractors over some of a batch's sentences, and keeps the time that each stage takes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from ..extractors.drafts import Draft
from ..extractors.extraction import ExtractorName
from ..extractors.extractor import Extractor
from ..syntax.analyser import Analyser
from ..syntax.sentence import Sentence


@dataclass(slots=True)
class Job:
    """A sentence on its way through a router."""

    sentence: Sentence
    route: list[ExtractorName]
    drafts: list[Draft]


class Runner:
    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self.seconds: defaultdict[str, float] = defaultdict(float)

    def run(self, extractor: Extractor, jobs: Sequence[Job]) -> None:
        """Analyses the sentences as far as the extractor needs, and replaces their drafts with its own."""
        if not jobs:
            return
        sentences = [job.sentence for job in jobs]
        began = perf_counter()
        (self.analyser.parse if extractor.needs_parse else self.analyser.tag)(sentences)
        analysed = perf_counter()
        for job, drafts in zip(jobs, extractor.draft_all(sentences)):
            job.drafts = drafts
            job.route.append(extractor.name)
        self.seconds["parse" if extractor.needs_parse else "tag"] += analysed - began
        self.seconds[extractor.name] += perf_counter() - analysed
