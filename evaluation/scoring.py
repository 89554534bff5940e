"""Scores predictions against either kind of gold, and lists where they differ."""

from collections.abc import Iterator, Mapping

from ..routers import Shape
from . import benchie, carb
from .calibration import agrees, is_right
from .carb import Proposition, Score, by_key, sentence_key
from .files import BenchieGold, Gold

Predictions = Mapping[str, list[Proposition]]


def usual_shape(gold: Gold) -> Shape:
    """BenchIE's facts are minimal triples, and CaRB's are n-ary tuples."""
    return "triples" if isinstance(gold, BenchieGold) else "clauses"


def main_score(gold: Gold, predictions: Predictions) -> Score:
    return (
        benchie.score(gold.facts, predictions) if isinstance(gold, BenchieGold) else carb.score(gold.facts, predictions)
    )


def scores(gold: Gold, predictions: Predictions) -> dict[str, Score]:
    if isinstance(gold, BenchieGold):
        return {"BenchIE": main_score(gold, predictions)}
    return {"CaRB": main_score(gold, predictions), "CaRB(1-1)": carb.score(gold.facts, predictions, one_to_one=True)}


def aligned(gold: Gold, predictions: Predictions) -> Predictions:
    """The predictions for each gold sentence, however each side spells it."""
    keyed = by_key(predictions)
    return {sentence: predictions.get(sentence) or keyed.get(sentence_key(sentence), []) for sentence in gold.facts}


def _benchie_errors(
    sentence: str, gold: list[benchie.Cluster], given: list[Proposition]
) -> tuple[list[str], list[str]]:
    scored = benchie.explicit(sentence, given)
    found = [benchie.find(gold, prediction) for prediction in scored]
    missed = [str(cluster) for index, cluster in enumerate(gold) if index not in found]
    return missed, [str(prediction) for prediction, index in zip(scored, found) if index is None]


def _carb_errors(gold: list[Proposition], given: list[Proposition]) -> tuple[list[str], list[str]]:
    missed = [str(fact) for fact in gold if not any(agrees(fact, prediction) for prediction in given)]
    return missed, [str(prediction) for prediction in given if not is_right(gold, prediction)]


def errors(gold: Gold, predictions: Predictions) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each sentence that has any, with its missed facts and its false extractions."""
    for sentence, given in aligned(gold, predictions).items():
        if isinstance(gold, BenchieGold):
            missed, false = _benchie_errors(sentence, gold.facts[sentence], given)
        else:
            missed, false = _carb_errors(gold.facts[sentence], given)
        if missed or false:
            yield sentence, missed, false
