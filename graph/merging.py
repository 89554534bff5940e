"""A stored graph's statements as nodes and facts. DuckDB groups and sorts them, and spills to disk if it must."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import orjson

from ..corpus.tables import fetched
from . import schema
from .facts import Fact, Node, Source, Spelling, Testimony, fact_of, node_of
from .features import lookup_key
from .joins import joined
from .normal_form import plain
from .referents import SHARED, Referent
from .statements import Selection

# All that `joined` needs. What is nameless and stays within its document joins nothing.
_NAMESAKES = f"""
    WITH known AS (SELECT * FROM graph.namings WHERE scope = {SHARED} OR sort <> 'KIND'), forms AS (
        SELECT form FROM known GROUP BY form HAVING min(referent) <> max(referent) AND bool_or(scope = {SHARED})
        UNION ALL SELECT claim FROM known WHERE claim IS NOT NULL
    )
    SELECT DISTINCT form, sort, scope, claim FROM known SEMI JOIN forms USING (form)
    UNION SELECT form, sort, scope, claim FROM known WHERE claim IS NOT NULL
"""
_VIEWS = """
    CREATE OR REPLACE TEMP VIEW spelled AS
    SELECT coalesce(node, referent) AS node, text, sort, NOT is_alias AS is_own, uses, lookup, form
    FROM graph.namings LEFT JOIN joins USING (referent) WHERE sort <> 'PART';

    CREATE OR REPLACE TEMP VIEW said AS
    SELECT passage, sentence, place, links, predicate,
        coalesce(of_subject.node, subject) AS subject, coalesce(of_object.node, object, -1) AS object
    FROM graph.statements LEFT JOIN joins of_subject ON of_subject.referent = subject
        LEFT JOIN joins of_object ON of_object.referent = object
    WHERE {admitted};

    CREATE OR REPLACE TEMP VIEW linked AS
    SELECT subject, object, predicate, coalesce(node, referent) AS node
    FROM (SELECT *, unnest(links) AS referent FROM said) LEFT JOIN joins USING (referent)
"""
_CALLED = "CREATE OR REPLACE TEMP TABLE nodes AS SELECT DISTINCT node FROM spelled WHERE {condition}"
_WANTED = """
    CREATE OR REPLACE TEMP TABLE wanted AS
    SELECT subject, object, predicate FROM said WHERE subject IN (FROM nodes)
    UNION SELECT subject, object, predicate FROM said WHERE object IN (FROM nodes)
    UNION SELECT subject, object, predicate FROM linked WHERE node IN (FROM nodes)
"""
_ONLY_WANTED = "SEMI JOIN wanted USING (subject, object, predicate)"
# A fact goes by the position of its first statement. Each step is a table of numbers, which spills well.
_STEPS = """
    CREATE OR REPLACE TEMP TABLE placed AS
    SELECT subject, object, predicate, passage, sentence, place, form, (rank << 28) + place AS position
    FROM (FROM said {only}) JOIN graph.sentences USING (passage, sentence) JOIN ranks USING (passage);

    CREATE OR REPLACE TEMP TABLE facts AS
    SELECT subject, object, predicate, count(*) AS count, min(position) AS fact
    FROM (SELECT subject, object, predicate, form, min(position) AS position FROM placed GROUP BY ALL) GROUP BY ALL;

    CREATE OR REPLACE TEMP TABLE parts AS
    SELECT count, fact, 0 AS role, subject AS node FROM facts
    UNION ALL SELECT count, fact, 1, object FROM facts WHERE object >= 0
    UNION ALL SELECT DISTINCT count, fact, 2, node FROM linked JOIN facts USING (subject, object, predicate);

    CREATE OR REPLACE TEMP TABLE spellings AS
    SELECT node, text, sort, is_own, sum(uses)::BIGINT AS uses FROM spelled SEMI JOIN parts USING (node) GROUP BY ALL
