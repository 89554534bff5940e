"""Asking a stored graph."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import bm25s
import numpy as np
import pytest
from command import call
from hybrid_openie import Graph
from hybrid_openie.graph.features import features, terms
from hybrid_openie.graph.index import Index
from hybrid_openie.graph.passages import readings
from written import document, save

QUESTION = "Where was the founder of Norvik born?"
DOCUMENTS = [
    document("norvik", "[Norvik||ORG] / was founded by / [Ines Varga||PERSON]", "[It|Norvik|ORG] / employs / [Aldo Brin||PERSON]"),
    document("brin", "[Aldo Brin||PERSON] / was born in / [Turin||PLACE]", "[Brin|Aldo Brin|PERSON] / bakes / bread"),
    document("varga", "[Ines Varga||PERSON] / bakes / bread", "[Varga|Ines Varga|PERSON] / was born in / [Szeged||PLACE]"),
    *(document(f"other {n}", f"The founder / was born in / town {n}") for n in range(6)),
    document("long", *(f"Owls / hunt / {'voles' if n == 37 else 'mice'}" for n in range(60))),
    document("roy", "[Al Roy||PERSON] / paints"),
    document("bare", ("Herons, herons.",)),
    document("doubt", "?[Zoë Park||PERSON] / owns / otters"),
]  # fmt: skip


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    call("merge", save(folder / "r.jsonl", *DOCUMENTS), "-o", folder / "g.duckdb")
    with Graph.open(folder / "g.duckdb") as opened:
        yield opened


def test_the_relation_chooses_the_hop_and_the_facts_show_the_chain(graph):
    first, second, *others = graph.search(QUESTION)
    assert (first.document, second.document, len(others)) == ("norvik", "varga", 3)
    assert first.score >= second.score >= others[0].score
    assert [(fact.subject, fact.object, fact.document, fact.sentence) for fact in second.facts] == [
        ("Norvik", "Ines Varga", "norvik", "Norvik was founded by Ines Varga."),
        ("Ines Varga", "Szeged", "varga", "Varga was born in Szeged."),
    ]
    assert graph.search("Where was the man whom Norvik employs born?")[1].document == "brin"


def test_a_long_document_is_one_hit_with_its_best_passage(graph):
    (hit,) = graph.search("Do owls hunt voles?")
    assert hit.facts[0].object == "voles" and "voles" in hit.text and hit.end - hit.start == len(hit.text) < 300


def test_a_document_without_asserted_facts_is_found_by_its_words(graph):
    assert [(hit.text, hit.facts) for hit in graph.search("heron")] == [("Herons, herons.", [])]
    assert [(hit.document, hit.facts) for hit in graph.search("zoe")] == [("doubt", [])]


def test_about_takes_any_name(graph):
    assert [fact.subject for fact in graph.about("Roy")] == ["Al Roy"]
    assert graph.about("Varga") == graph.about("ines varga")
    assert [fact.sentence for fact in graph.about("Varga")] == [
        "Norvik was founded by Ines Varga.", "Ines Varga bakes bread.", "Varga was born in Szeged."
    ]  # fmt: skip


@pytest.mark.parametrize("text", ["", "?", "'; DROP TABLE passages; --", "%", "\0\ud800", "the of"])
def test_a_question_is_data(text, graph):
    assert graph.search(text) == graph.about(text) == []


def test_limits(graph):
    with pytest.raises(ValueError, match="at most"):
        graph.search("Norvik " * 10_000)
    with pytest.raises(ValueError, match="at least 1"):
        graph.search("Norvik", top=0)
    assert len(graph.search(QUESTION, top=10**9)) == 9


def test_threads_share_a_graph(graph):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(graph.search, [QUESTION] * 8)) == [graph.search(QUESTION)] * 8


def test_the_commands_print_lines_or_a_table(graph, monkeypatch):
    hits = list(map(json.loads, call("search", graph.path, QUESTION, "--top", 2).splitlines()))
    assert [hit["document"] for hit in hits] == ["norvik", "varga"]
    assert json.loads(call("about", graph.path, "Turin"))["subject_aliases"] == ["Brin"]
    monkeypatch.setattr("hybrid_openie.cli.ask._is_terminal", lambda: True)
    assert "Ines Varga | was born in | Szeged" in call("search", graph.path, QUESTION)
    assert "Aldo Brin | was born in | Turin" in call("about", graph.path, "Turin")


def test_word_scores_are_those_of_a_bm25_library():
    passages = [features(reading) for results in DOCUMENTS for reading in readings(results)]
    library = bm25s.BM25(k1=1.2, b=0.75)
    library.index([list(map(str, np.frombuffer(passage.words, "<u4"))) for passage in passages], show_progress=False)
    for term in terms("born Varga mice"):
        rows, scores = Index(passages).bm25(term)
        assert np.bincount(rows, scores, len(passages)) == pytest.approx(library.get_scores([str(term)]), rel=1e-5)


def test_asking_loads_no_model(graph):
    code = "import sys; from hybrid_openie import Graph; g = Graph.open(sys.argv[1]); g.search('Varga'); g.about('Varga'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, graph.path], capture_output=True, text=True, check=True).stdout
    assert not {"onnxruntime", "spacy", "hybrid_openie.routers"} & set(loaded.split())
