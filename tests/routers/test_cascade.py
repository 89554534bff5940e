import pytest
from hybrid_openie import Pipeline
from hybrid_openie.routers.cascade import chance_good_enough
from hybrid_openie.syntax.networks import shipped_models
from parses import spelled
from processes import SENTENCES

HARD = "Report says police union call for strike pay talks move angers ministers fearing costs rise"


def parsers(threshold, sentences=SENTENCES, **options):
    return [result.parser for result in Pipeline("auto", threshold, **options).extract_sentences(sentences)]


def test_each_tier_gets_its_kind_of_sentence():
    results = Pipeline().extract_sentences(["Ada sold the mill.", "Ada did not sell the mill.", HARD, ""])
    assert [(result.route, result.parser) for result in results] == [
        (["textrunner"], None),
        (["depoe"], "quick"),
        (["depoe"], "full"),
        ([], None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada sold tea and milk.",
        "Mayor Ana Holt opened the bridge.",
        "Ada's brother sold the mill.",
        "Ada met Bob in Bath.",
        "Ada sold the mill?",
        "Ada never sold the mill.",
        "Ada said the engine works.",
    ],
)
def test_a_sentence_with_more_than_one_plain_fact_is_parsed(text):
    assert parsers(0, [text]) == ["quick"]


@pytest.mark.parametrize("shape", ["triples", "clauses"])
def test_the_shallow_tier_gives_what_a_parse_would(shape):
    texts = ["The herons ate a frog.", "The mill was built in 1990.", "She sold her old car.", "Mia Kroll is a baker."]
    shallow, deep = (Pipeline(method, shape=shape).extract_sentences(texts) for method in ("auto", "depoe"))
    assert {result.parser for result in shallow} == {None}
    assert [spelled(result.extractions) for result in shallow] == [spelled(result.extractions) for result in deep]


@pytest.mark.parametrize(
    ("text", "names"), [("Ines Varga was born in Oslo.", ["Ines Varga", "Oslo"]), ("Herons catch frogs.", [])]
)
def test_a_name_that_the_tagger_gets_wrong_is_left_to_a_parser(text, names):
    assert [mention.entity for mention in Pipeline().extract(text)[0].mentions] == names


def test_at_zero_nothing_is_parsed_twice_and_at_one_it_is_depoe():
    quickest = Pipeline("auto", 0)
    assert {result.parser for result in quickest.extract_sentences([*SENTENCES, HARD])} <= {None, "quick"}
    assert "parse" not in quickest.seconds
    careful = Pipeline("auto", 1)
    assert careful.extract_sentences(SENTENCES) == Pipeline("depoe").extract_sentences(SENTENCES)
    assert "quick_parse" not in careful.seconds


def test_a_quick_parse_stands_if_its_chance_reaches_the_threshold():
    shipped_models().parse_quickly([sentence := shipped_models().tokenize(HARD)])
    chance = chance_good_enough(sentence)
    assert parsers(chance, [HARD]) + parsers(chance + 1e-6, [HARD]) == ["quick", "full"]


def test_a_higher_threshold_only_moves_sentences_up():
    rank = [None, "quick", "full"].index
    for tiers in zip(*(parsers(tenths / 10) for tenths in range(0, 11, 2))):
        assert list(tiers) == sorted(tiers, key=rank)


def test_a_sentence_that_is_parsed_again_gets_depoes_result():
    assert Pipeline().extract_sentences([HARD]) == Pipeline("depoe").extract_sentences([HARD])


def test_a_large_model_gets_only_what_the_full_parser_doubts(odd_pipeline):
    texts = ["Ada sold the mill.", "Ada did not sell the mill.", "the of and"]
    results = Pipeline(min_confidence=0, large_model=odd_pipeline).extract_sentences(texts)
    assert [result.parser for result in results] == [None, "quick", "large"]
    assert spelled(results[2].extractions) == ["the | of | and"]
    assert parsers(0, texts, large_model=odd_pipeline) == [None, "quick", "quick"]
    assert parsers(1, texts, large_model=odd_pipeline) == ["large"] * 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"threshold": 1.5}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"large_model": "no_such_model"}, "not installed"),
        ({"large_model": "a", "method": "depoe"}, "only auto"),
        ({"large_model": "a", "spacy_model": "b"}, "give one of them"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Pipeline(**options)
