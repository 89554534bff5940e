"""Fits DepOE's ranker and every confidence: `python -m hybrid_openie.training.extractors.confidence --data DIR`.

The confidence of `triples` learns from readers' verdicts, that of `clauses` from CaRB's development set, and the ranker
from CaRB's and BenchIE's. BenchIE's sentences are among CaRB's, so one division into folds serves for both.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import typer

from ...evaluation import benchie
from ...evaluation.calibration import is_right
from ...evaluation.carb import Proposition, match, pair_up, sentence_key
from ...evaluation.files import BenchieGold, CarbGold, read_gold
from ...evaluation.predictions import as_fact
from ...evaluation.verdicts import Passage, digest
from ...extractors.confidence import Logistic
from ...extractors.depoe import DepOE
from ...extractors.drafts import Draft, Features
from ...extractors.extraction import SHAPES, Shape
from ...extractors.extractor import Extractor
from ...extractors.hnn4ort.extractor import Hnn4ort
from ...extractors.shallow.reverb import ReVerb
from ...extractors.shallow.textrunner import TextRunner
from ...extractors.spelling import spell
from ...routers import Method, Pipeline
from ...syntax.networks import shipped_models
from ...syntax.sentence import Sentence
from ...syntax.splitter import split_sentences
from .logistic import Example, fit_logistic, rescaled
from .verdicts import judged_passages

FOLDS = 5
_LEAST_JUDGED = 0.85
EXTRACTORS: list[type[Extractor]] = [ReVerb, TextRunner, DepOE, Hnn4ort]


def fold_of(name: str) -> int:
    """Of a benchmark's sentence, or of a judged document's id."""
    return zlib.crc32(sentence_key(name).encode()) % FOLDS


@dataclass(frozen=True, eq=False)
class Development:
    carb: CarbGold
    benchie: BenchieGold
    passages: list[Passage]

    @classmethod
    def read(cls, data: Path) -> "Development":
        carb, facts = read_gold(data / "carb-dev/gold.tsv"), read_gold(data / "benchie-dev/gold.txt")
        assert isinstance(carb, CarbGold) and isinstance(facts, BenchieGold)
        return cls(carb, facts, judged_passages(data))


Analyse = Callable[[Sequence[Sentence]], None]


def _analysers(kind: type[Extractor]) -> list[Analyse]:
    """What may come before an extractor, the best first."""
    models = shipped_models()
    return [models.parse, models.parse_quickly] if kind is DepOE else [models.parse if kind.needs_parse else models.tag]


@cache
def _analysed(texts: tuple[str, ...], analyse: Analyse) -> list[Sentence]:
    sentences = list(map(shipped_models().tokenize, texts))
    analyse(sentences)
    return [sentence for sentence in sentences if sentence.words]


def _gold_sentences(texts: Iterable[str], held_out: int | None, *analysers: Analyse) -> list[Sentence]:
    return [s for analyse in analysers for s in _analysed(tuple(texts), analyse) if fold_of(s.text) != held_out]


def _spelled(sentence: Sentence, drafts: Iterable[Draft]) -> dict[Proposition, Features]:
    return {as_fact(e): draft.features for draft in drafts for e in spell(sentence, [draft])}


def _judged(passages: Iterable[Passage], held_out: int | None, extractor: Extractor) -> Iterator[Example]:
    """The asserted drafts that have a verdict. A triple that two parsers give counts with each in turn."""
    analysers = _analysers(type(extractor))
    for number, passage in enumerate(passage for passage in passages if fold_of(passage.id) != held_out):
        texts = tuple(passage.text[start:end] for start, end in split_sentences(passage.text))
        drafted = {
            digest(e.subject, e.relation, e.object): draft.features
            for analyse in (analysers if number % 2 else analysers[::-1])
            for sentence in _analysed(texts, analyse)
            for draft in extractor.draft(sentence)
            for e in spell(sentence, [draft])
            if e.asserted
        }
        examples = [(drafted[key], verdict == "right") for key, verdict in passage.verdicts.items() if key in drafted]
        # Where another method was judged, only the triples that the two share have verdicts, and those are the best.
        if len(examples) >= (0 if isinstance(extractor, DepOE) else _LEAST_JUDGED * len(drafted)):
            yield from examples


@cache
def fit_ranker(development: Development, held_out: int | None) -> Logistic:
    examples: list[Example] = []
    rules = DepOE(confidence=Logistic(), ranker=Logistic())
    for sentence in _gold_sentences(development.benchie.facts, held_out, *_analysers(DepOE)):
        clusters, proposed = development.benchie.facts[sentence.text], _spelled(sentence, rules.proposals(sentence))
        examples += [(features, benchie.find(clusters, fact) is not None) for fact, features in proposed.items()]
    examples *= 4
    # CaRB has four times the sentences, but only overlap to grade by. Squaring keeps half a match from counting.
    for sentence in _gold_sentences(development.carb.facts, held_out, *_analysers(DepOE)):
        gold, proposed = development.carb.facts[sentence.text], _spelled(sentence, rules.proposals(sentence))
        examples += [
            (features, max(fmean(match(wanted, fact)) for wanted in gold) ** 2) for fact, features in proposed.items()
        ]
    return fit_logistic(examples, penalty=60)


def _fit_to_gold(found: Iterable[tuple[list[Proposition], dict[Proposition, Features]]]) -> Logistic:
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
    if shape == "triples":
        examples = _judged(development.passages, held_out, extractor)
        extractor.confidence = fit_logistic(list(examples), penalty=16)
    else:
        sentences = _gold_sentences(gold, held_out, _analysers(kind)[0])
        extractor.confidence = _fit_to_gold((gold[s.text], _spelled(s, extractor.draft(s))) for s in sentences)
    for group in kind.features[shape]:  # a rare kind of triple may have had no example
        extractor.confidence.tables.setdefault(group, [{} for _ in group._fields])
    return extractor


def pipeline_without(development: Development, method: Method, shape: Shape, fold: int) -> Pipeline:
    """A pipeline that gives everything, and whose extractors have seen nothing of one fold."""
    pipeline = Pipeline(method, shape=shape, min_confidence=0, resolve=False)
    for role, part in vars(pipeline.router).items():
        if isinstance(part, Extractor):
            setattr(pipeline.router, role, fitted(development, type(part), shape, fold))
    return pipeline


def main(data: Path = typer.Option(...), only: str = typer.Option("", help="One extractor's name.")) -> None:
    development = Development.read(data)
    fit_ranker(development, None).save("depoe-ranker")
    for kind in EXTRACTORS:
        for shape in SHAPES if only in ("", kind.name) else ():
            fitted(development, kind, shape, None).confidence.save(f"{kind.name}-{shape}")


if __name__ == "__main__":
    typer.run(main)
