"""Ranks passages by the chains that they stand in.

A chain is a few passages, each reached by a name that it shares with an earlier one. It scores by how much of the
question they cover between them, by how rare those names are, and by how well the facts that hold the names match the
question. A passage ranks by the share of all chains' weight that goes through it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .features import TOPIC, cues, name_hash, terms, tokens
from .index import Index
from .phrases import FUNCTION_WORDS

MOST_WORDS = 200
"""In a question."""
LONGEST_NAME = 12
NO_NAME = -1
"""The link to a passage that starts anew, as the second of two things that are compared does."""

# The weights, in units of BM25's score.
_MENTIONED = 0.25
"""What it is worth to mention a name of the question, where being about it is worth that name's rarity."""
_RELATION = 2.0
"""What a hop gains if its facts match the question best."""
_TEMPERATURE = 1.5
_USUAL_RARITY = 4.0
_PLAINNESS = 1, 0.5, 0.1
"""How gladly a chain of each length is given as the reason for a hit. It has no part in the ranking."""

# The bounds on a search's work.
_LONGEST_CHAIN, _BEAM, _STARTS, _HOPS_OF_A_NAME, _HOPS_OF_A_PASSAGE = 3, 12, 50, 300, 100


class Chain(NamedTuple):
    score: float
    rows: tuple[int, ...]
    links: tuple[tuple[int, int], ...]
    """For each passage after the first, the earlier one that leads to it and their name's hash."""
    covered: NDArray
    """Each word's best score in any of its passages."""


class Ranked(NamedTuple):
    row: int
    score: float
    steps: list[tuple[int, int]]
    """The way to it and one step beyond: passages, each with the name by which it leads on."""


class _Hops(NamedTuple):
    origins: NDArray
    names: NDArray
    rows: NDArray
    strengths: NDArray


