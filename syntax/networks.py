"""The shipped tagger and parsers, on ONNX Runtime."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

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


class Batch:
    """Sentences as the networks read them. Neither the padding nor its neighbours change a sentence's result."""

    def __init__(self, sentences: list[Sentence], table: NDArray[np.int8]) -> None:
        self.sentences = sentences
        self.lengths = np.array([len(sentence.words) for sentence in sentences], np.int32)
        size = len(sentences[0].features)
        features = np.frombuffer(b"".join([sentence.features.ljust(size, b"\0") for sentence in sentences]), np.uint16)
        ids = features.reshape(len(sentences), -1, len(FEATURE_KINDS))
        self.words = table.take(ids.T, 0).sum(0, np.int16)

    def rows(self, *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
        """Each sentence with its row of each array, as a list without the padding."""
        listed, longest = [column.tolist() for column in columns], len(self.words)
        for row, length in enumerate(self.lengths.tolist()):
            if length < longest:
                for column in listed:
                    del column[row][length:]
        return zip(self.sentences, *listed)


def well_formed_entities(best: NDArray[np.int64]) -> NDArray[np.object_]:
    """Each token's likeliest mark. A "+" that continues no entity is left out, since nothing tells its kind."""
    places = np.arange(best.size).reshape(best.shape)
    places[:, 1:] *= best[:, 1:] != _CONTINUES
    opening = best.take(np.maximum.accumulate(places, 1))  # the mark that each run of "+" follows
    return _ENTITIES.take(best * (opening > _CONTINUES))


def _batches(sentences: Sequence[Sentence]) -> Iterator[Batch]:
    return (Batch(batch, _embedding()) for batch in _of_like_length(sentences))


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
        for batch in _batches(sentences):
            tags, entities, heads, arcs, as_child, as_head = self._network(words=batch.words, lengths=batch.lengths)
            for row in np.flatnonzero(~are_trees(heads)):
                length = batch.lengths[row]
                heads[row, :length] = mend_tree(arcs[row, :length, :length])
            deps, certainty = self._labeller(heads=heads, arcs=arcs, as_child=as_child, as_head=as_head)
            rows = batch.rows(_TAGS.take(tags), heads, _DEPS.take(deps), well_formed_entities(entities), certainty)
            for sentence, *labels in rows:
                sentence.tags, sentence.heads, sentence.deps, sentence.entities, sentence.certainty = labels
                sentence.parser = self._name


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
        return sentence_of(" ".join(words), 0, list(map(self._tokenizer.token, words)))

    def tag(self, sentences: Sequence[Sentence]) -> None:
        for batch in _batches(sentences):
            tags, chunks, entities = self._tagger(words=batch.words, lengths=batch.lengths)
            for sentence, *labels in batch.rows(_TAGS.take(tags), _CHUNKS.take(chunks), well_formed_entities(entities)):
                sentence.tags, sentence.chunks, sentence.entities = labels
                if sentence.stand_ins:
                    _join_signs_to_numbers(sentence, *labels[:2])

    def parse(self, sentences: Sequence[Sentence]) -> None:
        self._full(sentences)

    def parse_quickly(self, sentences: Sequence[Sentence]) -> None:
        self._quick(sentences)


@cache
def shipped_models() -> Models:
    return Models()
