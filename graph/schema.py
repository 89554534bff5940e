"""The tables of a stored graph.

Each row belongs to one passage and depends on nothing else. Joins and counts are worked out when the graph is read,
so no sequence of changes can leave it unlike one that is built afresh.
"""

from dataclasses import astuple
from pathlib import Path

import duckdb

from .statements import Selection

FORMAT_VERSION = 1

TABLES = {
    "passages": """
        passage BIGINT, document BIGINT, id VARCHAR, is_numbered BOOLEAN, source VARCHAR, title VARCHAR, start BIGINT,
        words BLOB, names BLOB, cues BLOB
    """,
    "sentences": 'passage BIGINT, sentence INTEGER, start BIGINT, "end" BIGINT, text VARCHAR, form BIGINT',
    "statements": """
        passage BIGINT, sentence INTEGER, place INTEGER, subject BIGINT, object BIGINT, links BIGINT[],
        predicate BIGINT, subject_text VARCHAR, relation VARCHAR, object_text VARCHAR, arguments VARCHAR[],
        negated BOOLEAN, asserted BOOLEAN, has_pronoun BOOLEAN, confidence DOUBLE
    """,
    "namings": """
        passage BIGINT, referent BIGINT, form VARCHAR, sort VARCHAR, scope BIGINT, text VARCHAR, lookup BIGINT,
        is_alias BOOLEAN, claim VARCHAR, uses INTEGER
    """,
}
"""`document`, `referent`, `predicate` and a sentence's `form` are keys, as are `subject`, `object` and `links`, which
are referents. `lookup` is the key of the text as `about` is asked for it."""

PASSAGE_ORDER = "try_cast(id AS HUGEINT), id, source, document, start, passage"
"""By their documents' ids, so that nothing depends on which came first."""

_SETTINGS = "format_version INTEGER, unasserted BOOLEAN, pronouns BOOLEAN, min_confidence DOUBLE"


def attach(database: duckdb.DuckDBPyConnection, path: Path, read_only: bool, alias: str = "graph") -> None:
    """Small groups of rows make it quick to fetch one passage, and to change one."""
    name = str(path).replace("'", "''")
    version = "" if path.exists() else ", STORAGE_VERSION 'v1.2.0'"
    options = "READ_ONLY" if read_only else f"ROW_GROUP_SIZE 16384{version}"
    database.execute(f"ATTACH '{name}' AS {alias} (TYPE duckdb, {options})")


def create(database: duckdb.DuckDBPyConnection) -> None:
    for name, columns in {**TABLES, "hybrid_openie": _SETTINGS}.items():
        database.execute(f"CREATE TABLE graph.{name} ({columns})")
    database.execute("INSERT INTO graph.hybrid_openie VALUES (?, ?, ?, ?)", [FORMAT_VERSION, *astuple(Selection())])


def check(database: duckdb.DuckDBPyConnection, name: Path) -> None:
    try:
        ((version,),) = database.execute("SELECT format_version FROM graph.hybrid_openie").fetchall()
    except duckdb.CatalogException:
        raise ValueError(f"{name} is a DuckDB file, but no graph that `hybrid-openie merge` made") from None
    if version != FORMAT_VERSION:
        raise ValueError(f"{name} has format version {version}, which needs a newer hybrid-openie")


def selection(database: duckdb.DuckDBPyConnection) -> Selection:
    """The one that the graph was made with."""
    query = "SELECT unasserted, pronouns, min_confidence FROM graph.hybrid_openie"
    return Selection(*database.execute(query).fetchall()[0])


def select(database: duckdb.DuckDBPyConnection, chosen: Selection, alias: str = "graph") -> None:
    database.execute(
        f"UPDATE {alias}.hybrid_openie SET unasserted = ?, pronouns = ?, min_confidence = ?", astuple(chosen)
    )


def admitted(chosen: Selection) -> str:
    """`Selection.admits`, as a condition on statements."""
    return (
        f"(asserted OR {bool(chosen.unasserted)}) AND (NOT has_pronoun OR {bool(chosen.pronouns)}) "
        f"AND confidence >= '{float(chosen.min_confidence)}'::DOUBLE"
    )


def document_id(text: str | None, is_numbered: bool) -> str | int | None:
    return int(text) if text and is_numbered else text
