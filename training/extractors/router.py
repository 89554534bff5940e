"""Trains the `auto` router: `python -m hybrid_openie.training.extractors.router --data DIR`.

Gold data has too few short sentences, so the label comes from raw text: how far TextRunner's extractions fall
short of DepOE's, which are the better on every gold set.
"""

import random
from pathlib import Path
from typing import get_args

import typer

from ...evaluation.carb import harmonic_mean
from ...extractors.depoe import DepOE
from ...extractors.textrunner import TextRunner
from ...routers import Extraction, Shape
from ...routers.batch import Job, Runner
from ...routers.learned import model_name, needs_a_parse, shallow_features, word_features
from ...syntax.networks import shipped_models
from ..syntax.tokens import training_sentences
from .logistic import fit_logistic


def loss(shallow: list[Extraction], deep: list[Extraction]) -> float:
    """One less the F1 of the shallow extractions against the deep, word for word."""
    ours, theirs = (
        {(" ".join([e.subject, e.relation, e.object, *e.arguments]).strip(), e.asserted) for e in found}
        for found in (shallow, deep)
    )
    shared = len(ours & theirs)
    return (
        0.0 if ours == theirs else 1 - harmonic_mean(shared / max(len(ours), 1), shared / max(len(theirs), 1))
    )


def main(data: Path = typer.Option(...), sentences: int = 150_000) -> None:
    models, texts = shipped_models(), random.Random(0).sample(training_sentences(data), sentences)
    plain = [
        sentence for sentence in map(models.tokenize, texts) if sentence.words and not needs_a_parse(sentence)
    ]
    for shape in get_args(Shape):
        runner, jobs = Runner(models), [Job(sentence, [], []) for sentence in plain]
        runner.run(TextRunner(shape), jobs)
        shallow, features = [job.extractions for job in jobs], list(map(shallow_features, jobs))
        runner.run(DepOE(shape), jobs)
        losses = list(map(loss, shallow, (job.extractions for job in jobs)))
        fit_logistic(list(zip(map(word_features, plain), losses)), penalty=2).save(model_name("words", shape))
        fit_logistic(list(zip(features, losses)), penalty=2).save(model_name("shallow", shape))


if __name__ == "__main__":
    typer.run(main)
