"""A search's passages as documents, each with the facts and sentences that led to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import duckdb
import numpy as np

from ..discourse.items import DocumentId
from . import schema
from .features import Features, cues, name_hash, tokens
from .index import Index
from .search import LONGEST_NAME, Ranked, Walk
from .statements import Selection

_FACTS_OF_A_HIT, _FEW_PASSAGES = 2, 40


@dataclass
class Evidence:
    """A fact as one sentence states it, with its references resolved."""

    subject: str
    relation: str
    object: str
    arguments: list[str]
    asserted: bool
    document: DocumentId
    start: int
    end: int
    sentence: str


@dataclass
class Hit:
    """`facts` are in the order of their chain, so the first may be from other documents.

    `text` is the sentences of the document's best passage, which lies from `start` to `end`.
    """

    document: DocumentId
    source: str | None
    title: str | None
    score: float
    facts: list[Evidence]
    start: int
    end: int
    text: str


class _Candidate:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.wording = " ".join([evidence.subject, evidence.relation, evidence.object, *evidence.arguments])
        self.cues = list(cues(self.wording))

    @cached_property
    def names(self) -> set[int]:
        """The hash of every run of its words that could be a name."""
        words = tokens(self.wording)
        ends = range(1, len(words) + 1)
        return {name_hash(words[start:end]) for end in ends for start in range(max(end - LONGEST_NAME, 0), end)}


class Searcher:
    """Of the graph that is attached to a database."""

    def __init__(self, database: duckdb.DuckDBPyConnection, selection: Selection) -> None:
        self._database, self._admitted = database, schema.admitted(selection)
        order = f"SELECT passage, document FROM graph.passages WHERE words <> '' ORDER BY {schema.PASSAGE_ORDER}"
        columns = database.execute(order).fetchnumpy()
        self._passages, self._documents = np.asarray(columns["passage"]), np.asarray(columns["document"])
        blobs = database.execute("SELECT passage, words, names, cues FROM graph.passages").fetchall()
        by_number = {row[0]: row for row in blobs}
        self.index = Index([Features(*by_number[passage][1:]) for passage in self._passages.tolist()])

    def search(self, question: str, top: int, relations: bool = True) -> list[Hit]:
        walk, best = Walk(self.index, question, relations), {}
        for ranked in walk.ranked():
            best.setdefault(int(self._documents[ranked.row]), ranked)
            if len(best) == top:
                break
        return self._hits(list(best.values()), walk) if best else []

    def _rows(self, columns: str, table: str, rows: Iterable[int]) -> dict[int, list[tuple]]:
        """By the row of the passage in the index. The first column orders them."""
        row_of = {int(self._passages[row]): row for row in rows}
        # DuckDB reads only the rows that equal one number, but whole groups of rows for a list of numbers.
        tests = [f"= {number}" for number in row_of] if len(row_of) <= _FEW_PASSAGES else [f"IN {tuple(row_of)}"]
        query = " UNION ALL ".join(
            f"SELECT passage, {columns} FROM graph.{table} WHERE passage {test}" for test in tests
        )
        found = defaultdict(list)
        for passage, *values in self._database.execute(f"FROM ({query}) ORDER BY 2").fetchall():
            found[row_of[passage]].append(values)
        return found

    def _hits(self, best: Sequence[Ranked], walk: Walk) -> list[Hit]:
        rows = {ranked.row for ranked in best} | {row for ranked in best for row, _ in ranked.steps}
        passages = self._rows("id, is_numbered, source, title", "passages", rows)
        sentences = self._rows('sentence, start, "end", text', "sentences", rows)
        said = f"place, sentence, subject_text, relation, object_text, arguments, asserted, {self._admitted}"
        candidates: defaultdict[int, list[_Candidate]] = defaultdict(list)
        for row, statements in self._rows(said, "statements", rows).items():
            document = schema.document_id(*passages[row][0][:2])
            for _, sentence, *words, _ in (statement for statement in statements if statement[-1]):
                candidates[row].append(_Candidate(Evidence(*[*words, document, *sentences[row][sentence][1:]])))
        hits = []
        for ranked in best:
            ((text, is_numbered, source, title),), own = passages[ranked.row], sentences[ranked.row]
            origin = schema.document_id(text, is_numbered), source or None, title
            place = own[0][1], own[-1][2], " ".join(sentence[3] for sentence in own)
            hits.append(Hit(*origin, round(ranked.score, 6), _trail(ranked, candidates, walk), *place))
        return hits


def _trail(ranked: Ranked, candidates: dict[int, list[_Candidate]], walk: Walk) -> list[Evidence]:
    """The fact behind each hop up to the passage, and then its own that have most of what the question still asks."""
    own, unmatched, trail = candidates[ranked.row], dict(walk.cues), []

    def take(among: Iterable[_Candidate], name: int | None = None, needs_match: bool = False) -> None:
        def merit(candidate: _Candidate) -> tuple[float, int]:
            return sum(unmatched.get(cue, 0) for cue in candidate.cues), -len(candidate.wording)

        ordered = sorted((candidate for candidate in among if candidate not in trail), key=merit, reverse=True)
        chosen = next((candidate for candidate in ordered if name is None or name in candidate.names), None)
        if chosen and (merit(chosen)[0] or not needs_match):
            trail.append(chosen)
            for cue in chosen.cues:
                unmatched.pop(cue, None)

    for origin, name in ranked.steps:
        take(candidates[origin], name)
    for _ in range(_FACTS_OF_A_HIT):
        take(own, needs_match=any(candidate in trail for candidate in own))
    return [candidate.evidence for candidate in trail]
