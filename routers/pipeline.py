"""Text in, sentence results out."""

import logging
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from time import perf_counter
from typing import Any, Self

from ..discourse.items import DocumentId, Item
from ..discourse.references.rewriting import resolved
from ..discourse.sections import by_section, split
from ..discourse.stage import read_together
from ..discourse.wording import confine, wording
from ..extractors.extraction import MAX_EXPANSION, Extraction, Shape
from ..extractors.hnn4ort.tagging import PairTagger, TaggerError
from ..extractors.spelling import spell
from ..syntax.analyser import load_analyser
from ..syntax.collector import collector_paused
from ..syntax.encoding import encodable
from ..syntax.language import require_english
from ..syntax.sentence import Sentence
from .batch import Job, Runner
from .batching import batches
from .methods import DEFAULT_METHOD, Method, build_router
from .options import MAX_TOKENS, Options
from .output_size import GROWTH, is_too_large
from .results import FailedSentence, SentenceResult

# Enough that most lengths of sentence fill a batch of the networks.
_BATCH_SENTENCES, _BATCH_CHARACTERS = 2000, 400_000
_TOO_LARGE = f"the sentence's extractions would be over {GROWTH} times its size; cut it into shorter sentences"
_log = logging.getLogger(__name__)


class Pipeline:
    """Extracts facts from English text.

    `Options` describes the arguments. `tagger` runs HNN4ORT's network; by default, in this process.
    """

    def __init__(
        self,
        method: Method = DEFAULT_METHOD,
        threshold: float | None = None,
        shape: Shape = "triples",
        min_confidence: float | None = None,
        *,
        spacy_model: str | None = None,
        max_tokens: int = MAX_TOKENS,
        max_expansion: int = MAX_EXPANSION,
        resolve: bool = True,
        large_model: str | None = None,
        tagger: PairTagger | None = None,
    ) -> None:
        options = Options(
            method, threshold, shape, min_confidence, spacy_model, max_tokens, max_expansion, resolve, large_model
        )
        self._load(options, tagger)

    @classmethod
    def from_options(cls, options: Options, tagger: PairTagger | None = None) -> Self:
        return cls(**vars(options), tagger=tagger)

    def _load(self, options: Options, tagger: PairTagger | None) -> None:
        self.options, self._tagger = options, tagger
        self.router = self._own_router = build_router(
            *(options.method, options.threshold or 0, options.shape, options.max_expansion),
            spacy_model=options.spacy_model,
            large_model=options.large_model,
            tagger=tagger,
        )
        self.analyser = load_analyser(options.spacy_model)
        self._runner = Runner(self.analyser)

    def __getstate__(self) -> dict[str, Any]:
        """Without the models, which each process loads once for itself."""
        loaded = {"_own_router", "analyser", "_runner"} | ({"router"} if self.router is self._own_router else set())
        return {name: value for name, value in vars(self).items() if name not in loaded}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._load(state["options"], state["_tagger"])
        vars(self).update(state)

    @property
    def method(self) -> Method:
        return self.options.method

    @property
    def threshold(self) -> float | None:
        return self.options.threshold

    @property
    def seconds(self) -> defaultdict[str, float]:
        """The time spent so far, by stage."""
        return self._runner.seconds

    def extract(self, text: str, document: DocumentId = None, *, title: str | None = None) -> list[SentenceResult]:
        """A result for each sentence of a document. Offsets count into the text."""
        if not isinstance(text, str):
            raise TypeError(f"extract takes a string, not {type(text).__name__}; for a list, use extract_sentences")
        if not isinstance(title, str | None):
            raise TypeError(f"a title must be a string, not {type(title).__name__}")
        return self.extract_items(split(text, document, title))

    def extract_sentences(self, sentences: Iterable[str]) -> list[SentenceResult]:
        """A result for each string, which is read by itself and never split again."""
        if isinstance(sentences, str):
            raise TypeError("extract_sentences takes a list of strings; for one string, use extract")
        return self.extract_items(map(Item, sentences))

    def extract_items(self, items: Iterable[Item]) -> list[SentenceResult]:
        """A result for each sentence that `split` has found, in any number of documents."""
        results, made = [], self.stream(items)
        while True:
            with collector_paused():
                batch = list(islice(made, _BATCH_SENTENCES))
            if not batch:
                return results
            results += batch

    def stream(self, items: Iterable[Item]) -> Iterator[SentenceResult]:
        """The results in order, in flat memory: only a batch, or one long section, is held."""
        for sections in batches(by_section(items, attrgetter("follows")), len, _BATCH_SENTENCES):
            parts = batches(chain.from_iterable(sections), _size, _BATCH_CHARACTERS)
            yield from filter(None, self.finish([job for part in parts for job in self.analyse(part)]))

    def tokenize(self, text: str, start: int = 0) -> Sentence:
        """Raises ValueError for a sentence that is too long, or in another language."""
        sentence = self._within_limit(text, start)
        require_english(sentence)
        return sentence

    def _within_limit(self, text: str, start: int) -> Sentence:
        limit = self.options.max_tokens
        if len(text) <= limit or len(text.split(None, limit)) <= limit:
            sentence = self.analyser.tokenize(encodable(text), start)
            if len(sentence.words) <= limit:
                return sentence
        raise ValueError(f"the sentence has more than {limit} tokens")

    @collector_paused()
    def analyse(self, items: Sequence[Item]) -> list[Job]:
        """The work on each sentence by itself, which is most of it. The items may come in any order and grouping."""
        began = perf_counter()
        jobs = list(map(self._tokenized, items))
        jobs = list(map(_if_english, jobs))  # two short loops run faster than one long one
        self.seconds["tokenize"] += perf_counter() - began
        try:
            self.router.route(self._runner, [job for job in jobs if job.sentence.words])
        except TaggerError:
            raise
        except Exception as error:
            if len(items) == 1:
                return [_failed(items[0], _logged(error))]
            # A fault of ours on one sentence must not cost the others their answers.
            return [job for item in items for job in self.analyse([item])]
        limit = self.options.max_expansion
        return [
            _failed(job.item, _TOO_LARGE) if is_too_large(job.sentence, job.drafts, limit) else _lightened(job)
            for job in jobs
        ]

    def _tokenized(self, item: Item) -> Job:
        if not isinstance(item.text, str):
            raise TypeError(f"a sentence must be a string, not {type(item.text).__name__}")
        try:
            text, start = wording(item)
            return Job(item, self._within_limit(text, start), [], [])
        except ValueError as error:
            return _failed(item, str(error))

    def finish(self, jobs: list[Job]) -> Iterator[SentenceResult | None]:
        """The results of whole sections, whose jobs are in order. It empties the list, to free each in turn.

        Each step is about a sentence's work, so that a server can take turns. One that ends in no result gives None.
        """
        yield from self._read_sections(jobs)
        jobs.reverse()
        while jobs:
            yield self._result(jobs.pop())

    def _read_sections(self, jobs: list[Job]) -> Iterator[None]:
        for section in by_section(jobs, attrgetter("item.follows")):
            try:
                yield from read_together(section, self.options.resolve)
            except Exception as error:
                cause = _logged(error)
                for job in section:
                    job.error = cause

    def _result(self, job: Job) -> SentenceResult:
        try:
            extractions = self._extractions(job) if job.drafts and job.error is None else []
        except Exception as error:
            extractions, job.error = [], _logged(error)
        item = job.item
        document, start, end, text = item.document, item.start, item.end, encodable(item.text)
        if job.error is not None:
            return FailedSentence(document, start, end, text, [], [], job.error)
        parser = job.sentence.parser
        return SentenceResult(document, start, end, text, job.route, extractions, mentions=job.mentions, parser=parser)

    def _extractions(self, job: Job) -> list[Extraction]:
        extractions = spell(job.sentence, self.options.confident(job.drafts))
        if job.replacements:
            for extraction in extractions:
                extraction.resolved = resolved(extraction, job.sentence, job.replacements)
        if job.item.opening:
            for extraction in extractions:
                confine(extraction, job.item)
        return extractions


def _if_english(job: Job) -> Job:
    try:
        require_english(job.sentence)
    except ValueError as error:
        return _failed(job.item, str(error))
    return job


def _lightened(job: Job) -> Job:
    """Without what only the networks and the confidences need, which is half of what a section would hold."""
    if job.item.follows:
        job.sentence.features, job.sentence.certainty = b"", ()
        for draft in job.drafts:
            draft.features = ()
    return job


def _size(item: Item) -> int:
    """An empty sentence costs something too."""
    return 50 + (len(item.text) if isinstance(item.text, str) else 0)


def _failed(item: Item, cause: str) -> Job:
    return Job(item, Sentence("", item.start, (), (), ()), [], [], cause)


def _logged(error: Exception) -> str:
    """Logs a fault of ours, and gives the cause to report. Neither has its message, which may quote the text."""
    _log.error("%s in extraction\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return f"internal error ({type(error).__name__})"
