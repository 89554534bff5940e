"""The shipped tagger and parsers, on ONNX Runtime."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .collector import collected_once
from .features import CHUNKS, DEPS, ENTITIES, FEATURE_KINDS, TAGS
from .reading import read_sentence, sentence_of
from .runtime import Network
from .sentence import ParserName, Sentence
from .stand_ins import COMPARISONS
from .tables import read_lines
from .tokenizer import Tokenizer, common_pieces
from .trees import are_trees, mend_tree

_WEIGHTS = Path(__file__).parent / "weights"
EMBEDDING, VOCABULARY = _WEIGHTS / "embedding.npy", _WEIGHTS / "vocabulary.txt.gz"

# Larger batches fall out of the processor's cache.
_BATCH_TOKENS = 512
# More padding would cost more than another call does.
_MOST_PADDING = 48
_TAGS, _CHUNKS, _DEPS, _ENTITIES = (np.array(names, object) for names in (TAGS, CHUNKS, DEPS, ENTITIES))
_CONTINUES = ENTITIES.index("+")  # only "" comes before it


def model_file(name: str) -> Path:
    return _WEIGHTS / f"{name}.onnx"


def _of_like_length(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Batches, each with its longest sentence first. Empty sentences are left out."""
    batch: list[Sentence] = []
    longest = padding = 0
    for sentence in sorted(sentences, key=lambda sentence: -len(sentence.words)):
        length = len(sentence.words)
        if not length:
            break
        padding += longest - length
        if batch and (padding > _MOST_PADDING or len(batch) * longest >= _BATCH_TOKENS):
            yield batch
            batch = []
        if not batch:
            longest, padding = length, 0
        batch.append(sentence)
    if batch:
        yield batch


class Batch(NamedTuple):
    """Sentences as the networks read them. Neither the padding nor its neighbours change a sentence's result."""

    words: NDArray[np.int16]
    lengths: NDArray[np.int32]


def _batch(sentences: list[Sentence]) -> Batch:
    size = len(sentences[0].features)
    features = np.frombuffer(b"".join([sentence.features.ljust(size, b"\0") for sentence in sentences]), np.uint16)
    ids = features.reshape(len(sentences), -1, len(FEATURE_KINDS))
    lengths = np.array([len(sentence.words) for sentence in sentences], np.int32)
    return Batch(_embedding().take(ids.T, 0).sum(0, np.int16), lengths)


def _run(
    network: Callable[[Batch], Sequence[NDArray[Any]]], sentences: Sequence[Sentence]
) -> tuple[list[tuple[Sentence, slice]], list[NDArray[Any]]]:
    """Each sentence's place in the outputs, and each output with all its rows end to end, to be decoded at once."""
    places, outputs, start = [], [], 0
    for batch in _of_like_length(sentences):
        outputs.append(network(_batch(batch)))
        longest = len(batch[0].words)
        for sentence in batch:
            places.append((sentence, slice(start, start + len(sentence.words))))
            start += longest
    return places, [np.concatenate(output, axis=None) for output in zip(*outputs)]


def well_formed_entities(best: NDArray[np.int64], starts: list[int]) -> list[str]:
    """The marks of sentences that start at `starts`, less each "+" that continues no entity: nothing tells its kind."""
    places = np.arange(len(best)) * (best != _CONTINUES)
    places[starts] = starts
    opening = best.take(np.maximum.accumulate(places))  # the mark that each run of "+" follows
    return _ENTITIES.take(best * (opening > _CONTINUES)).tolist()


@cache
def _embedding() -> NDArray[np.int8]:
    """The table that every network reads. It is mapped, so that processes share one copy."""
    return np.asarray(np.load(EMBEDDING, mmap_mode="r"))


class Parser:
    """One of the two shipped parsers. Called on sentences, it fills in tags, a tree and entities."""

    def __init__(self, name: ParserName) -> None:
        self._name: ParserName = name
        self._network, self._labeller = Network(model_file(name)), Network(model_file(f"{name}-labeller"))

    def __call__(self, sentences: Sequence[Sentence]) -> None:
        places, outputs = _run(self._labels, sentences)
        if not places:
            return
        tags, heads, deps, certainty, entities = outputs
        tags, heads, deps = _TAGS.take(tags).tolist(), heads.tolist(), _DEPS.take(deps).tolist()
        certainty = array("f", certainty.tobytes())  # a list would hold an object for each
        entities = well_formed_entities(entities, [own.start for _, own in places])
        for sentence, own in places:
            sentence.tags, sentence.heads, sentence.deps = tags[own], heads[own], deps[own]
            sentence.entities, sentence.certainty, sentence.parser = entities[own], certainty[own], self._name

    def _labels(self, batch: Batch) -> list[NDArray[Any]]:
        tags, entities, heads, arcs, as_child, as_head = self._network(words=batch.words, lengths=batch.lengths)
        for row in (~are_trees(heads)).nonzero()[0].tolist():
            length = batch.lengths[row]
            heads[row, :length] = mend_tree(arcs[row, :length, :length])
        deps, certainty = self._labeller(heads=heads, arcs=arcs, as_child=as_child, as_head=as_head)
        return [tags, heads, deps, certainty, entities]


def feature_vocabulary() -> dict[str, int]:
    return {key: index for index, key in enumerate(read_lines(VOCABULARY))}


def _join_signs_to_numbers(sentence: Sentence, tags: list[str], chunks: list[str]) -> None:
    """The ">=" of ">=5 mg" is read as "over", but it is never a preposition."""
    for token in sentence.stand_ins:
        if sentence.words[token][0] in COMPARISONS and tags[token : token + 2] == ["IN", "CD"]:
            tags[token], chunks[token : token + 2] = "RB", "BI"


class Models:
    """Analyses sentences with the distilled networks."""

    def __init__(self) -> None:
        self._tokenizer = Tokenizer(feature_vocabulary(), common_pieces())
        self._tagger, self._quick, self._full = Network(model_file("tagger")), Parser("quick"), Parser("full")

    def tokenize(self, text: str, offset: int = 0) -> Sentence:
        return read_sentence(text, offset, self._tokenizer.tokenize, self._tokenizer.token)

    def from_words(self, words: Sequence[str]) -> Sentence:
        return sentence_of(" ".join(words), 0, [field for word in words for field in self._tokenizer.token(word)])

    def tag(self, sentences: Sequence[Sentence]) -> None:
        places, outputs = _run(lambda batch: self._tagger(words=batch.words, lengths=batch.lengths), sentences)
        if not places:
            return
        tags, chunks, entities = outputs
        tags, chunks = _TAGS.take(tags).tolist(), _CHUNKS.take(chunks).tolist()
        entities = well_formed_entities(entities, [own.start for _, own in places])
        for sentence, own in places:
            sentence.tags, sentence.chunks, sentence.entities = labels = tags[own], chunks[own], entities[own]
            if sentence.stand_ins:
                _join_signs_to_numbers(sentence, *labels[:2])

    def parse(self, sentences: Sequence[Sentence]) -> None:
        self._full(sentences)

    def parse_quickly(self, sentences: Sequence[Sentence]) -> None:
        self._quick(sentences)


@cache
@collected_once()
def shipped_models() -> Models:
    return Models()
