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
from ..corpus.destination import Destination
from .formats import ExportFormat
from .merge import Fact, Graph, Source, entity_id
from .normal_form import argument_form, relation_form

_FIELDS = annotations(Fact)
# Neo4j, GraphML and XML Schema name these types alike. Whatever is nested is JSON in a string.
_PROPERTIES = TypeSystem[str](
    {str: "string", int: "long", float: "double", bool: "boolean"}, lambda _: "string", lambda _: "string"
)
_EDGE_TYPES = _PROPERTIES.columns({name: kind for name, kind in _FIELDS.items() if name not in ("subject", "object")})
# Neo4j's importer aborts on a field that outgrows its buffer of 4 MiB. A character takes four bytes at most.
_NEO4J_FIELD = 500_000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_LITERAL = re.compile('[\x00-\x1f"\\\\\x7f\x85\u2028\u2029]')
_RDF, _XSD, _OURS = (
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "http://www.w3.org/2001/XMLSchema#",
    "urn:hybrid-openie:",
)
_LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"


def _edge(fact: Fact) -> list[str]:
    """The values of `_EDGE_TYPES`."""
    return [as_text(getattr(fact, name)) for name in _EDGE_TYPES]


def write_jsonl(graph: Graph, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(fact, option=orjson.OPT_APPEND_NEWLINE) for fact in graph.facts())


def write_csv(graph: Graph, path: Path) -> None:
    write_table(path, _FIELDS, ([guarded(getattr(fact, name)) for name in _FIELDS] for fact in graph.facts()))


def write_parquet(graph: Graph, path: Path) -> None:
    write_jsonl(graph, lines := graph.folder / "facts.jsonl")
    lines_to_parquet(graph.database, lines, _FIELDS, path)


def _clipped(text: str) -> str:
    return text if len(text) <= _NEO4J_FIELD else text[: _NEO4J_FIELD - 1] + "…"


def _fitting(sources: list[Source]) -> int:
    """How many of the first fit in a field."""
    return sum(size < _NEO4J_FIELD for size in accumulate(len(orjson.dumps(source)) + 1 for source in sources))


def write_neo4j(graph: Graph, folder: Path) -> None:
    """The text is exact: the importer cannot take a guard against formulas off a quoted cell."""

    def relationships() -> Iterator[list[str]]:
        for number, fact in enumerate(graph.facts()):
            kept = _fitting(fact.sources)
            fact.sources, more = fact.sources[:kept], fact.sources[kept:]
            if more:
                further.write(orjson.dumps({"id": f"f{number}", "sources": more}, option=orjson.OPT_APPEND_NEWLINE))
            ends = entity_id(fact.subject), entity_id(fact.object)
            yield [*ends, "FACT", *map(_clipped, _edge(fact)), str(len(more)), f"f{number}"]

    folder.mkdir()
    nodes = ([entity, _clipped(name), "Entity"] for entity, name in graph.entities())
    write_table(folder / "nodes.csv", ["id:ID", "name", ":LABEL"], nodes)
    properties = {**_EDGE_TYPES, "more_sources": "long", "id": "string"}
    header = [":START_ID", ":END_ID", ":TYPE", *(f"{name}:{kind}" for name, kind in properties.items())]
    with (folder / "more-sources.jsonl").open("wb") as further:
        write_table(folder / "relationships.csv", header, relationships())


def write_graphml(graph: Graph, path: Path) -> None:
    def data(name: str, value: str) -> str:
        text = escape(_NOT_XML.sub("\ufffd", value))
        return f'<data key="{name}">{text}</data>'

    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        # Gephi shows only what is named `label`.
        keys = [("label", "node", "label", "string"), ("edge_label", "edge", "label", "string")]
        for key, owner, name, kind in [*keys, *((name, "edge", name, kind) for name, kind in _EDGE_TYPES.items())]:
            file.write(f'<key id="{key}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n')
        file.write('<graph edgedefault="directed">\n')
        file.writelines(f'<node id="{entity}">{data("label", name)}</node>\n' for entity, name in graph.entities())
        for number, fact in enumerate(graph.facts()):
            ends = f'source="{entity_id(fact.subject)}" target="{entity_id(fact.object)}"'
            values = data("edge_label", fact.relation) + "".join(map(data, _EDGE_TYPES, _edge(fact)))
            file.write(f'<edge id="f{number}" {ends}>{values}</edge>\n')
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


def export(graph: Graph, target: Destination, kind: ExportFormat) -> None:
    """The graph's own folder must be within the target's `scratch`."""
    _WRITERS[kind](graph, draft := graph.folder / "export")
    target.receive(draft)