"""
_NODES = """
    SELECT node, text, sort, is_own, uses
    FROM spellings JOIN (SELECT node, min(4 * fact + role) AS first FROM parts GROUP BY node) USING (node)
    ORDER BY first, node
"""
_FACTS = """
    SELECT count, fact, role, node AS rank, json_array(text, sort, is_own, uses) FROM parts JOIN spellings USING (node)
    UNION ALL
    SELECT count, fact, 3, position, json_array(
        subject_text, relation, object_text, arguments, negated, asserted, confidence, placed.form,
        id, is_numbered, sentences.start, "end", text
    )
    FROM placed JOIN facts USING (subject, object, predicate) JOIN graph.statements USING (passage, sentence, place)
        JOIN graph.sentences USING (passage, sentence) JOIN graph.passages USING (passage)
    ORDER BY count DESC, fact, role, rank
"""


class Merger:
    """Of the graph that is attached to a database. `folder` is the database's own."""

    def __init__(self, database: duckdb.DuckDBPyConnection, folder: Path, selection: Selection) -> None:
        self.database, self.folder, self._holds_all = database, folder, False
        rows = [(Referent(*row[:3]), row[3]) for row in fetched(database.execute(_NAMESAKES))]
        roots = joined((referent for referent, _ in rows), [(referent, claim) for referent, claim in rows if claim])
        keys = np.array([(referent.key, root.key) for referent, root in roots.items()], np.int64).reshape(-1, 2)
        database.register("keys", {"referent": keys[:, 0].copy(), "node": keys[:, 1].copy()})
        database.execute("CREATE OR REPLACE TEMP TABLE joins AS FROM keys")
        database.unregister("keys")
        database.execute(_VIEWS.format(admitted=schema.admitted(selection)))
        rank = f"row_number() OVER (ORDER BY {schema.PASSAGE_ORDER})"
        database.execute(f"CREATE OR REPLACE TEMP TABLE ranks AS SELECT passage, {rank} AS rank FROM graph.passages")

    def nodes(self) -> Iterator[Node]:
        """Those that a fact touches."""
        self._take_all()
        for key, rows in groupby(fetched(self.database.execute(_NODES)), itemgetter(0)):
            yield node_of(key, [Spelling(*row[1:]) for row in rows])

    def facts(self) -> Iterator[Fact]:
        """The best attested first."""
        self._take_all()
        return self._facts()

    def about(self, name: str) -> list[Fact]:
        """The facts that touch a node with this name or alias or, if there is none, a person with this surname."""
        self._holds_all = False
        if not self.database.execute(_CALLED.format(condition="lookup = ?"), [lookup_key(name)]).fetchall()[0][0]:
            self.database.execute(_CALLED.format(condition="sort = 'PERSON' AND suffix(form, ?)"), [f" {plain(name)}"])
        self.database.execute(_WANTED)
        self.database.execute(_STEPS.format(only=_ONLY_WANTED))
        return list(self._facts())

    def _take_all(self) -> None:
        if not self._holds_all:
            self.database.execute(_STEPS.format(only=""))
            self._holds_all = True

    def _facts(self) -> Iterator[Fact]:
        for _, rows in groupby(fetched(self.database.execute(_FACTS)), itemgetter(1)):
            nodes: tuple[list[Node], ...] = [], [], []
            testimonies = []
            for (role, key), same in groupby(rows, itemgetter(2, 3)):
                values = [orjson.loads(row[4]) for row in same]
                if role < len(nodes):
                    nodes[role].append(node_of(key, [Spelling(*spelling) for spelling in values]))
                else:
                    testimonies.append(_testimony(values[0]))
            yield fact_of(nodes[0][0], next(iter(nodes[1]), None), nodes[2], testimonies)


def _testimony(values: list[Any]) -> Testimony:
    *said, document, is_numbered, start, end, sentence = values
    return Testimony(*said, source=Source(schema.document_id(document, is_numbered), start, end, sentence))