class Walk:
    """For one question. Without `relations`, no fact has a say in the next hop."""

    def __init__(self, index: Index, question: str, relations: bool = True) -> None:
        if len(words := tokens(question)) > MOST_WORDS:
            raise ValueError(f"a question may have at most {MOST_WORDS} words; this one has {len(words)}")
        self._index, self._relation = index, _RELATION * relations
        found = {term: index.bm25(term) for term in terms(question)}
        self._rarities = {term: index.rarity(len(rows)) for term, (rows, _) in found.items()}
        self._columns = {term: column for column, term in enumerate(found)}
        self.cues = {cue: self._rarities[term] for cue, term in cues(question).items()}
        """The rarity of each of the question's words, by its cue."""
        self._scores, self._totals = np.zeros((len(index), len(found)), np.float32), np.zeros(len(index), np.float32)
        for term, (rows, scores) in found.items():
            self._credit(term, rows, scores)
        self._asked = set(self._credit_names(words))
        self._starts = [row for row in _best(self._totals, _STARTS).tolist() if self._totals[row] > 0]
        self._hops: dict[int, _Hops] = {}
        self._ends: dict[int, list[tuple[NDArray, float]]] = {}

    def ranked(self) -> Iterator[Ranked]:
        """Best first: those in a chain, and then the others that have a word of the question."""
        shares: defaultdict[int, float] = defaultdict(float)
        leading: dict[int, tuple[float, Chain]] = {}
        for chains in self._chains():
            odds = np.exp((np.array([chain.score for chain in chains]) - chains[0].score) / _TEMPERATURE)
            for chain, share in zip(chains, (odds / odds.sum()).tolist()):
                claim = share * _PLAINNESS[len(chain.rows) - 1]
                for row in chain.rows:
                    shares[row] += share / _LONGEST_CHAIN
                    if row not in leading or claim > leading[row][0]:
                        leading[row] = claim, chain
        for row in sorted(shares, key=lambda row: (-shares[row], row)):
            yield Ranked(row, shares[row], self._steps(leading[row][1], row))
        rest = _best(self._totals, int(np.count_nonzero(self._totals))).tolist()
        yield from (Ranked(row, 0.0, []) for row in rest if row not in shares)

    def _steps(self, chain: Chain, goal: int) -> list[tuple[int, int]]:
        """From the passage that has most of the question, whichever way round the chain was found."""
        edges = [(origin, row, name) for row, (origin, name) in zip(chain.rows[1:], chain.links) if name != NO_NAME]
        edges += [(row, origin, name) for origin, row, name in edges]
        ways: dict[int, list[tuple[int, int]]] = {}
        for root in sorted(chain.rows, key=lambda row: -self._totals[row]):
            ways.setdefault(root, [])
            for origin, row, name in edges * len(chain.rows):
                if origin in ways:
                    ways.setdefault(row, [*ways[origin], (origin, name)])
        return next((way for way in ways.values() if way and way[-1][0] == goal), ways[goal])

    def _credit(self, term: int, rows: NDArray, scores: NDArray | float) -> None:
        """Rare words count for more than in BM25, since a chain covers the common ones by chance."""
        weighted = scores * (self._rarities[term] / _USUAL_RARITY) ** 0.5
        self._scores[rows, self._columns[term]] += weighted
        self._totals[rows] += weighted

    def _credit_names(self, words: list[str]) -> Iterator[int]:
        """Gives the question's names: the longest runs of its words that some passage has for one."""
        reach = 0
        for start in range(len(words)):
            for end in range(min(start + LONGEST_NAME, len(words)), max(start, reach), -1):
                about, others = self._index.naming(name := name_hash(words[start:end]))
                if len(about) + len(others) and not FUNCTION_WORDS.issuperset(words[start:end]):
                    for term in self._columns.keys() & terms(" ".join(words[start:end])):
                        self._credit(term, about, self._rarities[term])
                        self._credit(term, others, self._rarities[term] * _MENTIONED)
                    reach = end
                    yield name
                    break

    def _chains(self) -> Iterator[list[Chain]]:
        """The best of each length, in order."""
        chains = list(map(self._started, self._starts))
        while chains:
            yield chains
            if len(chains[0].rows) == _LONGEST_CHAIN:
                return
            distinct: dict[frozenset[int], Chain] = {}
            for chain in sorted((new for old in chains[:_BEAM] for new in self._longer(old)), key=lambda c: -c.score):
                distinct.setdefault(frozenset(chain.rows), chain)
            chains = list(distinct.values())

    def _started(self, row: int) -> Chain:
        return Chain(float(self._totals[row]), (row,), (), self._scores[row])

    def _longer(self, chain: Chain) -> list[Chain]:
        anew = _hops(chain.rows[0], [(NO_NAME, np.array(self._starts[:_BEAM]), 0)])
        hops = _together([*map(self._hops_from, chain.rows), anew])
        gains, used = self._gains(hops, chain.covered), {name for _, name in chain.links} - {NO_NAME}
        found: dict[int, Chain] = {}
        for place in _best(gains, 3 * _BEAM):
            row, link = int(hops.rows[place]), (int(hops.origins[place]), int(hops.names[place]))
            if row not in chain.rows and row not in found and link[1] not in used:
                covered = np.maximum(chain.covered, self._scores[row])
                found[row] = Chain(chain.score + float(gains[place]), (*chain.rows, row), (*chain.links, link), covered)
                if len(found) == _BEAM:
                    break
        return list(found.values())

    def _gains(self, hops: _Hops, covered: NDArray) -> NDArray:
        return np.maximum(self._scores[hops.rows] - covered, 0).sum(1) + hops.strengths

    def _hops_from(self, row: int) -> _Hops:
        """By the names that the question does not itself give."""
        if row not in self._hops:
            matched = dict.fromkeys(sorted({name & ~TOPIC for name in self._index.names_of(row)} - self._asked), 0.0)
            for name, cue in self._index.cues_of(row):
                if cue in self.cues and name in matched:
                    matched[name] += self.cues[cue]
            scale = self._relation / (max(matched.values(), default=0) or 1)
            ways = [
                (name, rows, rarity + scale * match)
                for name, match in matched.items()
                for rows, rarity in self._ends_of(name)
            ]
            hops = _hops(row, ways or [(NO_NAME, np.empty(0, np.int32), 0)])
            others = np.flatnonzero(hops.rows != row)
            kept = others[_best(self._gains(hops, self._scores[row])[others], _HOPS_OF_A_PASSAGE)]
            self._hops[row] = _Hops(*(part[kept] for part in hops))
        return self._hops[row]

    def _ends_of(self, name: int) -> list[tuple[NDArray, float]]:
        """The passages that are about a name, and those that mention it, each with how rare that is."""
        if name not in self._ends:
            about, others = self._index.naming(name)
            self._ends[name] = [
                (self._likeliest(rows), self._index.rarity(count))
                for rows, count in ((about, len(about)), (others, len(about) + len(others)))
                if len(rows)
            ]
        return self._ends[name]

    def _likeliest(self, rows: NDArray) -> NDArray:
        return rows if len(rows) <= _HOPS_OF_A_NAME else rows[_best(self._totals[rows], _HOPS_OF_A_NAME)]


def _hops(origin: int, ways: list[tuple[int, NDArray, float]]) -> _Hops:
    """Each way is a name, the rows to which it leads, and its strength."""
    names, ends, strengths = zip(*ways)
    sizes = list(map(len, ends))
    return _Hops(
        np.full(sum(sizes), origin), np.repeat(names, sizes), np.concatenate(ends), np.repeat(strengths, sizes)
    )


def _together(hops: list[_Hops]) -> _Hops:
    return _Hops(*map(np.concatenate, zip(*hops)))


def _best(scores: NDArray, count: int) -> NDArray:
    """The places of the highest, in order. Of equals, the earlier."""
    places = np.arange(len(scores))
    if len(scores) > count > 0:
        bar = np.sort(scores)[-count]  # quicker than a partition where most are equal
        places = np.append(np.flatnonzero(scores > bar), np.flatnonzero(scores == bar)[:count])
    return places[np.argsort(-scores[places], kind="stable")][:count]
