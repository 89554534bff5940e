"""The `auto` router: each sentence stops at the first tier that is sure enough of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..extractors.extractor import Extractor
from ..syntax.analyser import load_analyser
from ..syntax.networks import shipped_models
from ..syntax.sentence import Sentence
from .batch import Job, Runner
from .plain import explains_whole, is_one_clause, looks_plain

DEFAULT_THRESHOLD = 0.7
"""The lowest that keeps within 0.005 of `depoe`'s F1 on CaRB's development set, and 0.01 on BenchIE's."""
# With this many, the chance is near the share of a quick parse's triples that the full parser gives too.
_ARCS_OF_A_FACT = 6


def chance_good_enough(sentence: Sentence) -> float:
    """The chance that a fact of a parsed sentence rests on no wrong arc."""
    return (1 - sentence.doubt / len(sentence.words)) ** _ARCS_OF_A_FACT


@dataclass
class Cascade:
    """The shallow extractor, then the deep one on the quick parser, the full parser or a large model.

    A parse stands if `chance_good_enough` reaches `threshold`. At 1, every sentence goes straight to the last parser.
    """

    shallow: Extractor
    deep: Extractor
    threshold: float
    large_model: str | None = None

    def __post_init__(self) -> None:
        if self.large_model:
            load_analyser(self.large_model)  # a wrong name fails now, and not at the first hard sentence

    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        parsers = [("quick_parse", shipped_models().parse_quickly), ("parse", shipped_models().parse)]
        if self.large_model:
            parsers.append(("large_parse", load_analyser(self.large_model).parse))
        *earlier, last = parsers
        is_cascading = self.threshold < 1
        waiting = unexplained = self._unexplained(runner, jobs) if is_cascading else jobs
        for stage, parse in earlier if is_cascading else ():
            runner.analyse(stage, parse, waiting)
            waiting = [job for job in waiting if self.threshold and chance_good_enough(job.sentence) < self.threshold]
        runner.analyse(*last, waiting)
        runner.extract(self.deep, unexplained)

    def _unexplained(self, runner: Runner, jobs: Sequence[Job]) -> list[Job]:
        short = [job for job in jobs if looks_plain(job.sentence)]
        runner.analyse("tag", runner.analyser.tag, short)
        runner.extract(self.shallow, [job for job in short if is_one_clause(job.sentence)])
        return [job for job in jobs if not (job.route and explains_whole(job.sentence, job.drafts))]
