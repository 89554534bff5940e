"""Results as rows in files, ready to go into a graph. Memory stays flat however many there are."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb
import orjson

from ..corpus.database import read_lines
from .features import NO_FEATURES, features, lookup_key
from .passages import Reading
from .schema import TABLES


class Staged:
    """The passages of some runs, numbered from 0. Each also has the number of its run."""

    def __init__(self, runs: Iterable[Iterable[Reading]], folder: Path, searchable: bool) -> None:
        self._paths = {table: folder / f"{table}.jsonl" for table in TABLES}
        self._longest = dict.fromkeys(TABLES, 0)
        self.passages = self.sentences = 0
        with ExitStack() as stack:
            files = {table: stack.enter_context(path.open("wb")) for table, path in self._paths.items()}
            for run, readings in enumerate(runs):
                for reading in readings:
                    for table, row in _rows(reading, self.passages, run, searchable):
                        size = files[table].write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
                        self._longest[table] = max(size, self._longest[table])
                    self.passages += 1
                    self.sentences += len(reading.sentences)

    def show(self, database: duckdb.DuckDBPyConnection) -> None:
        """As the views `new_passages` and so on. Their blobs are in base 64."""
        for table, path in self._paths.items():
            columns = dict(column.replace('"', "").split() for column in TABLES[table].split(","))
            columns = {name: kind.replace("BLOB", "VARCHAR") for name, kind in columns.items()}
            columns |= {"run": "INTEGER"} if table == "passages" else {}
            read_lines(database, path, columns, self._longest[table]).create_view(f"new_{table}")


def _rows(reading: Reading, passage: int, run: int, searchable: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    found = features(reading) if searchable else NO_FEATURES
    yield "passages", {
        "passage": passage, "run": run, "document": reading.key, "source": reading.source, "title": reading.title,
        "id": None if reading.document is None else str(reading.document),
        "is_numbered": isinstance(reading.document, int),
        "start": reading.sentences[0].source.start if reading.sentences else 0,
        **{name: b64encode(blob).decode() for name, blob in found._asdict().items()},
    }  # fmt: skip
    place = 0
    for sentence, told in enumerate(reading.sentences):
        yield "sentences", {
            "passage": passage, "sentence": sentence, "start": told.source.start, "end": told.source.end,
            "text": told.source.sentence, "form": told.form,
        }  # fmt: skip
        for said in told.statements:
            place += 1
            yield "statements", {
                "passage": passage, "sentence": sentence, "place": place, "predicate": said.predicate,
                "subject": said.subject.referent.key, "object": said.object.referent.key if said.object else None,
                "links": [link.referent.key for link in said.links], "subject_text": said.said[0],
                "relation": said.relation, "object_text": said.said[1], "arguments": said.arguments,
                "negated": said.negated, "asserted": said.asserted, "has_pronoun": said.has_pronoun,
                "confidence": said.confidence,
            }  # fmt: skip
    for (referent, text, is_alias, claim), uses in reading.namings().items():
        yield "namings", {
            "passage": passage, "referent": referent.key, **referent._asdict(), "text": text,
            "lookup": lookup_key(text), "is_alias": is_alias, "claim": claim, "uses": uses,
        }  # fmt: skip
