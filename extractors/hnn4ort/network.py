"""Tags argument pairs in this process, on ONNX Runtime."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...syntax.runtime import Network
from ...syntax.tables import read_lines
from ..confidence import WEIGHTS
from .decoding import decode
from .inputs import OUTSIDE_ROLES, role_ids, tag_ids, word_ids
from .tagging import LABELS, Query, Tagging

MODEL, VOCABULARY = WEIGHTS / "hnn4ort.onnx", WEIGHTS / "hnn4ort-words.txt.gz"

_BATCH_TOKENS = 1500
_LONGEST_WHOLE, _MARGIN = 80, 15
_LETTERS = np.frombuffer(LABELS.encode(), np.uint8)


def _windows(query: Query) -> Iterator[tuple[int, Query]]:
    """In a long sentence each pair sees only its surroundings, or the cost would be pairs times length."""
    if len(query.forms) <= _LONGEST_WHOLE:
        yield 0, query
        return
    for a, b, c, d in query.pairs:
        start, end = max(min(a, c) - _MARGIN, 0), max(b, d) + _MARGIN
        pair = (a - start, b - start, c - start, d - start)
        yield start, Query(query.forms[start:end], query.tags[start:end], [pair])


class NetworkTagger:
    """`network(words, tags, sentences, roles)` gives the labels' scores and the CRF's transitions."""

    def __init__(self, network: Callable[..., Any], vocabulary: Mapping[str, int]) -> None:
        self._network, self._vocabulary = network, vocabulary

    def tag(self, queries: Sequence[Query]) -> list[list[Tagging]]:
        parts = [list(_windows(query)) for query in queries]
        answers = iter(self._tag_whole([window for own in parts for _, window in own]))
        return [
            [
                Tagging(("O" * start + labels).ljust(len(query.forms), "O"), chance)
                for start, _ in own
                for labels, chance in next(answers)
            ]
            for query, own in zip(queries, parts)
        ]

    def _tag_whole(self, queries: Sequence[Query]) -> list[list[Tagging]]:
        by_length = defaultdict(list)
        for index, query in enumerate(queries):
            by_length[len(query.forms)] += [(index, pair) for pair in query.pairs]
        answers: list[list[Tagging]] = [[] for _ in queries]
        for length, pairs in by_length.items():
            size = max(2, _BATCH_TOKENS // max(length, 1))
            for start in range(0, len(pairs), size):
                owners, bounds = zip(*pairs[start : start + size])
                for owner, tagging in zip(owners, self._tag_batch(queries, owners, np.array(bounds))):
                    answers[owner].append(tagging)
        return answers

    def _tag_batch(self, queries: Sequence[Query], owners: Sequence[int], pairs: Any) -> list[Tagging]:
        """Pairs in sentences of one length. A sentence's words go in once, however many pairs it has."""
        distinct, sentences = np.unique(owners, return_inverse=True)
        words = np.array([word_ids(queries[index].forms, self._vocabulary) for index in distinct]).T
        tags = np.array([tag_ids(queries[index].tags) for index in distinct]).T
        roles = role_ids(pairs, len(words))
        scores, transitions = self._network(words=words, tags=tags, sentences=sentences, roles=roles)
        labels, chances = decode(scores, transitions, roles >= OUTSIDE_ROLES)
        return [
            Tagging(row.tobytes().decode(), round(chance, 3))
            for row, chance in zip(_LETTERS[labels.T], chances.tolist())
        ]


def shipped_vocabulary() -> dict[str, int]:
    return {word: index for index, word in enumerate(read_lines(VOCABULARY))}


@cache
def shipped_tagger() -> NetworkTagger:
    return NetworkTagger(Network(MODEL), shipped_vocabulary())
