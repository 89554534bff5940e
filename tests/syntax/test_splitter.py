import textwrap

import pytest
from hybrid_openie.syntax.splitter import split_sentences
from hybrid_openie.syntax.stops import RULES, Stop, _learned, punkt
from hypothesis import given
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer
from processes import SENTENCES
from texts import texts


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Dr. Lee met Mr. Ng in the U.S. on Jan. 5. They left.",
            ["Dr. Lee met Mr. Ng in the U.S. on Jan. 5.", "They left."],
        ),
        ("“It works.” She left.", ["“It works.”", "She left."]),
        ("No full stop\n\nNext paragraph", ["No full stop", "Next paragraph"]),
        ("# Title\nthe text starts.", ["Title", "the text starts."]),
        ("Title\n=====\nText.", ["Title", "Text."]),
        ("Early life\nAda was born in London.", ["Early life", "Ada was born in London."]),
        ("We need:\n- two cups\n- a pan that is\n  deep", ["We need:", "two cups", "a pan that is\n  deep"]),
        ("Steps\n1. Open it\n2. Close it", ["Steps", "Open it", "Close it"]),
        ("\ufeffOne.\r\n\r\nTwo.\r\n", ["One.", "Two."]),
        (
            "The number of members had by then risen to\n12. They met daily.",
            ["The number of members had by then risen to\n12.", "They met daily."],
        ),
        (" \n\t", []),
        ("Notes\n-Ines owns the van\n-Tomas rents it", ["Notes", "Ines owns the van", "Tomas rents it"]),
        ("It covers: 1. Travel. 2. Lab fees. (b) The rest.", ["It covers: 1. Travel.", "Lab fees.", "The rest."]),
        ("4.1.2 Notices. 4.2 The buyer pays.", ["Notices.", "The buyer pays."]),
        ("It exports slate.[4][5] Tom agrees.", ["It exports slate.[4][5]", "Tom agrees."]),
        ("It harms arteries.4,7 Exercise helps.", ["It harms arteries.4,7", "Exercise helps."]),
        ("See Fig.4 Panel A and version 2.1 Beta.", ["See Fig.4 Panel A and version 2.1 Beta."]),
        ("It closed.The mill uses java.This is odd", ["It closed.", "The mill uses java.", "This is odd"]),
        (
            "It grew (see Lee 2005. Table 2) fast. (It did. It will.)",
            ["It grew (see Lee 2005. Table 2) fast.", "(It did.", "It will.)"],
        ),
        ("It is rare[5,6].Radical surgery helps.", ["It is rare[5,6].", "Radical surgery helps."]),
        (
            "In General. - The buyer pays Hale Prods. Co. yearly.",
            ["In General.", "The buyer pays Hale Prods. Co. yearly."],
        ),
        ("磨坊很旧。Ada owns it.", ["磨坊很旧。", "Ada owns it."]),
        (
            "Sales rose in the years 2018, 2019 and 2020 in\nNorway.",
            ["Sales rose in the years 2018, 2019 and 2020 in\nNorway."],
        ),
    ],
)
def test_boundaries(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize("width", [30, 40, 55, 72, 80, 100, 120])
def test_hard_wrapping_ends_no_sentence(width):
    text = textwrap.fill(" ".join(SENTENCES), width)
    assert [" ".join(sentence.split()) for sentence in sentences(text)] == SENTENCES


@given(texts)
def test_sentences_are_in_order_and_lose_no_word(text):
    spans = list(split_sentences(text))
    bounds = [bound for span in spans for bound in span]
    assert bounds == sorted(bounds)
    kept = "".join(sentences(text))
    assert all(word in kept for word in text.split() if word.isalpha() and len(word) > 1)


def test_a_long_paragraph_is_split_as_its_sentences_alone_would_be():
    endless = "The list has " + "Dr. Lee's 3.5 items, " * 400 + "and more."
    assert sentences(" ".join([*SENTENCES, endless, *SENTENCES] * 3)) == [*SENTENCES, endless, *SENTENCES] * 3


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
def test_rules_examples(rule):
    expected = rule.__doc__.split(" | ")
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("between", ["\t", " | ", "    ", ",", ";", " "])
@pytest.mark.parametrize("last", ["Ada owns the mill.", "Norvik, a bakery in Oslo, sells bread."])
def test_a_table_does_not_take_the_next_sentence(between, last):
    rows = [between.join([f"north branch {number}", "1,204.50", str(number), "7%"]) for number in range(400)]
    found = sentences("\n".join(["The totals follow.", *rows, last]))
    assert found == ["The totals follow.", *rows, last]


def test_nor_does_a_table_on_one_line():
    assert sentences("Cost 12 14 (3) 9% The mill closed.") == ["Cost 12 14 (3) 9%", "The mill closed."]


@pytest.mark.parametrize("piece", ["Dr. ", "\n", "word\n", "a, b. ) "])
def test_a_caller_can_stop_a_text_that_gives_no_sentence(piece):
    calls = []

    def checkpoint():
        calls.append(None)
        if len(calls) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        next(split_sentences(piece * 1_000_000, checkpoint))


def test_a_million_initials_are_one_sentence():
    assert list(split_sentences("So " + "a. " * 1_000_000)) == [(0, 3_000_002)]


@pytest.mark.parametrize("word", ["Inc", "non-govt", "2:04*p.m", "mill"])
def test_the_last_rule_decides_as_nltks_punkt_does(word):
    parameters, learned = PunktParameters(), _learned()
    parameters.abbrev_types, parameters.sent_starters = learned.abbreviations, learned.starters
    parameters.ortho_context.update(learned.words)
    breaks = PunktSentenceTokenizer(parameters).text_contains_sentbreak
    known = [known for known in sorted(learned.words)[::20] if known.isalpha()]
    for following in [*map(str.title, known), "The", "the", "Zyx", "12"]:
        assert punkt(Stop("", word, ".", "", following, following)) == breaks(f"{word}. {following}"), following
