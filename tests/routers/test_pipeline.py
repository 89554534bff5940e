import gc
import multiprocessing
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import orjson
import pytest
from hybrid_openie import Pipeline
from hybrid_openie.extractors.depoe import DepOE
from hybrid_openie.routers import METHODS, options
from hybrid_openie.routers import pipeline as pipeline_module
from hybrid_openie.routers.batching import batches
from hybrid_openie.routers.paper import SingleRouter
from hypothesis import given, settings
from hypothesis import strategies as st
from parses import spelled
from processes import SENTENCES
from texts import texts

SHAPES = st.sampled_from(["triples", "clauses"])


def test_offsets_count_into_the_text():
    first, second = Pipeline().extract("😀 Ada wrote the notes.\n\nZoë was born in\nLondon.")
    assert (first.start, second.start, second.end) == (0, 24, 47)
    (fact,) = second.extractions
    assert (fact.subject, fact.relation, fact.object, fact.spans.object) == ("Zoë", "was born in", "London", [(40, 46)])


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("This tower is the tallest building in the town.", "This tower | is | the tallest building in the town"),
        ("the cabin does not have heating", "the cabin | does not have | heating"),
        ("THE BUYER MUST SIGN THE FORM.", "THE BUYER | MUST SIGN | THE FORM"),
        ("The porter carried a crate of apples.", "The porter | carried | a crate of apples"),
        ('The band recorded "Autumn Rain" in Cork.', "The band | recorded | Autumn Rain"),
        ("Orlan Steel founder and owner Mia Kroll has joined the board.", "Mia Kroll | is founder of | Orlan Steel"),
        ("Zoe\u0308 Mu\u0308ller opened a shop.", "Zoe\u0308 Mu\u0308ller | opened | a shop"),
        ("\x1b[32mJo sells tea.\x1b[0m\0", "Jo | sells | tea"),
        ("She was re-elected in 2004.", "She | was re-elected in | 2004"),
        ("The mould spoils both bread and cheese.", "The mould | spoils | bread"),
    ],
)
def test_the_default_reads_text_as_people_send_it(text, fact):
    assert fact in spelled(Pipeline().extract(text)[0].extractions)


@pytest.mark.parametrize(("method", "shallow"), [("rv-doe-sl", "reverb"), ("tr-doe-sl", "textrunner")])
def test_length_routes_by_words_without_punctuation(method, shallow):
    pipeline = Pipeline(method, 4)
    assert pipeline.extract_sentences(["Jo doesn't sell - tea!"])[0].route == [shallow]
    assert "parse" not in pipeline.seconds
    assert pipeline.extract_sentences(["Jo does not sell tea."])[0].route == ["depoe"]


@pytest.mark.parametrize(("method", "shallow"), [("rv-doe-c", "reverb"), ("tr-doe-c", "textrunner")])
def test_confidence_routes_by_the_weakest_extraction(method, shallow):
    def result(threshold, text="Jo sells tea."):
        return Pipeline(method, threshold).extract(text)[0]

    confidence = result(0).extractions[0].confidence
    assert result(confidence).route == [shallow]
    assert result(confidence + 0.001).route == [shallow, "depoe"]
    assert result(0, "Acme chair Edith Lang").route == [shallow, "depoe"]


