import gc
import subprocess
import sys

import pytest
from hybrid_openie.extractors.depoe import DepOE
from hybrid_openie.routers import METHODS, Pipeline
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
    results = Pipeline("rv-doe-c", 0.6).extract_sentences(SENTENCES)
    for result in results:
        words = [fact.replace(" |", "") for fact in spelled(result.extractions)]
        assert len(words) == len(set(words))
        assert all(e.confidence >= 0.6 for e in result.extractions if e.extractor == "reverb")
    assert {len(result.route) for result in results} == {1, 2}


def test_auto_parses_only_what_needs_it():
    plain, cued, long = Pipeline("auto").extract_sentences(["Jo sells tea.", "Jo never sells tea.", SENTENCES[1]])
    assert (plain.route, cued.route, long.route) == (["textrunner"], ["depoe"], ["depoe"])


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
        == [e for r in Pipeline().extract_sentences(SENTENCES) for e in r.extractions if e.confidence >= 0.6]
        != []
    )


def test_an_overlong_sentence_fails_alone():
    good, long = Pipeline().extract_sentences(["Jo sells tea.", "word " * 100_000])
    assert (good.error, len(good.extractions)) == (None, 1)
    assert (long.error, long.extractions) == ("the sentence has more than 1000 tokens", [])
    assert gc.isenabled()


def test_a_fault_in_a_rule_costs_one_sentence_and_logs_no_text(monkeypatch, caplog):
    draft = DepOE.draft
    monkeypatch.setattr(DepOE, "draft", lambda self, s: {}[s.text] if "secret" in s.text else draft(self, s))
    bad, good = Pipeline("depoe").extract_sentences(["A secret plan.", "Jo sells tea."])
    assert (bad.error, len(good.extractions)) == ("internal error (KeyError)", 1)
    assert "KeyError" in caplog.text
    assert "secret plan" not in caplog.text


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=60)
@given(st.lists(texts, max_size=5), SHAPES)
def test_spans_slice_back_and_nothing_fails(method, sentences, shape):
    for result in Pipeline(method, shape=shape).extract("\n\n".join(sentences)):
        assert result.error is None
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
    code = "from hybrid_openie.routers import Pipeline; Pipeline().extract('Jo sells tea.')"
    subprocess.run([sys.executable, "-c", code], env={"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.rglob("*icrosoft*"))
