"""Adds, replaces and removes documents. A new graph is an empty one to which they are added."""

from collections.abc import Sequence
from typing import NamedTuple

import duckdb

from .passages import ANONYMOUS
from .schema import TABLES

# Of a document that several runs hold, the last run's version.
_ARRIVALS = """
    CREATE OR REPLACE TEMP TABLE arrivals AS
    SELECT passage, document, id, source, count(DISTINCT run) OVER (PARTITION BY document) AS versions FROM new_passages
    QUALIFY run = max(run) OVER (PARTITION BY document)
"""
_CLASHES = """
    SELECT count(DISTINCT new.document), min([new.id, new.source, old.source])
    FROM arrivals new JOIN graph.passages old USING (id)
    WHERE NOT regexp_matches(id, ?) AND new.document NOT IN (SELECT document FROM graph.passages)
"""
_COUNTS = """
    SELECT count(*), count(*) FILTER (is_stored), count(*) FILTER (versions > 1 AND NOT is_stored)
    FROM (
        SELECT DISTINCT document, versions, document IN (SELECT document FROM graph.passages) AS is_stored FROM arrivals
    )
"""
_DECODED = ", " + ", ".join(f"from_base64({blob}) AS {blob}" for blob in ("words", "names", "cues"))


class Change(NamedTuple):
    """In documents."""

    added: int = 0
    replaced: int = 0
    removed: int = 0


class ClashError(ValueError):
    """Documents have the ids of others from another source, and may or may not be new versions of them."""

    def __init__(self, count: int, document: str, source: str, earlier_source: str) -> None:
        new, old = (repr(name) if name else "an unnamed source" for name in (source, earlier_source))
        others = f" (and likewise for {count - 1} more)" if count > 1 else ""
        super().__init__(f"document {document!r} is from {new}, but the graph has that id from {old}{others}")
        self.earlier_source = earlier_source


def add(database: duckdb.DuckDBPyConnection, beside: bool = False) -> Change:
    """Adds what `Staged.show` has shown.

    A document replaces the one with its id and source. Only if `beside` may another source have its id.
    """
    database.execute(_ARRIVALS)
    ((clashes, example),) = database.execute(_CLASHES, [ANONYMOUS.pattern]).fetchall()
    if clashes and not beside:
        raise ClashError(clashes, *example)
    ((documents, replaced, superseded),) = database.execute(_COUNTS).fetchall()
    ((first,),) = database.execute("SELECT coalesce(max(passage) + 1, 0) FROM graph.passages").fetchall()
    if replaced:
        _delete(database, "SELECT document FROM arrivals")
    for table in TABLES:
        columns = "* EXCLUDE (run)" if table == "passages" else "*"
        replacements = f"passage + {first} AS passage" + (_DECODED if table == "passages" else "")
        database.execute(
            f"INSERT INTO graph.{table} BY NAME SELECT {columns} REPLACE ({replacements}) "
            f"FROM new_{table} SEMI JOIN arrivals USING (passage)"
        )
    return Change(documents - replaced, replaced + superseded)


def remove(database: duckdb.DuckDBPyConnection, ids: Sequence[str], source: str | None) -> int:
    """Raises `ValueError` unless each id is that of a document, and of no more than one source."""
    database.execute(
        "CREATE OR REPLACE TEMP TABLE leaving AS SELECT DISTINCT id, source, document FROM graph.passages "
        "WHERE id IN (SELECT unnest(?::VARCHAR[])) AND source = coalesce(?, source)",
        [list(ids), source],
    )
    sources = dict(database.execute("SELECT id, list(DISTINCT source) FROM leaving GROUP BY id").fetchall())
    for document in ids:
        if document not in sources:
            raise ValueError(f"no document{'' if source is None else f' from {source!r}'} has the id {document!r}")
        if len(sources[document]) > 1:
            listed = " and ".join(map(repr, sorted(sources[document])))
            raise ValueError(f"{listed} each have a document {document!r}; say which by --source")
    _delete(database, "SELECT document FROM leaving")
    return database.execute("SELECT count(*) FROM leaving").fetchall()[0][0]


def _delete(database: duckdb.DuckDBPyConnection, documents: str) -> None:
    passages = f"SELECT passage FROM graph.passages WHERE document IN ({documents})"
    for table in reversed(TABLES):
        database.execute(f"DELETE FROM graph.{table} WHERE passage IN ({passages})")
