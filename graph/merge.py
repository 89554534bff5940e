"""TextRunner's redundancy assessor: one fact for each normal form, with a probability and its sources."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import duckdb
import orjson

from ..corpus.database import DEFAULT_MEMORY, literal, scratch_database
from ..corpus.tables import fetched
from ..discourse.items import DocumentId
from ..routers import Extraction, SentenceResult
from ..syntax.encoding import encodable
from .normal_form import argument_form, is_pronoun, plain, relation_form

# DuckDB sorts and groups narrow rows of numbers, which spill to disk well; the text stays in a file.
_COLUMNS = {
    "fact": "VARCHAR",
    "sentence": "VARCHAR",
    "subject": "VARCHAR",
    "object": "VARCHAR",
    "confidence": "DOUBLE",
    "place": "BIGINT",
}
_FACTS = """
    WITH by_sentence AS (
        SELECT fact, max(confidence) AS confidence, min(place) AS place FROM mentions GROUP BY fact, sentence
    ), facts AS (  -- summed as integers, so that the order of the rows cannot change the result
        SELECT fact, count(*) AS count, sum(round(confidence * 1e6)::BIGINT) AS total, min(place) AS first
        FROM by_sentence GROUP BY fact
    )
    SELECT first, count, total / count / 1e6, place FROM mentions JOIN facts USING (fact)
    ORDER BY count DESC, first, place
"""
_ENTITIES = """
    SELECT entity, min(2 * place + side) AS first
    FROM (SELECT subject AS entity, place, 0 AS side FROM mentions UNION ALL SELECT object, place, 1 FROM mentions)
    GROUP BY entity ORDER BY first
"""


@dataclass
class Source:
    document: DocumentId
    start: int
    end: int
    sentence: str


@dataclass
class Fact:
    """Spelled as it first was. `count` is of distinct sentences; `sources` has their copies too."""

    subject: str
    relation: str
    object: str
    arguments: list[str]
    negated: bool
    asserted: bool
    count: int
    probability: float
    sources: list[Source]


def _key(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def entity_id(argument: str) -> str:
    return "e" + _key(argument_form(argument))


def probability(confidence: float, count: int) -> float:
    """The Urns model, where both facts and errors recur by Zipf's law.

    Each further sentence then adds less than the one before: the odds grow as a power of the count, here the
    first. Noisy-or takes repeats as independent, though a parser repeats its errors.
    """
    return round(confidence * count / (confidence * count + 1 - confidence), 3)


class Graph:
    """Merged facts, on disk."""

    def __init__(self, database: duckdb.DuckDBPyConnection, mentions: Path, sentences: int) -> None:
        self.database, self.folder, self._mentions = database, mentions.parent, mentions
        self.sentences = sentences
        """How many results were merged, with facts or without."""

    def facts(self) -> Iterator[Fact]:
        """The best attested first."""
        with self._mentions.open("rb") as file:
            for (_, count, confidence), rows in groupby(fetched(self.database.execute(_FACTS)), lambda row: row[:3]):
                said, sources = [], {}
                for *_, place in rows:
                    file.seek(place)
                    mention, source = orjson.loads(file.readline())
                    said, sources[tuple(source)] = said or mention, None
                found = [Source(*source) for source in sources]
                yield Fact(*[*said, count, probability(confidence, count), found])

    def entities(self) -> Iterator[tuple[str, str]]:
        """Each subject's and object's id and first spelling."""
        with self._mentions.open("rb") as file:
            for entity, first in fetched(self.database.execute(_ENTITIES)):
                file.seek(first // 2)
                yield entity, orjson.loads(file.readline())[0][2 * (first % 2)]


def _write_mentions(
    results: Iterable[SentenceResult], is_wanted: Callable[[Extraction], bool], mentions: Path, keys: Path
) -> int:
    """For each extraction, its text in one file and its row of `_COLUMNS` in the other. Counts the results."""
    count = 0
    with mentions.open("wb") as texts, keys.open("w") as rows:
        for result in results:
            count += 1
            document = encodable(result.document) if isinstance(result.document, str) else result.document
            source, sentence = [document, result.start, result.end, encodable(result.text)], _key(plain(result.text))
            for e in filter(is_wanted, result.extractions):
                ends = entity_id(e.subject), entity_id(e.object)
                fact = _key(*ends, relation_form(e.relation), sorted(map(argument_form, e.arguments)), e.asserted)
                rows.write(f"{fact},{sentence},{ends[0]},{ends[1]},{min(e.confidence, 1)},{texts.tell()}\n")
                said = [e.subject, e.relation, e.object, e.arguments, e.negated, e.asserted]
                texts.write(orjson.dumps([said, source], option=orjson.OPT_APPEND_NEWLINE))
    return count


@contextmanager
def merged(
    results: Iterable[SentenceResult],
    *,
    unasserted: bool = False,
    pronouns: bool = False,
    min_confidence: float = 0,
    memory: str = DEFAULT_MEMORY,
    scratch: Path | None = None,
) -> Iterator[Graph]:
    """`memory` bounds DuckDB, which keeps the rest in a temporary folder within `scratch`."""

    def is_wanted(e: Extraction) -> bool:
        is_vague = not pronouns and (is_pronoun(e.subject, e.relation) or is_pronoun(e.object, e.relation))
        return (e.asserted or unasserted) and not is_vague and e.confidence >= min_confidence

    with scratch_database(scratch, memory) as (database, folder):
        mentions, keys = folder / "mentions.jsonl", folder / "keys.csv"
        sentences = _write_mentions(results, is_wanted, mentions, keys)
        rows = database.read_csv(
            literal(keys), header=False, auto_detect=False, columns=_COLUMNS, hive_partitioning=False
        )
        rows.create("mentions")
        yield Graph(database, mentions, sentences)
