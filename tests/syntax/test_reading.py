import pytest
from hybrid_openie.syntax.broken_words import rejoined
from hybrid_openie.syntax.networks import shipped_models
from hybrid_openie.syntax.reading import RULES
from hypothesis import given, settings
from hypothesis import strategies as st

PIECES = [
    *"$ £ US ( ) [ ] [[ ]] * _ ` 1 0.7 m bn million - -- . , : ; < > = ! % I et al No ch Tom wool (a) [2] ² \xad".split(
        " "
    ),
    *[" "] * 6,
    "\n",
]


@pytest.mark.parametrize("edit", dict.fromkeys(rule.edit for rule in RULES), ids=lambda edit: edit.__name__)
def test_rules_examples(edit):
    text, expected = edit.__doc__.split("  ->  ")
    assert " ".join(shipped_models().tokenize(text).as_read()) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2 * 3 * 4 is 24",
        "Use snake_case_names and *.txt",
        "The range [0, 1] is closed",
        "It is 5 m long",
        "Then I left",
    ],
)
def test_look_alikes_are_left_alone(text):
    sentence = shipped_models().tokenize(text)
    assert (sentence.stand_ins, sentence.after_marks) == ({}, 0)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_tokens_are_slices_in_order(text):
    sentence, place = shipped_models().tokenize(text), 0
    for token, (word, start) in enumerate(zip(sentence.words, sentence.starts, strict=True)):
        assert word.strip() and start >= place and text[start:].startswith(word)
        assert not text[place:start].strip() or sentence.after_marks >> token & 1
        place = start + len(word)


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_a_rules_clue_is_found_wherever_its_pattern_is(text):
    assert [rule.edit.__name__ for rule in RULES if rule.pattern.search(text) and not rule.clue.search(text)] == []


@pytest.mark.parametrize(
    "word",
    [
        *"ap|proved dis|missed with|out some|times phospho|rylation Cam|bridge in|come there|fore man|agement".split(),
        *"well-|known long-|term self-|taught anti-|American COVID-|19 state-of-the-|art twenty-|five high-|quality".split(),
    ],
)
def test_a_broken_word_is_given_whole(word):
    broken = word.replace("-|", "|").replace("|", "-\n")
    assert rejoined(f"a {broken} one") == f"a {word.replace('|', '')} one"


def test_a_hyphen_that_waits_for_a_later_word_stays():
    assert rejoined("pre-\nand post-war") == "pre-\nand post-war"
