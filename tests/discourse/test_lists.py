import pytest
from hybrid_openie import Pipeline
from hybrid_openie.discourse.sections import split
from hypothesis import given, settings
from hypothesis import strategies as st
from readings import EXTRACTORS, asserted, reasons

AFTER = "Norvik | makes | pumps"
LAYOUTS = [
    "{}:\n\n(a) {};\n(b) {}.",
    "{}:\n- {}\n- {}",
    "{}:\n\n1. {}.\n\n2. {}.",
    "{}:\n(i) {}; and\n(ii) {}.",
    "{}:\n\nA. {}.\n\nB. {}.",
    "{}:\n\n5.1.1 {};\n\n5.1.2 {}.",
    "{}:\n\n{}; and\n\n{}.",
    "{}: (a) {}; (b) {}.",
    "{}: 1) {}, and 2) {}.",
]


def listed(layout, *parts):
    return layout.format(*parts) + "\n\nNorvik makes pumps."


@pytest.mark.parametrize("method", EXTRACTORS)
@pytest.mark.parametrize("layout", [*LAYOUTS, "{} (a) {}; (b) {}."])
def test_items_under_a_condition(method, layout):
    text = listed(layout, "The warranty is void if", "the dealer has sold the pump", "the buyer has opened the case")
    assert asserted(text, method) == [AFTER]
    assert reasons(text, method)["the buyer | has opened | the case"][0][0] == "condition"


@pytest.mark.parametrize("method", EXTRACTORS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_items_complete_their_lead_in(method, layout):
    found = asserted(listed(layout, "Tenants must not", "Keep pets", "sell the furniture"), method)
    assert found == ["Tenants | must not keep | pets", "Tenants | must not sell | the furniture", AFTER]


@pytest.mark.parametrize(
    ("lead_in", "kind"),
    [
        ("The following statements are false", "denial"),
        ("None of these is true", "denial"),
        ("Common myths about bats", "denial"),
        ("Critics believe that", "belief"),
        ("The complaint makes the following allegations", "attribution"),
        ("The permit ends in the following cases", "condition"),
        ("Exactly one of the following holds", "alternative"),
        ("There are two reasons", None),
        ("We did not go, for these reasons", None),
        ("The parties agree as follows", None),
        ("The following events took place", None),
        ("Background", None),
    ],
)
def test_what_a_lead_in_does_to_whole_sentences(lead_in, kind):
    found = reasons(listed("{}:\n- {}. {}.\n- {}.", lead_in, "Owls sing", "Jo sells tea", "Bats eat stones"))
    assert [why[0] for why in found["Bats | eat | stones"][:1]] == [kind][: bool(kind)]
    assert [why[0] for why in found["Jo | sells | tea"]] == [kind][: bool(kind)]
    assert found[AFTER] == []


@pytest.mark.parametrize("method", EXTRACTORS)
@pytest.mark.parametrize(
    "sentence",
    [
        "The warranty is void if: (a) the dealer has sold the pump; (b) the buyer has opened the case.",
        "The warranty is void if: the dealer has sold the pump; the buyer has opened the case.",
        "Myth: Bats eat stones.",
        "Tenants must not:",
        "You may not use the data for:",
    ],
)
def test_a_sentence_that_is_given_whole(method, sentence):
    assert asserted(sentence, method, as_sentence=True) == []


def test_lists_nest_and_end():
    text = "You may not:\n(a) keep:\n(i) dogs;\n(ii) cats;\n(b) sell the flat.\n\n2. Norvik makes pumps."
    assert asserted(text) == [
        "You | may not keep | dogs",
        "You | may not keep | cats",
        "You | may not sell | the flat",
        AFTER,
    ]
    text = "These claims are false:\n\n- Owls sing.\n\n  - Jo sells tea.\n\n- Bats eat stones.\n\n# Pumps\n\n- Norvik makes pumps."
    assert asserted(text) == ["These claims | are | false", AFTER]


@pytest.mark.parametrize(
    "text",
    [
        "If the build fails, run this:\n\nNorvik makes pumps.",
        "The field is declared as follows:\n\nNorvik makes pumps.",
        "The output is not what we expect:\n\nNorvik makes pumps.",
        "Unless the context otherwise requires: (a) Norvik makes pumps; (b) Jo sells tea.",
        "The log is expected to:\n\nNorvik makes pumps.",
        "The warranty is void if: (a) it leaks; (b) it rusts. Norvik makes pumps.",
        "The reasons are:\n- Norvik makes pumps.",
    ],
)
def test_what_no_lead_in_limits(text):
    assert AFTER in asserted(text)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The buyer shall send:\n(a) a cheque; or\n(b) a card.", "alternative"),
        ("The buyer shall send: (a) a cheque; and (b) a card, unless the seller objects.", "condition"),
    ],
)
def test_one_item_may_limit_them_all(text, kind):
    assert reasons(text)["The buyer | shall send | a cheque"][0][0] == kind


def test_the_words_of_a_lead_in_count_as_supplied():
    text = "Tenants must not:\n- keep pets"
    _, item = Pipeline(min_confidence=0).extract(text)
    (fact,) = item.extractions
    assert (item.text, fact.implied, fact.negated) == ("keep pets", True, True)
    assert (fact.spans.subject, fact.spans.relation, fact.spans.object) == ([], [(20, 24)], [(25, 29)])


@pytest.mark.parametrize("method", EXTRACTORS)
@pytest.mark.parametrize("label", ["Background", "Conclusions", "METHODS AND RESULTS", "Note", "Key findings"])
def test_a_label_is_no_speaker(method, label):
    assert reasons(f"{label}: Norvik makes pumps.", method) == {AFTER: []}


@pytest.mark.parametrize(
    "text", ["See section (a) and (b) of the act.", "The ratio (score: 1) was low, and (rank: 2) high.", "Score: 1."]
)
def test_a_reference_is_no_list(text):
    assert [item.text for item in split(text)] == [text]


def test_a_long_lead_in_is_not_analysed_again_without_bound():
    text = "The firm " + "and its old agents " * 6 + "must not:\n" + "- go\n" * 500
    assert sum(len(item.opening) for item in split(text)) <= 10 * len(text)


PIECES = ["Jo must not", "if", "Note", ":", ": ", " ", "\n", "\n\n", "- ", "(a) ", "(b) ", "(i) ", "(ii)", "1. ", "2. "]
PIECES += ["; ", " or", ".", '"', "'", "“", "”", "5", "sell tea", "Al said", "Bo sings. ", ",", " —"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_layout_is_read_and_spans_stay_in_their_sentence(text):
    end = 0
    for result in Pipeline(min_confidence=0).extract(text):
        assert result.error is None
        assert end <= result.start < result.end and text[result.start : result.end] == result.text
        end = result.end
        for e in result.extractions:
            assert all(result.start <= a < b <= end for a, b in e.spans.subject + e.spans.relation + e.spans.object)


@pytest.mark.parametrize("owner", ["your", "her", "its"])
def test_a_possessive_loses_the_capital_that_only_opened_its_item(owner):
    assert asserted(f"The policy covers:\n- {owner.title()} luggage") == [f"The policy | covers | {owner} luggage"]
