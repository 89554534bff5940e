"""Writes merged facts in the formats that other tools read. Users' text stays text in each."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

import orjson

from ..corpus.cells import as_text, guarded, write_table
from ..corpus.columns import TypeSystem, annotations
from ..corpus.database import lines_to_parquet
from .facts import Fact, Node, Source
from .formats import ExportFormat
from .merging import Merger
from .normal_form import relation_form

_FIELDS = annotations(Fact)
# Neo4j, GraphML and XML Schema name these types alike. Whatever is nested is JSON in a string.
_PROPERTIES = TypeSystem[str](
    {str: "string", int: "long", float: "double", bool: "boolean"}, lambda _: "string", lambda _: "string"
)
_EDGE_TYPES = _PROPERTIES.columns(
    {name: kind for name, kind in _FIELDS.items() if not name.startswith(("subject", "object", "links"))}
    | {"has_object": bool}
)
_LINKED = "linked to"
# Neo4j's importer cuts a list at every semicolon, quoted or not.
_NEO4J_LIST = str.maketrans(";", "；")
# Neo4j's importer aborts on a field that outgrows its buffer of 4 MiB. A character takes four bytes at most.
_NEO4J_FIELD = 500_000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_LITERAL = re.compile('[\x00-\x1f"\\\\\x7f\x85\u2028\u2029]')
_RDF, _XSD, _OURS = (
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "http://www.w3.org/2001/XMLSchema#",
    "urn:hybrid-openie:",
)
_ALIAS = "<http://www.w3.org/2004/02/skos/core#altLabel>"
_LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"


def _edge(fact: Fact) -> list[str]:
    """The values of `_EDGE_TYPES`."""
    return [as_text(getattr(fact, name)) for name in _EDGE_TYPES]


def _ends(fact: Fact) -> tuple[str, str]:
    """A fact with no object is a loop."""
    return fact.subject_id, fact.object_id or fact.subject_id


def write_jsonl(graph: Merger, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(fact, option=orjson.OPT_APPEND_NEWLINE) for fact in graph.facts())


def write_csv(graph: Merger, path: Path) -> None:
    write_table(path, _FIELDS, ([guarded(getattr(fact, name)) for name in _FIELDS] for fact in graph.facts()))


def write_parquet(graph: Merger, path: Path) -> None:
    write_jsonl(graph, lines := graph.folder / "facts.jsonl")
    lines_to_parquet(graph.database, lines, _FIELDS, path)


def _clipped(text: str) -> str:
    return text if len(text) <= _NEO4J_FIELD else text[: _NEO4J_FIELD - 1] + "…"


def _fitting(sources: list[Source]) -> int:
    """How many of the first fit in a field."""
    return sum(size < _NEO4J_FIELD for size in accumulate(len(orjson.dumps(source)) + 1 for source in sources))


def _row(node: Node) -> list[str]:
    aliases = ";".join(alias.translate(_NEO4J_LIST) for alias in node.aliases)
    labels = f"Entity;{node.type}" if node.type else "Entity"
    return [node.id, _clipped(node.name), node.type or "", _clipped(aliases), labels]


def write_neo4j(graph: Merger, folder: Path) -> None:
    """The text is exact: the importer cannot take a guard against formulas off a quoted cell."""

    def relationships() -> Iterator[list[str]]:
        for number, fact in enumerate(graph.facts()):
            kept = _fitting(fact.sources)
            fact.sources, more = fact.sources[:kept], fact.sources[kept:]
            if more:
                further.write(orjson.dumps({"id": f"f{number}", "sources": more}, option=orjson.OPT_APPEND_NEWLINE))
            yield [*_ends(fact), "FACT", *map(_clipped, _edge(fact)), str(len(more)), f"f{number}"]
            for link in fact.links:
                yield [fact.subject_id, link.id, "LINK", _LINKED, *[""] * len(_EDGE_TYPES), f"f{number}"]

    folder.mkdir()
    write_table(folder / "nodes.csv", ["id:ID", "name", "type", "aliases:string[]", ":LABEL"], map(_row, graph.nodes()))
    properties = {**_EDGE_TYPES, "more_sources": "long", "id": "string"}
    header = [":START_ID", ":END_ID", ":TYPE", *(f"{name}:{kind}" for name, kind in properties.items())]
    with (folder / "more-sources.jsonl").open("wb") as further:
        write_table(folder / "relationships.csv", header, relationships())


def write_graphml(graph: Merger, path: Path) -> None:
    def data(name: str, value: str) -> str:
        text = escape(_NOT_XML.sub("\ufffd", value))
        return f'<data key="{name}">{text}</data>'

    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        # Gephi shows only what is named `label`.
        keys = [(name, "node", name, "string") for name in ("label", "type", "aliases")]
        keys += [("edge_label", "edge", "label", "string"), ("fact", "edge", "fact", "string")]
        for key, owner, name, kind in [*keys, *((name, "edge", name, kind) for name, kind in _EDGE_TYPES.items())]:
            file.write(f'<key id="{key}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
        file.write('<graph edgedefault="directed">\n')
        for node in graph.nodes():
            values = data("label", node.name) + data("type", node.type or "") + data("aliases", as_text(node.aliases))
            file.write(f'<node id="{node.id}">{values}</node>\n')
        for number, fact in enumerate(graph.facts()):
            start, end = _ends(fact)
            values = data("edge_label", fact.relation) + "".join(map(data, _EDGE_TYPES, _edge(fact)))
            file.write(f'<edge id="f{number}" source="{start}" target="{end}">{values}</edge>\n')
            for link in fact.links:
                values = data("edge_label", _LINKED) + data("fact", f"f{number}")
                file.write(f'<edge id="f{number}{link.id}" source="{start}" target="{link.id}">{values}</edge>\n')
        file.write("</graph>\n</graphml>\n")


def _literal(text: str) -> str:
    return '"' + _NOT_LITERAL.sub(lambda character: f"\\u{ord(character[0]):04X}", text) + '"'


def _entity(node_id: str) -> str:
    return f"<{_OURS}entity:{node_id}>"


def _node_statements(node: Node) -> Iterator[tuple[str, str, str]]:
    entity = _entity(node.id)
    yield entity, _LABEL, _literal(node.name)
    yield from ((entity, _ALIAS, _literal(alias)) for alias in node.aliases)
    if node.type:
        yield entity, f"<{_RDF}type>", f"<{_OURS}type:{node.type}>"


def _fact_statements(fact: Fact, node: str) -> Iterator[tuple[str, str, str]]:
    """It is reified, to carry its figures. It is also stated, if it is true as three strings."""
    relation = f"<{_OURS}relation:{quote(relation_form(fact.relation), safe='')}>"
    triple = _entity(fact.subject_id), relation, _entity(fact.object_id) if fact.object_id else '""'
    if fact.asserted and not fact.arguments:
        yield triple
    yield node, f"<{_RDF}type>", f"<{_RDF}Statement>"
    yield from ((node, f"<{_RDF}{role}>", term) for role, term in zip(["subject", "predicate", "object"], triple))
    yield from ((node, f"<{_OURS}link>", _entity(link.id)) for link in fact.links)
    for (name, kind), value in zip(_EDGE_TYPES.items(), _edge(fact)):
        yield (node, f"<{_OURS}{name}>", _literal(value) + ("" if kind == "string" else f"^^<{_XSD}{kind}>"))


def _statements(graph: Merger) -> Iterator[tuple[str, str, str]]:
    for node in graph.nodes():
        yield from _node_statements(node)
    for number, fact in enumerate(graph.facts()):
        yield from _fact_statements(fact, f"_:f{number}")


def write_ntriples(graph: Merger, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(" ".join(statement) + " .\n" for statement in _statements(graph))


_WRITERS: dict[ExportFormat, Callable[[Merger, Path], None]] = {
    "jsonl": write_jsonl, "csv": write_csv, "parquet": write_parquet, "neo4j": write_neo4j,
    "ntriples": write_ntriples, "graphml": write_graphml,
}  # fmt: skip


def export(graph: Merger, kind: ExportFormat) -> Path:
    """Writes it within the graph's own folder."""
    _WRITERS[kind](graph, draft := graph.folder / "export")
    return draft
