"""HNN4ORT's tags for argument pairs that a caller gives as offsets, or leaves to be proposed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..extractors.extraction import Span
from ..extractors.grammar.analysis import analyse
from ..extractors.hnn4ort.candidates import candidates
from ..extractors.hnn4ort.tagging import Pair, PairTagger, Query, Tagging, full_tags
from ..extractors.spelling import Spellings
from ..syntax.sentence import Sentence
from .pipeline import Pipeline

Offsets = tuple[Sequence[int], Sequence[int]]
"""The start and end of a subject and of an object."""


@dataclass
class TagSequence:
    """One pair's tags, with its arguments widened to whole tokens. A pair that failed has no tags."""

    tags: list[str]
    relation: str | None
    confidence: float
    subject: Span | None
    object: Span | None


@dataclass
class TaggedSentence:
    tokens: list[str]
    sequences: list[TagSequence]


@dataclass
class PairedSentence:
    """A sentence that is ready for the network. None stands for a pair that failed."""

    sentence: Sentence
    pairs: list[Pair | None] = field(default_factory=list)
    errors: list[tuple[int | None, str]] = field(default_factory=list)
    """Each cause, after its pair's index; None where the whole sentence failed."""


def _token_range(sentence: Sentence, span: Sequence[int]) -> tuple[int, int]:
    start, end = span
    if not 0 <= start < end <= len(sentence.text):
        raise ValueError(f"a span must have 0 <= start < end <= {len(sentence.text)}, the length of the text")
    opening = max(bisect_right(sentence.starts, start) - 1, 0)
    if sentence.words and sentence.starts[opening] + len(sentence.words[opening]) <= start:
        opening += 1
    closing = bisect_left(sentence.starts, end)
    if opening >= closing:
        raise ValueError("a span holds only white space")
    return opening, closing


def _token_pair(sentence: Sentence, offsets: Offsets) -> Pair:
    subject, object_ = (_token_range(sentence, span) for span in offsets)
    if subject[0] < object_[1] and object_[0] < subject[1]:
        raise ValueError("the subject and the object overlap")
    return *subject, *object_


def pair_sentences(pipeline: Pipeline, items: Sequence[tuple[str, Sequence[Offsets] | None]]) -> list[PairedSentence]:
    found = []
    for text, _ in items:
        try:
            found.append(PairedSentence(pipeline.tokenize(text)))
        except ValueError as error:
            found.append(PairedSentence(pipeline.tokenize(""), errors=[(None, str(error))]))
    pipeline.analyser.parse([paired.sentence for paired in found])
    for paired, (_, given) in zip(found, items):
        if paired.errors:
            continue
        if given is None and paired.sentence.words:
            paired.pairs += [
                c.pair for c in candidates(analyse(paired.sentence), "triples", pipeline.options.max_expansion)
            ]
        for index, offsets in enumerate(given or ()):
            try:
                paired.pairs.append(_token_pair(paired.sentence, offsets))
            except ValueError as error:
                paired.pairs.append(None)
                paired.errors.append((index, str(error)))
    return found


def tag_pairs(tagger: PairTagger, found: Sequence[PairedSentence]) -> list[TaggedSentence]:
    queries = [Query(p.sentence.forms, p.sentence.tags, list(filter(None, p.pairs))) for p in found]
    tagged = []
    for paired, taggings in zip(found, map(iter, tagger.tag(queries))):
        sequences = [
            _sequence(paired.sentence, pair, next(taggings)) if pair else TagSequence([], None, 0.0, None, None)
            for pair in paired.pairs
        ]
        tagged.append(TaggedSentence(list(paired.sentence.words), sequences))
    return tagged


def _sequence(sentence: Sentence, pair: Pair, tagging: Tagging) -> TagSequence:
    relation, _, _ = Spellings(sentence)[tagging.relation]
    subject, object_ = (
        (sentence.starts[start], sentence.starts[end - 1] + len(sentence.words[end - 1]))
        for start, end in (pair[:2], pair[2:])
    )
    return TagSequence(full_tags(pair, tagging.labels), relation or None, tagging.chance, subject, object_)
