"""ReVerb and TextRunner on hand-built tags and chunks."""

import pytest
from hybrid_openie.extractors.shallow.chunked import Chunked
from hybrid_openie.extractors.shallow.reverb import ReVerb, find_links, normal_form
from hybrid_openie.extractors.shallow.textrunner import TextRunner
from hybrid_openie.routers import Pipeline
from parses import chunked, spelled

DEAL = "[Jo/NNP] has/VBZ made/VBN [a/DT quick/JJ deal/NN] with/IN [Al/NNP]"


def extract(extractor, notation):
    return spelled(extractor.extract_all([chunked(notation)])[0])


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("[Jo/NNP] sells/VBZ [tea/NN]", ["Jo | sells | tea"]),
        ("[Jo/NNP] does/VBZ not/RB live/VB in/IN [Rome/NNP]", ["Jo | does not live in | Rome"]),
        ("[Jo/NNP] wants/VBZ to/TO buy/VB [a/DT box/NN] of/IN [tea/NN]", ["Jo | wants to buy | a box of tea"]),
        (
            "[Jo/NNP] ,/, [who/WP] sells/VBZ [tea/NN] ,/, likes/VBZ [cats/NNS]",
            ["Jo | sells | tea", "Jo | likes | cats"],
        ),
        ("[There/EX] are/VBP [cats/NNS]", []),
        ("[a/DT book/NN] written/VBN by/IN [Jo/NNP]", []),
        ("[the/DT path/NN] through/IN [the/DT park/NN] is/VBZ wet/JJ", ["the path through the park | is | wet"]),
        ("[Jo/NNP] turned/VBD [it/PRP] off/RP", ["Jo | turned off | it"]),
    ],
)
def test_reverb(notation, expected):
    assert extract(ReVerb(), notation) == expected


def test_the_lexical_constraint_picks_the_long_or_the_short_match():
    sentence = Chunked(chunked(DEAL))
    assert normal_form(sentence, 1, 7) == "make deal with"
    assert [link.relation for link in find_links(sentence, frozenset(["make deal with"]))] == [(1, 7)]
    assert [link.relation for link in find_links(sentence, frozenset())] == [(1, 3)]


def test_textrunner_has_learned_what_no_pattern_of_reverb_gives():
    assert extract(TextRunner(), "[a/DT book/NN] written/VBN by/IN [Jo/NNP] ./.") == ["a book | written by | Jo"]


def test_textrunner_is_unlexicalised():
    def confidences(notation):
        return [e.confidence for e in TextRunner().extract_all([chunked(notation)])[0]]

    assert confidences("[Jo/NNP] sells/VBZ [tea/NN]") == confidences("[Xq/NNP] blorks/VBZ [zib/NN]") != []


@pytest.mark.parametrize("kind", [ReVerb, TextRunner])
def test_clauses_take_further_arguments(kind):
    notation = "[Jo/NNP] flew/VBD to/IN [Peru/NNP] and/CC [Chad/NNP] in/IN [May/NNP] ./."
    assert extract(kind("clauses"), notation) == ["Jo | flew to | Peru and Chad | in May"]


@pytest.mark.parametrize("method", ["reverb", "textrunner"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The firm, in fact, owns the mill.", ["The firm | owns | the mill"]),
        ("The law is in force.", ["The law | is | in force"]),
        ("In most cases, the drug cures the infection.", ["the drug | In most cases cures | the infection"]),
        ("Robots rather than people weld the frames.", ["Robots rather than people | weld | the frames"]),
        ("Troops today seized a ship.", ["Troops | seized | a ship"]),
        ("Members have access to the archive.", ["Members | have access to | the archive"]),
        ("The fee covers all trips, apart from taxis.", ["The fee | covers | all trips, apart from taxis"]),
        ("Net sales were $4 million, or $2 per share.", ["Net sales | were | $4 million"]),
        ("Exports to Chile fell 3% and 8%, respectively.", ["Exports to Chile | fell | 3% and 8%"]),
        ("Other faults, such as rust, may cause the noise.", ["Other faults | may cause | the noise"]),
        (
            "She has never visited Rome or spoken to the mayor since 2015.",
            [
                "She | has never visited | Rome or spoken to the mayor since 2015",
                "She | has never spoken to | the mayor since 2015",
            ],
        ),
    ],
)
def test_whole_facts(method, text, expected):
    assert spelled(Pipeline(method, min_confidence=0).extract(text)[0].extractions) == expected


@pytest.mark.parametrize("method", ["reverb", "textrunner", "hnn4ort"])
def test_facts_in_brackets(method):
    text = "Tomas Reyl (born 4 May 1970) leads the Water Research Council (WRC)."
    found = spelled(Pipeline(method).extract(text)[0].extractions)
    assert {"Tomas Reyl | was born on | 4 May 1970", "WRC | stands for | Water Research Council"} <= set(found)
