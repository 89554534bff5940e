"""No method may fall below these scores on the development sets. Raise a floor when its score rises."""

import pytest
from hybrid_openie.evaluation.files import read_gold, read_predictions
from hybrid_openie.evaluation.predictions import as_predictions
from hybrid_openie.evaluation.scoring import main_score, usual_shape
from hybrid_openie.routers import METHODS, Pipeline

CARB, BENCHIE = "carb-dev/gold.tsv", "benchie-dev/gold.txt"
# CaRB's F1 and AUC, and BenchIE's F1.
FLOORS = {
    "auto": (0.605, 0.460, 0.570),
    "depoe": (0.605, 0.460, 0.576),
    "reverb": (0.514, 0.336, 0.318),
    "textrunner": (0.519, 0.346, 0.373),
    "rv-doe-sl": (0.601, 0.455, 0.572),
    "rv-doe-c": (0.601, 0.454, 0.573),
    "tr-doe-sl": (0.600, 0.453, 0.577),
    "tr-doe-c": (0.603, 0.460, 0.565),
    "hnn4ort": (0.589, 0.425, 0.520),
}


def scored(method, gold_file):
    gold = read_gold(gold_file)
    pipeline = Pipeline(method, shape=usual_shape(gold), min_confidence=0)
    return main_score(gold, as_predictions(pipeline.extract_sentences(gold.facts)))


@pytest.mark.parametrize("method", METHODS)
def test_carb(data, method):
    score, (f1, auc, _) = scored(method, data / CARB), FLOORS[method]
    assert score.f1 >= f1
    assert score.auc >= auc


@pytest.mark.parametrize("method", METHODS)
def test_benchie(data, method):
    assert scored(method, data / BENCHIE).f1 >= FLOORS[method][2]


@pytest.mark.parametrize(
    ("gold_file", "predictions", "f1", "auc"),
    [
        (CARB, "carb-dev/reverb.tsv", 0.390, 0.214),
        (BENCHIE, "benchie-dev/clausie.tsv", 0.353, None),
        (BENCHIE, "benchie-dev/minie.tsv", 0.349, None),
        (BENCHIE, "benchie-dev/openie6.tsv", 0.266, None),
    ],
)
def test_the_scorers_agree_with_the_official_ones(data, gold_file, predictions, f1, auc):
    gold = read_gold(data / gold_file)
    score = main_score(gold, read_predictions(data / predictions, gold))
    assert (score.f1, score.auc) == pytest.approx((f1, auc), abs=0.0005)
