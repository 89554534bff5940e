"""The shipped tagger and parser, on ONNX Runtime."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .features import CHUNKS, DEPS, ENTITIES, FEATURE_KINDS, TAGS, without_controls
from .runtime import Network
from .sentence import Sentence, word_starts
from .tables import read_lines
from .tokenizer import Token, Tokenizer, common_pieces
from .trees import are_trees, mend_tree

_WEIGHTS = Path(__file__).parent / "weights"
TAGGER, PARSER, LABELLER = (_WEIGHTS / f"{name}.onnx" for name in ("tagger", "parser", "labeller"))
VOCABULARY = _WEIGHTS / "vocabulary.txt.gz"

# Larger batches fall out of the processor's cache.
_BATCH_TOKENS = 512
_TAGS, _CHUNKS, _DEPS, _ENTITIES = (np.array(names, object) for names in (TAGS, CHUNKS, DEPS, ENTITIES))


def _equal_length_batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices in batches that need no padding, so that no item affects another. Empty items are left out."""
    by_length = defaultdict(list)
    for index, length in enumerate(lengths):
        if length:
            by_length[length].append(index)
    for length, indices in by_length.items():
        size = max(1, _BATCH_TOKENS // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def _batches(sentences: Sequence[Sentence]) -> Iterator[tuple[list[Sentence], NDArray[np.int32]]]:
    for indices in _equal_length_batches([len(sentence.words) for sentence in sentences]):
        batch = [sentences[index] for index in indices]
        features = np.frombuffer(b"".join([sentence.features for sentence in batch]), np.uint16)
        yield batch, features.astype(np.int32).reshape(len(batch), -1, len(FEATURE_KINDS))


def _sentence(text: str, offset: int, tokens: list[Token]) -> Sentence:
    if not tokens:
        return Sentence(text, offset, (), (), ())
    words, forms, features = zip(*tokens)
    return Sentence(text, offset, words, forms, word_starts(text, words), b"".join(features))


def feature_vocabulary() -> dict[str, int]:
    return {key: index for index, key in enumerate(read_lines(VOCABULARY))}


class Models:
    """Analyses sentences with the distilled networks."""

    def __init__(self) -> None:
        self._tokenizer = Tokenizer(feature_vocabulary(), common_pieces())
        self._tagger, self._parser, self._labeller = Network(TAGGER), Network(PARSER), Network(LABELLER)

    def tokenize(self, text: str, offset: int = 0) -> Sentence:
        visible = without_controls(text)
        sentence = _sentence(visible, offset, self._tokenizer.tokenize(visible))
        sentence.text = text
        return sentence

    def from_words(self, words: Sequence[str]) -> Sentence:
        return _sentence(" ".join(words), 0, list(map(self._tokenizer.token, words)))

    def tag(self, sentences: Sequence[Sentence]) -> None:
        for batch, features in _batches(sentences):
            tags, chunks = self._tagger(features=features)
            for sentence, *labels in zip(batch, _TAGS[tags].tolist(), _CHUNKS[chunks].tolist()):
                sentence.tags, sentence.chunks = labels

    def parse(self, sentences: Sequence[Sentence]) -> None:
        for batch, features in _batches(sentences):
            tags, entities, heads, arcs, as_child, as_head = self._parser(features=features)
            for row in np.flatnonzero(~are_trees(heads)):
                heads[row] = mend_tree(arcs[row])
            deps, certainty = self._labeller(heads=heads, arcs=arcs, as_child=as_child, as_head=as_head)
            columns = _TAGS[tags], heads, _DEPS[deps], _ENTITIES[entities], certainty
            for sentence, *labels in zip(batch, *[column.tolist() for column in columns]):
                sentence.tags, sentence.heads, sentence.deps, sentence.entities, sentence.certainty = labels


@cache
def shipped_models() -> Models:
    return Models()
