"""The check of a case, and the cases in the folder `cases` beside the data folder."""

import pytest
from hybrid_openie.evaluation.cases import Case, read_cases
from hybrid_openie.routers import Pipeline


def test_a_want_is_found_by_whole_words_in_order():
    case = Case("", "", [("profit", "", "2 million"), ("2", "was", "profit"), ("profit", "was", "mill")], [])
    assert case.missing([("The profit", "was", "$2 million")]) == case.want[1:]


def test_a_forbid_must_be_equal_but_for_case_and_articles():
    triples = [("The Mill", "grinds", "a grain"), ("mill", "grinds", "no grain"), ("mill", "grinds grain", "")]
    assert Case("", "", [], [("a mill", "grinds", "grain")]).forbidden(triples) == triples[:1]


@pytest.fixture(scope="module")
def cases(data):
    found = [case for path in sorted((data.parent / "cases").glob("*.jsonl")) for case in read_cases(path)]
    if not found:
        pytest.skip("no cases are beside the data folder")
    return found


@pytest.mark.parametrize("method", ["depoe", "auto"])
def test_every_case_passes(cases, method):
    pipeline = Pipeline(method)
    assert {case.kind: faults for case in cases if (faults := case.faults(pipeline))} == {}


@pytest.mark.parametrize("method", ["reverb", "textrunner", "hnn4ort"])
def test_the_other_methods_assert_nothing_forbidden(cases, method):
    pipeline = Pipeline(method)
    assert [triple for case in cases for fault, triple in case.faults(pipeline) if fault == "forbidden"] == []
