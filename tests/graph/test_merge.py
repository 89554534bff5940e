import csv
import json

import duckdb
import networkx
import pytest
import rdflib
from command import call
from hybrid_openie.graph.facts import probability
from hybrid_openie.graph.memory import merge_results
from hybrid_openie.routers import Extraction, Pipeline, SentenceResult, Spans
from processes import run
from written import document, save

AWKWARD = ["=1+1", 'a "b", \\ <c> & d', "Zoë 😀 \x01"]


def result(subject, relation, object_, sentence=None, asserted=True, document="d"):
    fact = Extraction(subject, relation, object_, [], Spans([], [], [], []), False, 0.6, "depoe", False, asserted, [])
    return SentenceResult(document, 0, 1, sentence or f"{subject} {relation} {object_}", [], [fact])


def merge(results, **options):
    return merge_results(results, **options).facts


def test_distinct_sentences_count_and_all_sources_stay():
    results = [result("Firms", "don't sell", "tea"), result("firms", "do not sell", "tea"), result("x", "y", "z")]
    best, other = merge([*results, result("Firms", "don't sell", "tea", document=2)])
    assert (best.subject, best.relation, best.count, [s.document for s in best.sources]) == (
        "Firms",
        "don't sell",
        2,
        ["d", "d", 2],
    )
    assert (best.probability, other.probability) == (0.75, 0.6)


def test_repeats_count_for_less_than_in_noisy_or():
    assert 0.6 < probability(0.6, 2) < probability(0.6, 3) < 1 - 0.4**3


def test_the_normal_form_keeps_meaning():
    relations = ["causes", "may cause", "does not cause", "caused", "will cause", "is caused by", "was caused by"]
    subjects = ["heavy smoke", "no smoke", "few fires", "a few fires"]
    results = [result("smoke", r, "harm") for r in relations] + [result(s, "causes", "harm") for s in subjects]
    assert len(merge(results)) == len(results)


def test_pronouns_and_the_unasserted_are_left_out_unless_asked():
    results = [
        result("She", "likes", "tea"),
        result("Jo", "likes", "it"),
        result("Jo", "visited", "US"),
        result("Jo", "visited", "US", "If", False),
    ]
    assert [(fact.object, fact.count) for fact in merge(results)] == [("US", 1)]
    assert (len(merge(results, pronouns=True)), len(merge(results, unasserted=True))) == (3, 2)


@pytest.fixture
def exported(tmp_path):
    def write(kind, results=None):
        results = [result(text, "is", "odd") for text in AWKWARD] if results is None else results
        call("merge", save("results.jsonl", results), "-o", kind, "--format", kind, "--unasserted")
        return str(tmp_path / kind)

    return write


def column(query):
    return [row[0] for row in duckdb.sql(query).fetchall()]


def test_tables_read_back(exported):
    assert column(f"SELECT subject FROM read_json('{exported('jsonl')}')") == AWKWARD
    assert column(f"SELECT sources[1].sentence FROM read_parquet('{exported('parquet')}')") == [
        f"{text} is odd" for text in AWKWARD
    ]
    assert column(f"SELECT subject FROM read_csv('{exported('csv')}')") == ["'=1+1", *AWKWARD[1:]]


def test_neo4j_files_join_up(exported):
    folder = exported("neo4j")
    with open(f"{folder}/nodes.csv") as nodes, open(f"{folder}/relationships.csv") as edges:
        names = {row["id:ID"]: row["name"] for row in csv.DictReader(nodes)}
        pairs = [(names[row[":START_ID"]], names[row[":END_ID"]]) for row in csv.DictReader(edges)]
    assert pairs == [(text, "odd") for text in AWKWARD]


def test_no_neo4j_field_outgrows_the_importer_and_no_source_is_lost(exported):
    results = [result("Jo", "sells", "tea", f"{number} " + "e" * 5000) for number in range(1000)]
    folder = exported("neo4j", [*results, result("x" * 5_000_000, "is", "long", "It is long.")])
    csv.field_size_limit(2**30)
    with open(f"{folder}/nodes.csv") as nodes, open(f"{folder}/relationships.csv") as edges:
        edge, *others = [*csv.DictReader(edges), *csv.DictReader(nodes)]
    assert max(len(cell.encode()) for row in [edge, *others] for cell in row.values()) < 4 * 2**20
    with open(f"{folder}/more-sources.jsonl") as lines:
        (more,) = map(json.loads, lines)
    assert (more["id"], len(more["sources"])) == (edge["id:string"], int(edge["more_sources:long"]))
    sources = json.loads(edge["sources:string"]) + more["sources"]
    assert [source["sentence"] for source in sources] == [result.text for result in results]


