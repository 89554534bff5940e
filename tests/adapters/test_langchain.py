import asyncio
import json

import pytest
from command import call
from hybrid_openie.adapters.langchain import OpenIEGraphTransformer, OpenIERetriever
from hybrid_openie.service.client import ServiceError
from langchain_core.documents import Document
from langchain_neo4j import Neo4jGraph

pytestmark = pytest.mark.usefixtures("offline")

TEXT = "Maria Varga was born in Oslo. She founded Microsoft. If it rains, Jo sells hats."
DOCUMENTS = [Document(TEXT, metadata={"id": "a"}), Document(""), Document("Tom Reyl does not like tea.")]


def edges(graph):
    return [(edge.source.id, edge.type, edge.target.id) for edge in graph.relationships]


def test_documents_become_resolved_typed_asserted_facts_with_their_sources():
    first, empty, last = OpenIEGraphTransformer().convert_to_graph_documents(DOCUMENTS)
    assert edges(first) == [("Maria Varga", "WAS_BORN_IN", "Oslo"), ("Maria Varga", "FOUNDED", "Microsoft")]
    assert {node.id: node.type for node in first.nodes} == {
        "Maria Varga": "Person",
        "Oslo": "Location",
        "Microsoft": "Organization",
    }
    founded = first.relationships[1].properties
    assert founded["sentence"] == TEXT[founded["start"] : founded["end"]] == "She founded Microsoft."
    assert [graph.source for graph in (first, empty, last)] == DOCUMENTS
    assert (empty.nodes, edges(last)) == ([], [("Tom Reyl", "DOES_NOT_LIKE", "tea")])


def test_the_service_and_asyncio_give_the_same(service):
    expected = OpenIEGraphTransformer(method="depoe").convert_to_graph_documents(DOCUMENTS)
    remote, before = OpenIEGraphTransformer(url=service.url, method="depoe"), service.metric("openie_sentences_total")
    assert asyncio.run(remote.aconvert_to_graph_documents(DOCUMENTS)) == expected
    assert service.metric("openie_sentences_total") == before + 4
    assert asyncio.run(remote.aprocess_response(DOCUMENTS[0])) == expected[0]


def test_the_key_is_sent(guarded):
    tea = Document("Jo sells tea.")
    assert edges(OpenIEGraphTransformer(url=guarded.url, api_key="sesame").process_response(tea))
    with pytest.raises(ServiceError, match="401"):
        OpenIEGraphTransformer(url=guarded.url).process_response(tea)


@pytest.mark.parametrize(
    "allowed",
    [
        {"allowed_nodes": ["person", "ORG"]},
        {"allowed_relationships": ["founded"]},
        {"allowed_relationships": [("Person", "FOUNDED", "Organization"), ("Location", "WAS_BORN_IN", "Person")]},
    ],
)
def test_filters(allowed):
    assert edges(OpenIEGraphTransformer(**allowed).process_response(DOCUMENTS[0])) == [
        ("Maria Varga", "FOUNDED", "Microsoft")
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"allowed_nodes": ["Company"]}, "the types are Person, Organization"),
        ({"method": "depoe", "threshold": 3}, "has no threshold"),
        ({"llm": object()}, "llm"),
    ],
)
def test_a_wrong_option_fails_at_once(options, cause):
    with pytest.raises(ValueError, match=cause):
        OpenIEGraphTransformer(**options)


def test_a_fact_with_no_object_is_kept_and_a_failed_sentence_is_reported(caplog):
    graph = OpenIEGraphTransformer(min_confidence=0).process_response(
        Document("Tom Reyl resigned.\n\n" + "word " * 2000)
    )
    assert [(node.id, node.properties) for node in graph.nodes] == [("Tom Reyl", {"facts": "resigned"})]
    assert "1 of the sentences gave no facts: the sentence has more than 1000 tokens" in caplog.text


def test_neo4js_store_takes_them():
    class Recorder(Neo4jGraph):
        def __init__(self):
            self._driver, self.rows = None, []

        def _check_driver_state(self):
            pass

        def close(self):
            pass

        def query(self, query, params):
            self.rows += params["data"]

    store = Recorder()
    store.add_graph_documents(OpenIEGraphTransformer().convert_to_graph_documents(DOCUMENTS[:1]), include_source=True)
    assert (store.rows[-1]["source"], store.rows[-1]["type"]) == ("Maria Varga", "FOUNDED")
    assert {type(value) for row in store.rows for value in row["properties"].values()} <= {str, int, float, bool}


def test_the_retriever_gives_passages_with_the_facts_that_led_to_them(tmp_path):
    texts = {"firm": "Maria Varga founded Norvik.", "life": "Maria Varga was born in Oslo.", "tea": "Jo sells tea."}
    documents, results, graph = (tmp_path / name for name in ("documents.jsonl", "results.jsonl", "graph.duckdb"))
    documents.write_text("".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in texts.items()))
    call("extract", documents, "--output", results)
    call("merge", results, "--output", graph)
    retriever, question = OpenIERetriever(graph=graph, k=2), "Where was the founder of Norvik born?"
    with retriever.graph:
        found = {document.metadata["document"]: document for document in retriever.invoke(question)}
        assert {key: document.page_content for key, document in found.items()} == {
            key: texts[key] for key in ("firm", "life")
        }
        assert texts["life"] in [fact["sentence"] for fact in found["life"].metadata["facts"]]
        assert len(asyncio.run((retriever | list).ainvoke(question))) == 2
        assert len(retriever.invoke(question, k=1)) == 1
