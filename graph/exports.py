"""Writes merged facts in the formats that other tools read. Users' text stays text in each."""

import csv
import glob
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

import orjson

from .formats import ExportFormat
from .merge import Fact, Graph, entity_id
from .normal_form import argument_form, relation_form

_EDGE_TYPES = {
    "relation": "string",
    "arguments": "string",
    "negated": "boolean",
    "asserted": "boolean",
    "count": "long",
    "probability": "double",
    "sources": "string",
}
_PARQUET_TYPES = {
    "subject": "VARCHAR", "relation": "VARCHAR", "object": "VARCHAR", "arguments": "VARCHAR[]", "negated": "BOOLEAN",
    "asserted": "BOOLEAN", "count": "BIGINT", "probability": "DOUBLE",
    "sources": 'STRUCT(document VARCHAR, start BIGINT, "end" BIGINT, sentence VARCHAR)[]',
}  # fmt: skip
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_LITERAL = re.compile('[\x00-\x1f"\\\\\x7f\x85\u2028\u2029]')
_RDF, _XSD, _OURS = (
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "http://www.w3.org/2001/XMLSchema#",
    "urn:hybrid-openie:",
)
_LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"


def _edge(fact: Fact) -> list[str]:
    """The values of `_EDGE_TYPES`, with lists as JSON."""
    return [fact.relation, *(orjson.dumps(getattr(fact, name)).decode() for name in list(_EDGE_TYPES)[1:])]


def _write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]], guard: str) -> None:
    """`guard` goes before a cell that a spreadsheet would run as a formula."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows([guard + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows)


def write_jsonl(graph: Graph, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(fact, option=orjson.OPT_APPEND_NEWLINE) for fact in graph.facts())


def write_csv(graph: Graph, path: Path) -> None:
    rows = ([fact.subject, edge[0], fact.object, *edge[1:]] for fact in graph.facts() for edge in [_edge(fact)])
    _write_table(path, list(_PARQUET_TYPES), rows, "'")


def write_parquet(graph: Graph, path: Path) -> None:
    write_jsonl(graph, lines := graph.folder / "facts.jsonl")
    with lines.open("rb") as file:
        longest = max(map(len, file), default=0)
    graph.database.execute("SET preserve_insertion_order = true; SET threads = 1")
    facts = graph.database.read_json(
        glob.escape(str(lines)),
        columns=_PARQUET_TYPES,
        format="newline_delimited",
        maximum_object_size=max(2 * longest, 2**22),
        hive_partitioning=False,
    )
    facts.write_parquet(str(path), row_group_size=20_000)


def write_neo4j(graph: Graph, folder: Path) -> None:
    """A space guards formulas here, because `neo4j-admin --trim-strings` takes it off again."""
    folder.mkdir()
    _write_table(
        folder / "nodes.csv", ["id:ID", "name", ":LABEL"], ([*entity, "Entity"] for entity in graph.entities()), " "
    )
    header = [":START_ID", ":END_ID", ":TYPE", *(f"{name}:{kind}" for name, kind in _EDGE_TYPES.items())]
    rows = ([entity_id(fact.subject), entity_id(fact.object), "FACT", *_edge(fact)] for fact in graph.facts())
    _write_table(folder / "relationships.csv", header, rows, " ")


def write_graphml(graph: Graph, path: Path) -> None:
    def data(name: str, value: str) -> str:
        text = escape(_NOT_XML.sub("\ufffd", value))
        return f'<data key="{name}">{text}</data>'

    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, name, kind in [("node", "label", "string"), *(("edge", *field) for field in _EDGE_TYPES.items())]:
            file.write(f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
        file.write('<graph edgedefault="directed">\n')
        file.writelines(f'<node id="{entity}">{data("label", name)}</node>\n' for entity, name in graph.entities())
        for number, fact in enumerate(graph.facts()):
            ends = f'source="{entity_id(fact.subject)}" target="{entity_id(fact.object)}"'
            file.write(f'<edge id="f{number}" {ends}>{"".join(map(data, _EDGE_TYPES, _edge(fact)))}</edge>\n')
        file.write("</graph>\n</graphml>\n")


def _literal(text: str) -> str:
    return '"' + _NOT_LITERAL.sub(lambda character: f"\\u{ord(character[0]):04X}", text) + '"'


def _entity(argument: str) -> str:
    return f"<{_OURS}entity:{quote(argument_form(argument), safe='')}>"


def _statements(graph: Graph) -> Iterator[tuple[str, str, str]]:
    """Each fact is reified, to carry its figures. It is also stated, if it is true as three strings."""
    yield from ((_entity(name), _LABEL, _literal(name)) for _, name in graph.entities())
    for number, fact in enumerate(graph.facts()):
        node, triple = (
            f"_:f{number}",
            (
                _entity(fact.subject),
                f"<{_OURS}relation:{quote(relation_form(fact.relation), safe='')}>",
                _entity(fact.object),
            ),
        )
        if fact.asserted and not fact.arguments:
            yield triple
        yield node, f"<{_RDF}type>", f"<{_RDF}Statement>"
        yield from ((node, f"<{_RDF}{role}>", term) for role, term in zip(["subject", "predicate", "object"], triple))
        for (name, kind), value in zip(_EDGE_TYPES.items(), _edge(fact)):
            yield (node, f"<{_OURS}{name}>", _literal(value) + ("" if kind == "string" else f"^^<{_XSD}{kind}>"))


def write_ntriples(graph: Graph, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(" ".join(statement) + " .\n" for statement in _statements(graph))


_WRITERS: dict[ExportFormat, Callable[[Graph, Path], None]] = {
    "jsonl": write_jsonl, "csv": write_csv, "parquet": write_parquet, "neo4j": write_neo4j,
    "ntriples": write_ntriples, "graphml": write_graphml,
}  # fmt: skip


def export(graph: Graph, path: Path, kind: ExportFormat) -> None:
    """Writes beside the graph's own files and then moves, so that a failure leaves no half-written output."""
    _WRITERS[kind](graph, draft := graph.folder / "export")
    if draft.is_dir():
        path.mkdir(exist_ok=True)
        for file in draft.iterdir():
            file.replace(path / file.name)
    else:
        draft.replace(path)
