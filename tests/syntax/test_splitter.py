import textwrap

import pytest
from hybrid_openie.syntax.splitter import split_sentences
from hypothesis import given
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
