"""Ranks passages by the chains that they stand in.

A chain is passages that each share a name with one before. It scores by how much of the question its passages cover
between them, and by how telling its links are. A passage ranks by the share of the chains' weight that goes through it.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .features import TOPIC, cues, name_hash, terms, tokens
from .index import Index
from .phrases import FUNCTION_WORDS

_BEAM, _BRANCHES, _LONGEST_CHAIN = 12, 12, 3
LONGEST_NAME = 12
MOST_WORDS = 200
"""In a question."""


@dataclass(frozen=True)
class Weights:
    named: float = 0.5
    link: float = 0.5
    mentioned: float = 0.5
    relation: float = 1.5
    temperature: float = 1.0
    deeper: float = 1.0


class Chain(NamedTuple):
    score: float
    rows: tuple[int, ...]
    links: tuple[tuple[int, int], ...]
    """For each passage after the first, the earlier one that leads to it and their name's hash."""
    covered: NDArray[np.float32]
    """Each word's best score in any of its passages."""


class Ranked(NamedTuple):
    row: int
    score: float
    chain: Chain


class Walk:
    """For one question."""

    def __init__(self, index: Index, question: str, weights: Weights) -> None:
        if len(words := tokens(question)) > MOST_WORDS:
            raise ValueError(f"a question may have at most {MOST_WORDS} words; this one has {len(words)}")
        self._index, self._weights = index, weights
        self.terms = list(dict.fromkeys(terms(question)))
        self._columns = {term: column for column, term in enumerate(self.terms)}
        self._scores = np.zeros((len(index), len(self.terms)), np.float32)
        self.rarities = {}
        for column, term in enumerate(self.terms):
            rows, self._scores[rows, column] = index.bm25(term)
            self.rarities[term] = index.rarity(len(rows))
        self.cues = {cue: self.rarities[term] for cue, term in cues(question).items()}
        self._asked: set[int] = set()
        self._mark_names(words)
        self._hops: dict[int, tuple[NDArray, NDArray, NDArray]] = {}

    def _mark_names(self, words: list[str]) -> None:
        """A passage that is about a name in the question covers that name's words better than any other."""
        index, reach = self._index, 0
        for start in range(len(words)):
            for end in range(min(start + LONGEST_NAME, len(words)), max(start, reach), -1):
                about, others = index.naming(name := name_hash(words[start:end]))
                if len(about) + len(others) and not FUNCTION_WORDS.issuperset(words[start:end]):
                    self._asked.add(name)
                    for term in set(terms(" ".join(words[start:end]))) & self._columns.keys():
                        bonus = self._weights.named * self.rarities[term]
                        self._scores[about, self._columns[term]] += bonus
                        self._scores[others, self._columns[term]] += bonus * self._weights.mentioned
                    reach = end
                    break

    def _hops_from(self, row: int) -> tuple[NDArray, NDArray, NDArray]:
        """Where a passage's names lead: rows, the strength of each link, and its name."""
        if row in self._hops:
            return self._hops[row]
        index, weights = self._index, self._weights
        matched: defaultdict[int, float] = defaultdict(float)
        for name, cue in index.cues_of(row):
            matched[name] += self.cues.get(cue, 0)
        best = max((score for name, score in matched.items() if name not in self._asked), default=0) or 1
        parts = [(np.empty(0, np.int32), np.empty(0), np.empty(0, np.int64))]
        for marked in index.names_of(row):
            name = marked & ~TOPIC
            if name in self._asked:
                continue
            about, others = index.naming(name)
            rarity = index.rarity(len(about) + len(others))
            bonus = weights.relation * matched[name] / best
            strengths = index.rarity(len(about)), rarity * weights.mentioned
            for rows, strength in zip((about, others), strengths):
                parts.append((rows, np.full(len(rows), weights.link * strength + bonus), np.full(len(rows), name)))
        rows, strengths, names = map(np.concatenate, zip(*parts))
        self._hops[row] = rows, strengths, names
        return self._hops[row]

    def _longer(self, chain: Chain) -> list[Chain]:
        found: dict[int, Chain] = {}
        origin = chain.rows[-1]
        rows, strengths, names = self._hops_from(origin)
        gains = np.maximum(self._scores[rows] - chain.covered, 0).sum(1) + strengths
        used = {name for _, name in chain.links}
        for place in _best(gains, 3 * _BRANCHES):
            row, name = int(rows[place]), int(names[place])
            if row not in chain.rows and row not in found and name not in used and len(found) < _BRANCHES:
                covered = np.maximum(chain.covered, self._scores[row])
                found[row] = Chain(
                    chain.score + float(gains[place]), (*chain.rows, row), (*chain.links, (origin, name)), covered
                )
        return list(found.values())

    def ranked(self, top: int) -> list[Ranked]:
        """Best first: those in a chain, and then the others that have a word of the question."""
        totals = self._scores.sum(1)
        rows = [row for row in _best(totals, max(top, _BEAM)) if totals[row] > 0]
        chains = [Chain(float(totals[row]), (row,), (), self._scores[row]) for row in rows]
        shares: defaultdict[int, float] = defaultdict(float)
        leading: dict[int, tuple[float, Chain]] = {}
        for length in range(1, _LONGEST_CHAIN + 1):
            if length > 1:
                chains = [longer for chain in chains[:_BEAM] for longer in self._longer(chain)]
                chains.sort(key=lambda chain: -chain.score)
            if not chains:
                break
            odds = np.exp((np.array([chain.score for chain in chains]) - chains[0].score) / self._weights.temperature)
            for chain, share in zip(chains, (odds / odds.sum()).tolist()):
                share *= self._weights.deeper if length > 2 else 1
                for row in chain.rows:
                    shares[row] += share
                    if (claim := share / length**3) > leading.get(row, (-1,))[0]:
                        leading[row] = claim, chain
        order = sorted(shares, key=lambda row: (-shares[row], row))
        return [Ranked(row, shares[row] / _LONGEST_CHAIN, leading[row][1]) for row in order]


def _best(scores: NDArray, count: int) -> list[int]:
    """The places of the highest, in order. Of equals, the earlier."""
    if len(scores) > count:
        bar = np.partition(scores, -count)[-count]
        places = np.append(np.flatnonzero(scores > bar), np.flatnonzero(scores == bar)[:count])
    else:
        places = np.arange(len(scores))
    return places[np.argsort(-scores[places], kind="stable")][:count].tolist()