def test_the_union_keeps_confident_extractions_and_has_no_repeats():
    results = Pipeline("rv-doe-c", 0.85).extract_sentences(SENTENCES)
    for result in results:
        shallow, deep = (
            {fact.replace(" |", "") for fact in spelled([e for e in result.extractions if e.extractor == name])}
            for name in ("reverb", "depoe")
        )
        assert shallow.isdisjoint(deep)
        assert all(e.confidence >= 0.85 for e in result.extractions if e.extractor == "reverb")
    assert {len(result.route) for result in results} == {1, 2}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "x"}, "unknown method"),
        ({"shape": "x"}, "unknown shape"),
        ({"method": "depoe", "threshold": 3}, "has no threshold"),
        ({"method": "rv-doe-c", "threshold": 9}, "from 0 to 1"),
        ({"method": "rv-doe-sl", "threshold": 0.8}, "whole number"),
        ({"spacy_model": "no_such_model"}, "not installed"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Pipeline(**options)


def test_min_confidence_filters():
    found = [e for result in Pipeline(min_confidence=0.6).extract_sentences(SENTENCES) for e in result.extractions]
    assert (
        found
        == [
            e
            for r in Pipeline(min_confidence=0).extract_sentences(SENTENCES)
            for e in r.extractions
            if e.confidence >= 0.6
        ]
        != []
    )


def test_by_default_only_doubtful_asserted_triples_are_left_out(monkeypatch):
    def found(**given):
        return Pipeline(**given).extract("Ada said the engine works.")[0].extractions

    monkeypatch.setattr(options, "LEAST_ASSERTED_CONFIDENCE", 1.0)
    everything = found(min_confidence=0)
    assert {e.asserted for e in everything} == {True, False}
    assert found() == [e for e in everything if not e.asserted]
    assert found(shape="clauses") == found(shape="clauses", min_confidence=0)
    assert found(min_confidence=1) == []


@pytest.mark.parametrize("method", ["auto", "rv-doe-c", "hnn4ort"])
def test_a_pipeline_is_pickled_without_its_models(method):
    pipeline = Pipeline(method, shape="clauses", min_confidence=0.1, max_tokens=20)
    assert len(stored := pickle.dumps(pipeline)) < 1000
    assert pickle.loads(stored).extract_sentences(SENTENCES) == pipeline.extract_sentences(SENTENCES)


def test_a_pool_maps_a_pipeline_with_its_own_router():
    pipeline = Pipeline("reverb")
    pipeline.router = SingleRouter(DepOE())
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(pipeline.extract, SENTENCES[:3]) == list(map(Pipeline("depoe").extract, SENTENCES[:3]))


@pytest.mark.parametrize("method", ["depoe", "reverb", "textrunner"])
@pytest.mark.parametrize("shape", ["triples", "clauses"])
@pytest.mark.parametrize("piece", ["Ada said that ", "if Jo thinks ", "Jo sold tea and ", "the cat that ate ", "Jo's "])
def test_a_result_is_bounded_by_its_sentence(method, shape, piece):
    (result,) = Pipeline(method, shape=shape).extract_sentences([piece * 240])
    assert len(orjson.dumps(result)) < 110 * len(result.text)


def test_a_result_that_is_too_large_says_so_and_is_never_spelled(monkeypatch):
    monkeypatch.setattr(pipeline_module, "spell", lambda _, drafts: pytest.fail("spelled") if drafts else [])
    (result,) = Pipeline("depoe").extract_sentences(["Ada said that " * 330])
    assert "over 100 times its size" in result.error


def test_the_largest_coordination_fits():
    text = "Al, Bo, Cy, Di, Ed, Flo, Gus and Hal bought ale, gin, rum, tea, jam, ham, pie and cod."
    assert len(Pipeline("depoe", min_confidence=0).extract(text)[0].extractions) == 64


@given(st.lists(st.integers(0, 12)))
def test_batches_are_full_and_in_order(sizes):
    found = list(batches(sizes, int, 10))
    assert [size for batch in found for size in batch] == sizes
    assert all(batch and (len(batch) == 1 or sum(batch) <= 10) for batch in found)
    assert all(sum(batch) + following[0] > 10 for batch, following in pairwise(found))


def test_importing_the_package_loads_nothing():
    code = "import sys, hybrid_openie; assert 'numpy' not in sys.modules and 'Pipeline' in dir(hybrid_openie)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_overlong_sentence_fails_alone():
    good, long = Pipeline().extract_sentences(["Jo sells tea.", "word " * 100_000])
    assert (good.error, len(good.extractions)) == (None, 1)
    assert (long.error, long.extractions) == ("the sentence has more than 1000 tokens", [])
    assert gc.isenabled()


def test_a_doubtful_draft_does_not_hide_a_confident_one_with_its_words(monkeypatch):
    draft_all = DepOE.draft_all

    def twice(self, sentences):
        return [[replace(draft, confidence=c) for c in (0.1, 0.9)] for [draft] in draft_all(self, sentences)]

    monkeypatch.setattr(DepOE, "draft_all", twice)
    assert [e.confidence for e in Pipeline("depoe").extract("Jo sells tea.")[0].extractions] == [0.9]


@pytest.mark.parametrize(("switch", "is_on"), [("enable", True), ("disable", False)])
def test_loading_leaves_the_collector_as_it_was(switch, is_on):
    code = f"import gc, hybrid_openie; gc.{switch}(); hybrid_openie.Pipeline(); assert gc.isenabled() is {is_on}"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_fault_in_a_rule_costs_one_sentence_and_logs_no_text(monkeypatch, caplog):
    draft_all = DepOE.draft_all

    def faulty(self, sentences):
        return draft_all(self, [{}[s.text] if "secret" in s.text else s for s in sentences])

    monkeypatch.setattr(DepOE, "draft_all", faulty)
    bad, good = Pipeline("depoe").extract_sentences(["A secret plan.", "Jo sells tea."])
    assert (bad.error, len(good.extractions)) == ("internal error (KeyError)", 1)
    assert "KeyError" in caplog.text
    assert "secret plan" not in caplog.text


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=60)
@given(st.lists(texts, max_size=5), SHAPES)
def test_spans_slice_back_and_nothing_fails(method, sentences, shape):
    for result in Pipeline(method, shape=shape).extract("\n\n".join(sentences)):
        assert result.error is None or "not in English" in result.error
        for e in result.extractions:
            phrases = zip(
                [e.subject, e.relation, e.object, *e.arguments],
                [e.spans.subject, e.spans.relation, e.spans.object, *e.spans.arguments],
            )
            for text, spans in phrases:
                sliced = " ".join(" ".join(result.text[a - result.start : b - result.start] for a, b in spans).split())
                assert e.implied or sliced == text
            assert e.asserted == (not e.context)
            assert 0 <= e.confidence <= 1


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=10)
@given(st.lists(texts, max_size=10), SHAPES)
def test_results_do_not_depend_on_the_batch(method, others, shape):
    pipeline, sentences = Pipeline(method, shape=shape), others + SENTENCES
    assert pipeline.extract_sentences(sentences) == [pipeline.extract_sentences([s])[0] for s in sentences]


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    environment = {"HOME": str(tmp_path), "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    code = "from hybrid_openie import Pipeline; Pipeline().extract('Jo sells tea.')"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert not list(tmp_path.rglob("*icrosoft*"))
