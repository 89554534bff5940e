from unittest.mock import patch

import pytest
from hybrid_openie import Pipeline
from hybrid_openie.discourse import sections as cutting
from hybrid_openie.discourse import stage
from hybrid_openie.discourse.items import Item
from hybrid_openie.discourse.sections import sections, split
from hypothesis import given
from hypothesis import strategies as st

PIECES = st.lists(st.sampled_from(["Jo sells tea. ", "Ada wrote the notes", "\n", "\n\n", "\r\n\r\n", "x" * 70]))


def short_sections():
    return patch.multiple(cutting, SECTION_CHARACTERS=100, _SEARCHED_FOR_AN_END=60)


@given(PIECES)
def test_sections_do_not_depend_on_how_the_text_comes(pieces):
    text = "".join(pieces)
    with short_sections():
        found = list(sections(pieces))
        assert found == list(sections([text])) == list(sections(text))
        assert list(split(text)) == [item for offset, part in found for item in split(part, offset=offset)]
    assert "".join(part for _, part in found) == text
    assert all(0 < len(part) <= 100 and text.startswith(part, offset) for offset, part in found)


@pytest.mark.parametrize("joint", [" ", "\n\n"])
def test_a_section_ends_between_sentences(joint):
    text = joint.join(["Jo sells green tea."] * 30)
    with short_sections():
        items = list(split(text))
    assert [item.text for item in items] == ["Jo sells green tea."] * 30
    assert all(text.startswith(item.text, item.start) for item in items)
    assert 1 < sum(not item.follows for item in items) < 10


def test_a_section_holds_a_bounded_number_of_sentences(monkeypatch):
    monkeypatch.setattr(cutting, "SECTION_SENTENCES", 2)
    assert [item.follows for item in split("Jo sings. " * 5)] == [False, True, False, True, False]


def test_the_stage_gets_each_document_whole_in_order_and_analysed(monkeypatch):
    seen = []

    def watch(section):
        seen.append([(a.item.title, a.sentence.words[0], bool(a.sentence.tags and a.drafts)) for a in section])
        yield

    monkeypatch.setattr(stage, "PASSES", [watch])
    monkeypatch.setattr("hybrid_openie.routers.pipeline._BATCH_SENTENCES", 2)
    items = [*split("Al sells tea. Bo sells tea. Cy sells tea.", "same", "Tea"), *split("Di sells jam.", "same")]
    Pipeline().extract_items([*items, Item("Ed sells ham."), Item("Flo sells cod.")])
    assert seen == [
        [("Tea", "Al", True), ("Tea", "Bo", True), ("Tea", "Cy", True)],
        *([(None, name, True)] for name in ("Di", "Ed", "Flo")),
    ]


def test_a_fault_at_the_stage_costs_one_document(monkeypatch):
    monkeypatch.setattr(stage, "PASSES", [lambda section: iter([None] * (1 // (len(section) - 2)))])
    results = Pipeline().extract_items([*split("Al sells tea. Bo sells tea."), *split("Di sells jam.")])
    assert [result.error for result in results] == ["internal error (ZeroDivisionError)"] * 2 + [None]
