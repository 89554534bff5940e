import pytest
from command import call
from hybrid_openie.evaluation import benchie, carb
from hybrid_openie.evaluation.calibration import calibration_error, is_right, reliability
from hybrid_openie.evaluation.carb import Proposition
from hybrid_openie.evaluation.sweeps import Point, recommend

GOLD = Proposition("met", ("Ada", "Bob", "in Bath"))


@pytest.mark.parametrize(
    ("gold", "prediction", "expected"),
    [
        (GOLD, Proposition("met", ("Ada", "Bob in Bath")), (1, 1)),
        (GOLD, Proposition("met", ("Ada", "Bob")), (1, 3 / 5)),
        (GOLD, Proposition("met Bob in", ("Ada", "Bath")), (3 / 5, 3 / 5)),
        (GOLD, Proposition("saw", ("Ada", "Bob")), (0, 0)),
        (GOLD, Proposition("met", ("Ada",)), (0, 0)),
        (Proposition("was", ("a", "b")), Proposition("be", ("a", "b")), (1, 1)),
        (Proposition("said", ("Ada", "it works")), Proposition("said", ("it works", "Ada")), (1, 1)),
    ],
)
def test_one_tuple_against_another(gold, prediction, expected):
    assert carb.match(gold, prediction) == pytest.approx(expected)


def test_the_curve_and_one_to_one_recall():
    gold = {"s .": [Proposition("r", ("a", "b")), Proposition("r", ("a", "c"))]}
    predictions = {"s": [Proposition("r", ("a", "b"), 0.9), Proposition("x", ("a", "b"), 0.2)], "unknown": [GOLD]}
    score = carb.score(gold, predictions)
    assert [x for point in score.curve for x in point] == pytest.approx([5 / 6, 1, 5 / 6, 0.5])
    assert (score.f1, score.auc) == pytest.approx((10 / 11, 5 / 6))
    assert carb.score(gold, predictions, one_to_one=True).recall == 0.5


@pytest.mark.parametrize(
    ("slot", "said", "matches"),
    [
        ("[the] [very old] mill", "mill", True),
        ("[the] [very old] mill", "very old mill", True),
        ("[the] [very old] mill", "old mill", False),
        ("John Crozier[,] Jr.", "John Jr.", True),
        ("John Crozier[,] Jr.", "John Crozier, Jr.", True),
        ("the] mill", "mill", True),
    ],
)
def test_benchie_optional_units(slot, said, matches):
    assert (benchie.find([benchie.Cluster([("a", "r", slot)])], Proposition("r", ("a", said))) == 0) == matches


def test_benchie_counts_a_second_hit_as_neither():
    gold = {"a r the b c z": [benchie.Cluster([("a", "r", "[the] b")]), benchie.Cluster([("a", "r", "c")])]}
    score = benchie.score(gold, {"a r the b c z": [Proposition("r", ("a", said)) for said in ("b", "the b", "z")]})
    assert (score.precision, score.recall) == (0.5, 0.5)


def test_benchie_leaves_out_triples_with_supplied_words():
    gold = {"Jo , a baker , sings": [benchie.Cluster([("Jo", "sings", "")])]}
    score = benchie.score(
        gold, dict.fromkeys(gold, (Proposition("sings", ("Jo",)), Proposition("is", ("Jo", "a baker"))))
    )
    assert (score.precision, score.recall) == (1, 1)


def test_rightness_ignores_where_the_relation_ends():
    assert is_right([GOLD], Proposition("met Bob in", ("Ada", "Bath")))
    assert not is_right([GOLD], Proposition("met", ("Eve", "Bob")))
    bins = reliability(
        {"s": [GOLD]}, {"s": [Proposition(relation, GOLD.arguments, 0.8) for relation in ("met", "saw")]}
    )
    assert calibration_error(bins) == pytest.approx(0.3)


def test_the_recommended_threshold_parses_least_among_the_best():
    points = [
        Point(threshold, f1, 1, {"shallow": 1 - full, "full": full})
        for threshold, f1, full in [(3, [0.6, 0.5], 1.0), (9, [0.597, 0.5], 0.9), (12, [0.6, 0.48], 0.8)]
    ]
    assert recommend(points).threshold == 9


def test_evaluate_and_tune(tmp_path):
    gold, other = tmp_path / "gold.tsv", tmp_path / "other.tsv"
    gold.write_text("\ufeffJo sells tea .\tsells\tJo\ttea\tC: he said\r\nAl owns a mill .\towns\tAl\ta mill\r\n")
    other.write_text("Jo sells tea .\t0.9\tsells\tJo\ttea\nAl owns a mill .\t0.1\thas\tAl\ta mill\n")
    assert call("evaluate", gold).splitlines()[2].split() == ["CaRB", *["1.000"] * 4]
    plots = "--plot", tmp_path / "pr.png", "--reliability", tmp_path / "r.png"
    listed = call("evaluate", gold, "--predictions", other, "--errors", *plots)
    assert "missed  Al | owns | a mill\n  false   Al | has | a mill" in listed
    assert "0.667" in listed
    assert "line 1: expected sentence, confidence" in call("evaluate", gold, "--predictions", gold, status=2)
    tuned = call("tune", gold, "--plot", tmp_path / "tune.png")
    assert all(name in tuned for name in ["rv-doe-sl", "tr-doe-sl", "rv-doe-c", "tr-doe-c", "Recommended: --method"])
    dial = [line.split() for line in tuned.splitlines() if line.lstrip().startswith("auto")]
    assert (dial[0][1], dial[0][-3:]) == ("0", ["100%", "0%", "0%"])
    assert (dial[-1][1], dial[-1][-3:]) == ("1", ["0%", "0%", "100%"])
    assert [path.read_bytes()[1:4] for path in tmp_path.glob("*.png")] == [b"PNG"] * 3


def test_evaluate_by_benchie(tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text(
        "sent_id:1\tJo sells the tea .\n1--> Cluster 1:\nJo --> sells --> [the] tea\n1-->Cluster 2:\na --> b --> c\n"
    )
    assert call("evaluate", gold).splitlines()[2].split() == ["BenchIE", "1.000", "0.500", "0.667", "-"]
