"""Scores predictions against either kind of gold, and lists where they differ."""

from collections.abc import Iterator, Mapping

from ..routers import Shape
from . import benchie, carb
from .calibration import agrees, is_right
from .carb import Fact, Score, by_key, sentence_key
from .files import BenchieGold, Gold

Predictions = Mapping[str, list[Fact]]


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


def errors(gold: Gold, predictions: Predictions) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each sentence that has any, with its missed facts and its false extractions."""
    for sentence, given in aligned(gold, predictions).items():
        if isinstance(gold, BenchieGold):
            found = [benchie.find(gold.facts[sentence], prediction) for prediction in given]
            missed = [str(cluster) for index, cluster in enumerate(gold.facts[sentence]) if index not in found]
            false = [str(prediction) for prediction, index in zip(given, found) if index is None]
        else:
            missed = [str(fact) for fact in gold.facts[sentence] if not any(agrees(fact, p) for p in given)]
            false = [str(prediction) for prediction in given if not is_right(gold.facts[sentence], prediction)]
        if missed or false:
            yield sentence, missed, false
