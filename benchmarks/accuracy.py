"""Every method's scores on the development sets, cross-validated, and the plot in the docs."""

from pathlib import Path

import typer
from hybrid_openie.evaluation import benchie, carb, plots
from hybrid_openie.evaluation.calibration import calibration_error, reliability
from hybrid_openie.evaluation.carb import Proposition
from hybrid_openie.evaluation.cases import read_cases
from hybrid_openie.evaluation.files import read_predictions
from hybrid_openie.evaluation.predictions import as_predictions
from hybrid_openie.routers import DEFAULT_METHOD, METHODS, Method, Pipeline, Shape
from hybrid_openie.training.extractors.confidence import FOLDS, Development, fold_of, pipeline_without

IMAGES = Path(__file__).parent.parent / "docs/images"


def cross_validated(development: Development, method: Method, shape: Shape) -> dict[str, list[Proposition]]:
    """Each sentence goes to extractors whose ranker and confidences were fitted without its fold."""
    predictions = {}
    for fold in range(FOLDS):
        pipeline = pipeline_without(development, method, shape, fold)
        sentences = {*development.carb.facts, *development.benchie.facts}
        predictions |= as_predictions(pipeline.extract_sentences(s for s in sentences if fold_of(s) == fold))
    return predictions


def failed_cases(path: Path, method: Method) -> list[str]:
    pipeline = Pipeline(method)
    return [case.kind for case in read_cases(path) if case.faults(pipeline)]


def main(
    data: Path = typer.Option(...),
    cases: list[Path] = typer.Option(
        [], help="JSON Lines of `kind`, `text`, `want` and `forbid`, to list failures of."
    ),
) -> None:
    development, curves = Development.read(data), {}
    gold = development.carb.facts
    print("| Method | CaRB F1 | CaRB AUC | CaRB(1-1) F1 | BenchIE F1 | Calibration error, clauses | Cases failed |")
    for method in METHODS:
        clauses, triples = (cross_validated(development, method, shape) for shape in ("clauses", "triples"))
        score = carb.score(gold, clauses)
        figures = (
            score.f1,
            score.auc,
            carb.score(gold, triples, True).f1,
            benchie.score(development.benchie.facts, triples).f1,
            calibration_error(reliability(gold, clauses)),
        )
        print(
            f"| `{method}`",
            *(f"{figure:.3f}" for figure in figures),
            f"{[kind for path in cases for kind in failed_cases(path, method)] if cases else '-'} |",
            sep=" | ",
        )
        if method in (DEFAULT_METHOD, "reverb", "textrunner", "hnn4ort"):
            curves[method] = score
    curves["the original ReVerb"] = carb.score(gold, read_predictions(data / "carb-dev/reverb.tsv", development.carb))
    plots.precision_recall(curves, IMAGES / "precision-recall.png")


if __name__ == "__main__":
    typer.run(main)
