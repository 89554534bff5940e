"""Trains the `auto` router: `python -m hybrid_openie.training.extractors.router --data DIR`.

Gold data has too few short sentences, so the label comes from raw text: how far TextRunner's extractions fall
short of DepOE's, which are the better on every gold set.
"""

import random
from pathlib import Path
from typing import get_args

import typer

from ...evaluation.carb import match, pair_up
from ...evaluation.predictions import as_fact
from ...extractors.depoe import DepOE
from ...extractors.shallow.textrunner import TextRunner
from ...extractors.spelling import spell
from ...routers import Extraction, Shape
from ...routers.batch import Job, Runner
from ...routers.learned import model_name, needs_a_parse, shallow_features, word_features
from ...syntax.networks import shipped_models
from ..syntax.tokens import training_sentences
from .logistic import fit_logistic


def loss(shallow: list[Extraction], deep: list[Extraction]) -> float:
    """One less the F1 of the shallow extractions against the deep. A fact counts as far as its words overlap."""
    if not (shallow and deep):
        return float(bool(shallow or deep))
    ours, theirs = list(map(as_fact, shallow)), list(map(as_fact, deep))
    # Squaring keeps a fact that is half there from counting as half right.
    overlaps = [[min(match(wanted, given)) ** 2 for given in ours] for wanted in theirs]
    shared = sum(overlaps[row][column] for row, column in pair_up(overlaps))
    return 1 - 2 * shared / (len(ours) + len(theirs))


def main(data: Path = typer.Option(...), sentences: int = 150_000) -> None:
    models, texts = shipped_models(), random.Random(0).sample(training_sentences(data), sentences)
    plain = [sentence for sentence in map(models.tokenize, texts) if sentence.words and not needs_a_parse(sentence)]
    for shape in get_args(Shape):
        runner, jobs = Runner(models), [Job(sentence, [], []) for sentence in plain]
        runner.run(TextRunner(shape), jobs)
        shallow, features = [spell(job.sentence, job.drafts) for job in jobs], list(map(shallow_features, jobs))
        runner.run(DepOE(shape), jobs)
        losses = list(map(loss, shallow, (spell(job.sentence, job.drafts) for job in jobs)))
        fit_logistic(list(zip(map(word_features, plain), losses)), penalty=2).save(model_name("words", shape))
        fit_logistic(list(zip(features, losses)), penalty=2).save(model_name("shallow", shape))


if __name__ == "__main__":
    typer.run(main)
