"""Text in, sentence results out."""

import gc
import logging
import re
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from time import perf_counter
from typing import get_args

from ..extractors.extraction import MAX_EXPANSION, Shape
from ..extractors.hnn4ort.tagging import PairTagger, TaggerError
from ..extractors.spelling import spell
from ..syntax.analyser import load_analyser
from ..syntax.sentence import Sentence
from ..syntax.splitter import split_sentences
from .batch import Job, Runner
from .methods import DEFAULT_METHOD, Method, build_router, checked_threshold
from .results import DocumentId, FailedSentence, Item, SentenceResult

MAX_TOKENS = 1000

# Enough that most lengths of sentence fill a batch of the networks.
_BATCH_SENTENCES = 2000
_SURROGATE = re.compile("[\ud800-\udfff]")
_log = logging.getLogger(__name__)


def encodable(text: str) -> str:
    """A lone surrogate cannot be written as UTF-8. Its stand-in is as long, so offsets hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def split(text: str, document: DocumentId = None) -> Iterator[Item]:
    return (Item(text[start:end], start, document) for start, end in split_sentences(text))


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many objects and no cycles; tracing them as they are made took a quarter of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Pipeline:
    """Extracts facts from English text.

    Args:
        method: An extractor, or a hybrid that routes each sentence to one.
        threshold: Words for the `*-sl` methods, a confidence for `*-c`.
        shape: `triples` are binary and minimal; `clauses` are n-ary and unsplit.
        min_confidence: Extractions below it are left out.
        spacy_model: An installed spaCy pipeline to use in place of the shipped tagger and parser.
        max_tokens: A longer sentence gets a `FailedSentence`.
        max_expansion: A coordination that would give more triples stays unsplit.
        tagger: Runs HNN4ORT's network; by default, in this process.
    """

    def __init__(
        self,
        method: Method = DEFAULT_METHOD,
        threshold: float | None = None,
        shape: Shape = "triples",
        min_confidence: float = 0.0,
        *,
        spacy_model: str | None = None,
        max_tokens: int = MAX_TOKENS,
        max_expansion: int = MAX_EXPANSION,
        tagger: PairTagger | None = None,
    ) -> None:
        if shape not in get_args(Shape):
            raise ValueError(f"unknown shape {shape!r}; use triples or clauses")
        if not 0 <= min_confidence <= 1:
            raise ValueError("min_confidence is from 0 to 1")
        self.method, self.threshold = method, checked_threshold(method, threshold)
        self.router = build_router(method, self.threshold, shape, max_expansion, tagger)
        self._min_confidence, self._max_tokens = min_confidence, max_tokens
        self.analyser, self.max_expansion = load_analyser(spacy_model), max_expansion
        self._runner = Runner(self.analyser)
        self.seconds = self._runner.seconds
        """The time spent so far, by stage."""

    def extract(self, text: str, document: DocumentId = None) -> list[SentenceResult]:
        """A result for each sentence of a text. Offsets count into the text."""
        if not isinstance(text, str):
            raise TypeError(f"extract takes a string, not {type(text).__name__}; for a list, use extract_sentences")
        return self.extract_items(split(text, document))

    def extract_sentences(self, sentences: Iterable[str]) -> list[SentenceResult]:
        """A result for each string, which is never split again."""
        if isinstance(sentences, str):
            raise TypeError("extract_sentences takes a list of strings; for one string, use extract")
        return self.extract_items(map(Item, sentences))

    def extract_items(self, items: Iterable[Item]) -> list[SentenceResult]:
        """A result for each sentence that `split` has found."""
        remaining, results = iter(items), []
        while batch := list(islice(remaining, _BATCH_SENTENCES)):
            with collector_paused():
                results += self._extract_batch(batch)
        return results

    def tokenize(self, text: str, start: int = 0) -> Sentence:
        """Raises ValueError for a sentence that is too long."""
        limit = self._max_tokens
        if len(text) <= limit or len(text.split(None, limit)) <= limit:
            sentence = self.analyser.tokenize(encodable(text), start)
            if len(sentence.words) <= limit:
                return sentence
        raise ValueError(f"the sentence has more than {limit} tokens")

    def _extract_batch(self, items: Sequence[Item]) -> list[SentenceResult]:
        began, jobs, results = perf_counter(), [], []
        for text, start, document in items:
            if not isinstance(text, str):
                raise TypeError(f"a sentence must be a string, not {type(text).__name__}")
            try:
                sentence = self.tokenize(text, start)
            except ValueError as error:
                results.append(FailedSentence(document, start, start + len(text), encodable(text), [], [], str(error)))
            else:
                result = SentenceResult(document, start, start + len(text), sentence.text, [], [])
                results.append(result)
                jobs.append((Job(sentence, result.route, []), result))
        self.seconds["tokenize"] += perf_counter() - began
        try:
            self.router.route(self._runner, [job for job, _ in jobs if job.sentence.words])
        except TaggerError:
            raise
        except Exception as error:
            return self._one_by_one(items, error)
        least = self._min_confidence
        for job, result in jobs:
            found = spell(job.sentence, job.drafts)
            result.extractions = [e for e in found if e.confidence >= least] if least else found
        return results

    def _one_by_one(self, items: Sequence[Item], error: Exception) -> list[SentenceResult]:
        """A fault of ours on one sentence must not cost the others their answers."""
        if len(items) > 1:
            return [result for item in items for result in self._extract_batch([item])]
        # The exception's message may quote the text, so only its type and place are logged.
        _log.error("%s in extraction\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        text, start, document = items[0]
        cause = f"internal error ({type(error).__name__})"
        return [FailedSentence(document, start, start + len(text), encodable(text), [], [], cause)]