def test_graphml_reads_back(exported):
    graph = networkx.read_graphml(exported("graphml"))
    edges = [
        (graph.nodes[start]["label"], data["label"], data["probability"]) for start, _, data in graph.edges(data=True)
    ]
    assert edges == [(text.replace("\x01", "\ufffd"), "is", 0.6) for text in AWKWARD]


def test_ntriples_state_only_what_is_asserted(exported):
    results = [result(text, "is", "odd") for text in AWKWARD] + [result("doubt", "is", "odd", asserted=False)]
    graph = rdflib.Graph().parse(exported("ntriples", results), format="nt")
    stated = graph.subjects(rdflib.URIRef("urn:hybrid-openie:relation:is"))
    assert sorted(str(graph.value(subject, rdflib.RDFS.label)) for subject in stated) == sorted(AWKWARD)
    assert len(list(graph.subjects(rdflib.RDF.type, rdflib.RDF.Statement))) == 4


NAMED = document(
    1, "[Ines Varga||PERSON] / sold [Norvik||ORG] to / a rival", "[Varga|Ines Varga|PERSON] / left", "Otters / swim"
)


def test_graphml_has_types_aliases_and_links_but_no_empty_node(exported):
    graph = networkx.read_graphml(exported("graphml", NAMED))
    labels = dict(graph.nodes(data="label"))
    assert next(iter(graph.nodes.values())) == {"label": "Ines Varga", "type": "PERSON", "aliases": '["Varga"]'}
    assert sorted((labels[a], data["label"], labels[b], data.get("has_object")) for a, b, data in graph.edges(data=True)) == [
        ("Ines Varga", "left", "Ines Varga", False), ("Ines Varga", "linked to", "Norvik", None),
        ("Ines Varga", "sold Norvik to", "a rival", True), ("Otters", "swim", "Otters", False),
    ]  # fmt: skip


def test_the_other_exports_have_types_aliases_and_links(exported):
    folder = exported("neo4j", NAMED)
    with open(f"{folder}/nodes.csv") as nodes, open(f"{folder}/relationships.csv") as edges:
        assert list(csv.reader(nodes))[1][1:] == ["Ines Varga", "PERSON", "Varga", "Entity;PERSON"]
        header, *rows = csv.reader(edges)
    assert [(row[2], len(row)) for row in rows[:2]] == [("FACT", len(header)), ("LINK", len(header))]
    graph = rdflib.Graph().parse(exported("ntriples", NAMED), format="nt")
    varga = graph.value(None, rdflib.SKOS.altLabel, rdflib.Literal("Varga"))
    assert graph.value(varga, rdflib.RDF.type).endswith("PERSON")
    query = f"SELECT (subject_type, subject_aliases, links[1].name) FROM read_parquet('{exported('parquet', NAMED)}')"
    assert column(query)[0] == ("PERSON", ["Varga"], "Norvik")


def test_an_empty_graph_is_still_a_file(exported):
    assert column(f"SELECT count(*) FROM read_parquet('{exported('parquet', [])}')") == [0]
    assert not networkx.read_graphml(exported("graphml", []))


def test_the_command_reads_format_version_1_and_names_what_it_cannot(tmp_path):
    stored = (
        '{"format_version":1,"document":"a.txt","start":0,"end":13,"text":"Jo sells tea.","route":["depoe"],"extractions":'
        '[{"subject":"Jo","relation":"sells","object":"tea","arguments":[],"spans":{"subject":[[0,2]],"relation":[[3,8]],'
        '"object":[[9,12]],"arguments":[]},"implied":false,"confidence":0.7,"extractor":"depoe","negated":false,'
        '"asserted":true,"context":[]}]}\n'
    )
    output = tmp_path / "graph.jsonl"
    done = run("merge", "-", "-o", output, input='{"text": "x"}\n' + stored + '{"format_version": 2}\n', status=1)
    assert "line 1: not a result" in done.stderr
    assert "format version 2" in done.stderr
    assert json.loads(output.read_text())["sources"] == [
        {"document": "a.txt", "start": 0, "end": 13, "sentence": "Jo sells tea."}
    ]
    assert "exists" in run("merge", "-", "-o", output, input="", status=2).stderr


def test_real_results_merge():
    (fact,) = merge(Pipeline().extract("Beavers build dams. It seems beavers build dams. Yes, beavers build dams."))
    assert (fact.subject.lower(), fact.count) == ("beavers", 2)
