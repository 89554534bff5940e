import asyncio
import json
import subprocess
import sys
from pathlib import Path

import orjson
import pytest
from hybrid_openie.routers import METHODS, Pipeline
from hybrid_openie.service.client import AsyncClient, Client, ServiceError
from hypothesis import given, settings
from hypothesis import strategies as st
from processes import ROOT, SENTENCES, program, run, serving
from texts import texts


def as_json(results):
    return orjson.loads(orjson.dumps(results))


def test_the_whole_reply(service):
    reply = service.extract(
        text="Ada said the engine does not originate ideas.", method="rv-doe-sl", threshold=5
    ).json()
    (sentence,) = reply.pop("sentences")
    fact = sentence.pop("extractions")[1]
    assert reply == {"method": "rv-doe-sl", "threshold": 5, "errors": []}
    assert sentence == {
        "document": None,
        "start": 0,
        "end": 45,
        "text": "Ada said the engine does not originate ideas.",
        "route": ["depoe"],
        "mentions": [{"start": 0, "end": 3, "entity": "Ada", "type": "PERSON", "refers_to": None}],
        "parser": "full",
    }
    assert 0 < fact.pop("confidence") < 1
    assert fact == {
        "subject": "the engine", "relation": "does not originate", "object": "ideas", "arguments": [],
        "spans": {"subject": [[9, 19]], "relation": [[20, 38]], "object": [[39, 44]], "arguments": []},
        "implied": False, "extractor": "depoe", "negated": True, "asserted": False,
        "context": [{"kind": "attribution", "text": "Ada said"}], "resolved": None,
    }  # fmt: skip


@pytest.mark.parametrize("method", METHODS)
def test_every_method_answers_over_a_thousand_sentences_as_python_does(service, method):
    reply = service.extract(sentences=SENTENCES * 26, method=method).json()
    assert reply["sentences"] == as_json(Pipeline(method).extract_sentences(SENTENCES)) * 26


def test_documents_keep_their_ids(service):
    reply = service.extract(
        documents=[{"id": "a", "text": "One. Two."}, {"id": 7, "text": ""}, {"id": 8, "text": "Three."}]
    ).json()
    assert [(s["document"], s["start"]) for s in reply["sentences"]] == [("a", 0), ("a", 5), (8, 0)]


def test_a_long_document_comes_back_whole_and_in_order(service):
    text = "".join(f"Oh {number} 😀.\n\n" for number in range(4001))
    sentences = service.extract(documents=[{"id": 1, "text": text}], method="reverb").json()["sentences"]
    assert [s["text"] for s in sentences] == [text[s["start"] : s["end"]] for s in sentences] == text.split("\n\n")[:-1]


