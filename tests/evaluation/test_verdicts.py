"""`evaluate` on a reader's verdicts."""

import json
from itertools import product

import pytest
from hybrid_openie.cli.main import app
from hybrid_openie.evaluation.calibration import roc_auc
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

NATURE = {
    "genre": "nature",
    "text": "Beavers build dams. Otters eat crayfish. Herons catch frogs.",
    "triples": [
        {"triple": ["Beavers", "build", "dams"], "verdict": "right"},
        {"triple": ["Beavers", "build", "lodges"], "verdict": "right"},
        {"triple": ["Otters", "eat", "crayfish"], "verdict": "junk"},
    ],
    "missed": [["Herons", "", "frogs"]],
}
TRADE = {"genre": "trade", "text": "Zoë sells tea."}


def written(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def evaluate(*arguments, status=0):
    result = CliRunner().invoke(app, ["evaluate", *map(str, arguments)])
    assert result.exit_code == status, result.output
    return result.output


def rows(output):
    return {name: " ".join(cells) for name, *cells in map(str.split, filter(str.strip, output.splitlines()))}


def test_figures_by_genre(tmp_path):
    written(tmp_path / "nature.jsonl", NATURE)
    written(tmp_path / "trade.jsonl", TRADE)
    output = evaluate(tmp_path, "--errors", "--method", "reverb")
    assert rows(output)["nature"] == "2 50.0% 0.0% 50.0% 1 50.0% 100.0%"
    assert rows(output)["trade"] == "0 - - - 1 - -"
    assert rows(output)["all"] == "2 50.0% 0.0% 50.0% 2 50.0% 100.0%"
    assert "  junk    Otters | eat | crayfish\n  lost    Beavers | build | lodges\n" in output
    assert "Expected calibration error: 0." in output
    assert rows(evaluate(tmp_path, "--min-confidence", 1))["all"] == "0 - - - 0 0.0% 0.0%"


def test_unjudged_triples_are_filled_in_and_passed_back_also_by_digest(tmp_path):
    passages, form, labels = written(tmp_path / "p.jsonl", NATURE, TRADE), tmp_path / "f.jsonl", tmp_path / "l.jsonl"
    evaluate(passages, "--unjudged", form)
    assert form.read_text().splitlines()[1::2] == [
        '{"verdict": "", "triple": ["Herons", "catch", "frogs"]}',
        '{"verdict": "", "triple": ["Zoë", "sells", "tea"]}',
    ]
    assert evaluate(passages, form) == evaluate(passages)
    form.write_text(form.read_text().replace('"verdict": ""', '"verdict": "false"'))
    assert "may hold verdicts" in evaluate(passages, form, "--unjudged", form, status=2)
    filled = evaluate(passages, form, "--labels", labels)
    assert rows(filled)["all"] == "4 25.0% 50.0% 25.0% 0 50.0% 100.0%"
    assert "tea" not in labels.read_text()
    assert evaluate(labels, passages) == filled
    assert "no passage" in evaluate(labels, status=2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"triple": ["a", "b", "c"], "verdict": "good"}, "one of right, false, junk"),
        ({"triple": "a b c", "verdict": "right"}, "three strings"),
        ({"genre": "news"}, "lacks 'text'"),
        ({"text": 3}, "not a string"),
        (7, "no passage"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    output = evaluate(written(tmp_path / "v.jsonl", TRADE, line), status=2)
    assert "v.jsonl, line 2" in output
    assert cause in output


def test_options_of_the_other_kind_of_gold_are_refused(tmp_path):
    verdicts, gold = written(tmp_path / "v.jsonl", TRADE), tmp_path / "gold.tsv"
    assert "--predictions does not go" in evaluate(verdicts, "--predictions", gold, status=2)
    assert "--unjudged needs verdicts" in evaluate(gold, "--unjudged", verdicts, status=2)
    assert "give one file" in evaluate(gold, verdicts, status=2)


@given(st.lists(st.tuples(st.sampled_from([0.1, 0.5, 0.9]), st.booleans())))
def test_auc_is_the_share_of_pairs_in_the_right_order(outcomes):
    pairs = [(a > b) + (a == b) / 2 for (a, right), (b, other) in product(outcomes, repeat=2) if right > other]
    assert roc_auc(outcomes) == (pytest.approx(sum(pairs) / len(pairs)) if pairs else None)
