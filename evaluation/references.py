"""Scores resolved pronouns and names against gold coreference."""

import gzip
import json
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from pathlib import Path
from typing import Any, Self

from ..discourse.mentions import Mention
from ..discourse.references.lexicon import PRONOUNS
from ..extractors.extraction import Span

Document = Mapping[str, Any]
"""It has `text`, and `clusters` of spans."""

Pairs = dict[tuple[Span, Span], tuple[str, str]]
"""Two names' places, and their spellings."""

_THIRD_PERSON = frozenset(word for word, pronoun in PRONOUNS.items() if pronoun.person != "I")
_ANY_PERSON = frozenset([*PRONOUNS, "you", "your", "yours", "yourself", "yourselves"])


@dataclass(frozen=True)
class Tally:
    right: int = 0
    made: int = 0
    wanted: int = 0

    def __add__(self, other: Self) -> "Tally":
        return Tally(self.right + other.right, self.made + other.made, self.wanted + other.wanted)

    @property
    def precision(self) -> float:
        return self.right / max(self.made, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.made + self.wanted, 1)


def read_documents(path: Path) -> list[Document]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def overlap(one: Sequence[int], other: Sequence[int]) -> float:
    """The share of their joint extent that two spans have in common."""
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0) / (max(one[1], other[1]) - min(one[0], other[0]))


class Clusters:
    """A document's gold mentions."""

    def __init__(self, document: Document) -> None:
        self._text: str = document["text"]
        self.of: dict[Span, int] = {
            (start, end): number for number, cluster in enumerate(document["clusters"]) for start, end in cluster
        }
        self._full = sorted(span for span in self.of if self._word(span) not in _ANY_PERSON)
        self._longest = max((end - start for start, end in self._full), default=0)
        self._nearest: dict[Span, int | None] = {}

    def _word(self, span: Span) -> str:
        return self._text[span[0] : span[1]].lower()

    def is_third_person(self, span: Span) -> bool:
        return self._word(span) in _THIRD_PERSON

    def nearest(self, span: Span) -> int | None:
        """The cluster of the mention, no pronoun, that overlaps a span best."""
        if span not in self._nearest:
            near = self._full[bisect(self._full, (span[0] - self._longest,)) : bisect(self._full, (span[1],))]
            touched = [gold for gold in near if span[0] < gold[1]]
            self._nearest[span] = self.of[max(touched, key=lambda gold: overlap(gold, span))] if touched else None
        return self._nearest[span]

    def is_right(self, pronoun: Span, refers_to: Span | None) -> bool:
        return pronoun in self.of and refers_to is not None and self.nearest(refers_to) == self.of[pronoun]

    def resolvable(self) -> list[Span]:
        """The third-person pronouns whose cluster has a mention that is no pronoun."""
        named = {self.of[span] for span in self._full}
        return [span for span, cluster in self.of.items() if cluster in named and self.is_third_person(span)]


def score_pronouns(document: Document, mentions: Iterable[Mention]) -> Tally:
    gold = Clusters(document)
    links = [mention for mention in mentions if gold.is_third_person((mention.start, mention.end))]
    right = sum(gold.is_right((link.start, link.end), link.refers_to) for link in links)
    return Tally(right, len(links), len(gold.resolvable()))


def _entity_at(span: Sequence[int], mentions: Sequence[Mention], least_overlap: float = 0) -> str | None:
    best = max(mentions, key=lambda mention: overlap(span, (mention.start, mention.end)), default=None)
    return best.entity if best and overlap(span, (best.start, best.end)) > least_overlap else None


def name_pairs(document: Document, mentions: Sequence[Mention], least_overlap: float = 0.5) -> tuple[Pairs, Pairs]:
    """The pairs of differently spelled names that get one entity, and those that should. For Re-DocRED.

    By default neither "Leeds" nor "England" overlaps a mention of "Leeds, England" enough to be taken for it.
    """
    gold = [[(s, e) for s, e in own["mentions"]] for own in document["entities"] if own["type"] not in ("TIME", "NUM")]
    ours: defaultdict[str | None, list[Span]] = defaultdict(list)
    for span in chain.from_iterable(gold):
        ours[_entity_at(span, mentions, least_overlap)].append(span)
    ours.pop(None, None)
    return _pairs(ours.values(), document["text"]), _pairs(gold, document["text"])


def _pairs(entities: Iterable[list[Span]], text: str) -> Pairs:
    pairs = {pair for spans in entities for pair in combinations(sorted(set(spans)), 2)}
    spelled = {pair: sorted(text[start:end] for start, end in pair) for pair in pairs}
    return {pair: (one, other) for pair, (one, other) in spelled.items() if one != other}


def score_names(
    document: Document, mentions: Sequence[Mention], each_spelling_once: bool = False, least_overlap: float = 0.5
) -> Tally:
    both = name_pairs(document, mentions, least_overlap)
    found, wanted = (set(pairs.values() if each_spelling_once else pairs) for pairs in both)
    return Tally(len(found & wanted), len(found), len(wanted))


def score_gap(document: Document, mentions: Sequence[Mention]) -> Tally:
    """GAP asks, of one pronoun and each of two names, whether they stand for the same person."""
    pronoun = next((m for m in mentions if [m.start, m.end] == document["pronoun"]), None)
    answers = [
        (bool(pronoun and pronoun.entity == _entity_at(document[n], mentions)), document[f"{n}_coref"]) for n in "ab"
    ]
    return Tally(sum(ours and gold for ours, gold in answers), *map(sum, zip(*answers)))
