"""Fits DepOE's ranker and every confidence: `python -m hybrid_openie.training.extractors.confidence --data DIR`.

The ranker learns from both development sets and the confidences from CaRB's. BenchIE's sentences are among
CaRB's, so one division into folds serves to cross-validate both.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import get_args

import typer

from ...evaluation import benchie
from ...evaluation.calibration import is_right
from ...evaluation.carb import Fact, match, pair_up, sentence_key
from ...evaluation.files import BenchieGold, CarbGold, read_gold
from ...evaluation.predictions import as_fact
from ...extractors.confidence import Logistic
from ...extractors.depoe import DepOE
from ...extractors.drafts import Draft, Features
from ...extractors.extraction import Shape
from ...extractors.extractor import Extractor
from ...extractors.hnn4ort.extractor import Hnn4ort
from ...extractors.shallow.reverb import ReVerb
from ...extractors.shallow.textrunner import TextRunner
from ...extractors.spelling import spell
from ...syntax.networks import shipped_models
from ...syntax.sentence import Sentence
from .logistic import fit_logistic, rescaled

FOLDS = 5


def fold_of(sentence: str) -> int:
    return zlib.crc32(sentence_key(sentence).encode()) % FOLDS


@dataclass(frozen=True, eq=False)
class Development:
    carb: CarbGold
    benchie: BenchieGold

    @classmethod
    def read(cls, data: Path) -> "Development":
        carb, facts = read_gold(data / "carb-dev/gold.tsv"), read_gold(data / "benchie-dev/gold.txt")
        assert isinstance(carb, CarbGold) and isinstance(facts, BenchieGold)
        return cls(carb, facts)


def _analysed(texts: Iterable[str], held_out: int | None, needs_parse: bool) -> list[Sentence]:
    models = shipped_models()
    sentences = [models.tokenize(text) for text in texts if fold_of(text) != held_out]
    (models.parse if needs_parse else models.tag)(sentences)
    return sentences


def _spelled(sentence: Sentence, drafts: Iterable[Draft]) -> dict[Fact, Features]:
    return {as_fact(e): draft.features for draft in drafts for e in spell(sentence, [draft])}


@cache
def fit_ranker(development: Development, held_out: int | None) -> Logistic:
    examples, rules = [], DepOE(confidence=Logistic(), ranker=Logistic())
    for sentence in _analysed(development.benchie.facts, held_out, needs_parse=True):
        clusters, proposed = (development.benchie.facts[sentence.text], _spelled(sentence, rules.proposals(sentence)))
        examples += [(features, benchie.find(clusters, fact) is not None) for fact, features in proposed.items()]
    examples *= 4
    # CaRB has four times the sentences, but only overlap to grade by. Squaring keeps half a match from counting.
    for sentence in _analysed(development.carb.facts, held_out, needs_parse=True):
        gold, proposed = development.carb.facts[sentence.text], _spelled(sentence, rules.proposals(sentence))
        examples += [
            (features, max(fmean(match(wanted, fact)) for wanted in gold) ** 2) for fact, features in proposed.items()
        ]
    return fit_logistic(examples, penalty=30)


def _fit_confidence(found: Iterable[tuple[list[Fact], dict[Fact, Features]]]) -> Logistic:
    """Word overlap with the gold says more than right or wrong, so it sets the order, and rightness the scale."""
    graded, judged = [], []
    for gold, drafted in found:
        precisions = [[match(wanted, fact)[0] for fact in drafted] for wanted in gold]
        paired = {column: precisions[row][column] for row, column in pair_up(precisions)}
        for column, (fact, features) in enumerate(drafted.items()):
            judged.append((features, is_right(gold, fact)))
            graded.append((features, (judged[-1][1] + 3 * paired.get(column, 0)) / 4))
    return rescaled(fit_logistic(graded, penalty=15), judged)


@cache
def fitted(development: Development, kind: type[Extractor], shape: Shape, held_out: int | None) -> Extractor:
    """An extractor whose ranker and confidence have seen nothing of one fold."""
    ranker = {"ranker": fit_ranker(development, held_out)} if kind is DepOE else {}
    extractor, gold = kind(shape, confidence=Logistic(), **ranker), development.carb.facts  # pyright: ignore
    sentences = _analysed(gold, held_out, kind.needs_parse)
    extractor.confidence = _fit_confidence((gold[s.text], _spelled(s, extractor.draft(s))) for s in sentences)
    return extractor


def main(data: Path = typer.Option(...)) -> None:
    development = Development.read(data)
    fit_ranker(development, None).save("depoe-ranker")
    for kind in (ReVerb, TextRunner, DepOE, Hnn4ort):
        for shape in get_args(Shape):
            fitted(development, kind, shape, None).confidence.save(f"{kind.name}-{shape}")


if __name__ == "__main__":
    typer.run(main)