def test_a_bad_item_costs_the_others_nothing(service):
    reply = service.extract(sentences=["", "😀\0\x1b", "a \ud800 b", "word " * 100_000, "Jo sells tea."]).json()
    assert reply["errors"] == [{"index": 3, "document": None, "detail": "the sentence has more than 1000 tokens"}]
    assert [len(s["extractions"]) for s in reply["sentences"]] == [0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"text": "caf\xe9"}', 400, "not UTF-8"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (b"[]", 422, "JSON object"),
        (b"{}", 422, "exactly one"),
        (b'{"text": "private", "sentences": []}', 422, "exactly one"),
        (b'{"text": "private", "treshold": 1}', 422, "treshold: unknown field"),
        (b'{"text": "private", "method": "x"}', 422, "method: Input should be 'auto'"),
        (b'{"text": "private", "method": "depoe", "threshold": 1}', 422, "has no threshold"),
        (b'{"documents": [{"text": "", "id": "' + b"private" * 600 + b'"}]}', 422, "at most 4,096 characters"),
        (b'{"sentences": ["private", null]}', 422, "sentences.1"),
        (b'{"sentences": [' + b'"",' * 200_000 + b'""]}', 413, "200,000 items"),
        (b"[" + b"[]," * 1_100_000 + b"1]", 413, "arrays and objects"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_requests_get_a_problem_that_names_the_cause(service, body, status, cause):
    response = service.http.post("/extract", content=body)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert cause in response.json()["detail"]
    assert "private" not in response.text


def test_unknown_paths_and_verbs_get_problems(service):
    assert service.http.get("/private").json()["status"] == 404
    assert service.http.get("/extract").headers["allow"] == "POST"


@settings(max_examples=150)
@given(st.sampled_from(METHODS), st.lists(texts, max_size=4))
def test_no_text_gives_an_error(service, method, sentences):
    reply = service.extract(sentences=sentences, method=method).json()
    assert len(reply["sentences"]) == len(sentences)
    assert all("not in English" in error["detail"] for error in reply["errors"])


def test_the_stream_ends_with_a_summary(service):
    body = '\ufeff"Jo sells tea."\r\n\n{"id": 7, "text": "One. Two."}\nnonsense\n'
    *results, last = map(
        json.loads, service.http.post("/extract/stream?method=rv-doe-sl&threshold=3", content=body).text.splitlines()
    )
    assert [(r["document"], r["route"]) for r in results] == [(None, ["reverb"]), (7, ["reverb"]), (7, ["reverb"])]
    assert (last["summary"]["sentences"], [error["line"] for error in last["summary"]["errors"]]) == (3, [4])
    assert service.http.post("/extract/stream?colour=red", content=body).status_code == 422


def test_tag(service):
    pairs = [([0, 2], [11, 17]), ([0, 99], [1, 2]), ([0, 5], [4, 9]), ([3, 4], [10, 13])]
    sentences = [
        {"text": "Ada wrote the notes.", "pairs": [{"subject": s, "object": o} for s, o in pairs]},
        {"text": "Jo lives in Rome."},
        {"text": ""},
    ]
    reply = service.http.post("/tag", json={"sentences": sentences}).json()
    given_pairs, proposed, empty = reply["sentences"]
    assert given_pairs["tokens"] == ["Ada", "wrote", "the", "notes", "."]
    assert given_pairs["sequences"][0]["tags"] == ["E1-S", "R-S", "E2-B", "E2-E", "O"]
    assert [s["relation"] for s in given_pairs["sequences"] + proposed["sequences"]] == [
        "wrote",
        None,
        None,
        None,
        "lives in",
    ]
    assert [(e["index"], e["pair"]) for e in reply["errors"]] == [(0, 1), (0, 2), (0, 3)]
    assert "overlap" in reply["errors"][1]["detail"]
    assert empty == {"tokens": [], "sequences": []}


def test_a_process_does_without_spacys_command(service):
    (api,) = service.children("api")
    libraries = " ".join(mapped.path for mapped in api.memory_maps())
    assert "spacy" in libraries and "markupsafe" not in libraries  # only the command's templates need it


def test_safe_defaults(service):
    response = service.http.post(
        "/extract", json={"text": "A private matter."}, headers={"Origin": service.url, "X-Request-ID": "mine-1"}
    )
    assert service.url.startswith("http://127.0.0.1:")
    assert "access-control-allow-origin" not in response.headers
    assert response.headers["x-request-id"] == "mine-1"
    assert service.http.get("/private?private", headers={"X-Request-ID": "<private>"}).headers["x-request-id"].isalnum()
    assert "private" not in service.http.get("/metrics").text + service.log()
    assert any(event["id"] == "mine-1" for event in service.events("request"))


def test_settings_come_from_the_environment_and_a_key_guards_the_work():
    with serving(api_key="sesame", method="rv-doe-sl", threshold=2, max_tokens=5) as service:
        assert service.extract(text="x").status_code == 401
        assert service.http.post("/tag", headers={"Authorization": "Bearer wrong"}).status_code == 401
        with Client(service.url, api_key="sesame") as client:
            short, medium, long = client.extract_sentences(["Dams leak.", "Jo sells tea.", "a b c d e f"])
            assert (short.route, medium.route, long.error) == (
                ["reverb"],
                ["depoe"],
                "the sentence has more than 5 tokens",
            )
            assert client.extract("Jo sells tea.", method="hnn4ort")[0].extractions
        assert "sesame" not in service.log()


def test_the_large_model_serves_auto_alone_and_each_tier_is_counted(odd_pipeline):
    sentences = ["Ada sold the mill.", "Ada did not sell the mill.", "the of and"]
    with serving(method="depoe", large_model=odd_pipeline) as service:
        for method, tiers in [(None, ["full"] * 3), ("auto", [None, "quick", "large"])]:
            assert [
                s["parser"] for s in service.extract(sentences=sentences, method=method).json()["sentences"]
            ] == tiers
        for parser in ("none", "quick", "large"):
            assert service.metric("openie_parses_total", method="auto", parser=parser) == 1


def test_bad_settings_stop_the_start(service):
    assert "from 0 to 1" in run("serve", "--threshold", "3", status=2).stderr
    assert "already in use" in run("serve", "--port", service.port, status=2).stderr
    assert "not installed" in run("serve", "--port", 0, "--workers", 1, "--spacy-model", "nope", status=2).stderr


def test_clients_batch_and_give_pythons_results(service):
    sentences, expected = SENTENCES * 60, Pipeline().extract_sentences(SENTENCES) * 60
    before = service.metric("openie_requests_total", path="/extract")
    with Client(service.url) as client:
        assert client.extract_sentences(sentences) == expected
        assert service.metric("openie_requests_total", path="/extract") - before == 3
        with pytest.raises(ServiceError, match="from 0 to 1"):
            client.extract("x", threshold=3)

    async def use():
        async with AsyncClient(service.url) as client:
            return await client.extract_sentences(sentences), await client.extract_documents({"a": "Jo sells tea."})

    assert asyncio.run(use()) == (expected, Pipeline().extract("Jo sells tea.", "a"))


@pytest.mark.parametrize("mode", [[], ["--rate", "20"]])
def test_bench_agrees_with_the_counters(service, mode):
    rows = run(
        "bench", service.url, "--seconds", "0.5", "--batch", "10", "--method", "tr-doe-c", "--method", "hnn4ort", *mode
    ).stdout.splitlines()[2:]
    assert [row.split()[-2:] for row in rows] == [["none", "agree"]] * 2


def test_metrics_and_alerts_pass_promtool(service):
    service.extract(text="Jo sells tea.", method="hnn4ort")
    worker = service.events("listening")[0]["worker_url"]
    for url in (service.url, worker):
        subprocess.run(
            [program("promtool"), "check", "metrics"], input=service.http.get(f"{url}/metrics").content, check=True
        )
    subprocess.run([program("promtool"), "test", "rules", ROOT / "deploy/prometheus/alerts.test.yml"], check=True)
    assert service.metric("openie_stage_seconds_total", stage="parse") > 0
    assert 'openie_requests_total{path="/extract",status="500"} 0.0' in service.http.get("/metrics").text


def test_the_service_keeps_to_its_openapi_document(service, tmp_path):
    # OpenAPI cannot say that one query parameter depends on another, as `threshold` does on `method`,
    # nor what CoreNLP's `properties` may hold.
    (tmp_path / "schemathesis.toml").write_text(
        '[[operations]]\ninclude-path = ["/extract/stream", "/"]\nchecks.positive_data_acceptance.enabled = false\n'
        '[[operations]]\ninclude-path = "/"\nchecks.negative_data_rejection.enabled = false\n'
        "checks.unsupported_method.enabled = false\n"  # a GET has the playground
    )
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"]
    done = subprocess.run([*command, "--max-examples=25", "--seed=0"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]


def test_a_reply_may_have_the_graph_of_its_results(service):
    documents = [{"id": key, "text": "Tom Reyl sells tea. If Al buys cups, Bo buys hats."} for key in ("a", "b")]
    graph = service.extract(documents=documents, graph=True).json()["graph"]
    names, first = {node["id"]: node["name"] for node in graph["nodes"]}, graph["facts"][0]
    assert (names[first["subject_id"]], first["relation"], names[first["object_id"]]) == ("Tom Reyl", "sells", "tea")
    assert (first["sentences"], first["asserted"], graph["facts"][-1]["asserted"]) == ([0, 2], True, False)
    assert "at most 10,000 sentences" in service.extract(sentences=[""] * 10_001, graph=True).json()["detail"]


def test_titles_join_the_graphs_nodes_as_they_do_in_merge(service):
    documents = [
        {"id": 1, "title": "Plato", "text": "Plato was a philosopher. He taught Aristotle."},
        {"id": 2, "text": "Dion met Plato in Syracuse."},
    ]
    nodes = service.extract(documents=documents, graph=True).json()["graph"]["nodes"]
    assert [node["name"] for node in nodes].count("Plato") == 1
