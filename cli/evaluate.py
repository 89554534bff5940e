"""`hybrid-openie evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from ..routers import DEFAULT_METHOD, Pipeline
from .options import GoldShape, MethodOption, MinConfidenceOption, SpacyModelOption, ThresholdOption
from .terminal import print_table, printable


def evaluate(
    gold_file: Annotated[Path, typer.Argument(metavar="GOLD", help="In CaRB's or BenchIE's format.")],
    predictions: Annotated[Path | None, typer.Option(help="Score another tool's output instead of a method.")] = None,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    shape: GoldShape = None,
    min_confidence: MinConfidenceOption = None,
    spacy_model: SpacyModelOption = None,
    errors: Annotated[
        bool, typer.Option("--errors", help="List each sentence's misses and false extractions.")
    ] = False,
    plot: Annotated[Path | None, typer.Option(help="Plot precision against recall to this image.")] = None,
    reliability: Annotated[Path | None, typer.Option(help="Plot confidence against rightness to this image.")] = None,
) -> None:
    """Score a method, or a file of predictions, by CaRB and CaRB(1-1) or by BenchIE."""
    from ..evaluation import calibration, scoring
    from ..evaluation.files import CarbGold, read_gold, read_predictions
    from ..evaluation.predictions import as_predictions

    gold = read_gold(gold_file)
    if predictions:
        name, found = predictions.name, read_predictions(predictions, gold)
        if found and not any(scoring.aligned(gold, found).values()):
            raise ValueError(f"no sentence of {predictions} is in {gold_file}")
    else:
        pipeline = Pipeline(
            method, threshold, shape or scoring.usual_shape(gold), min_confidence, spacy_model=spacy_model
        )
        name, found = method, as_predictions(pipeline.extract_sentences(gold.facts))
    if reliability and not isinstance(gold, CarbGold):
        raise ValueError("--reliability needs gold in CaRB's format")
    for sentence, missed, false in scoring.errors(gold, found) if errors else ():
        lines = [sentence, *(f"  missed  {fact}" for fact in missed), *(f"  false   {fact}" for fact in false)]
        print(*map(printable, lines), "", sep="\n")
    scores = scoring.scores(gold, found)
    rows = (
        [title, *("-" if x is None else f"{x:.3f}" for x in (s.precision, s.recall, s.f1, s.auc))]
        for title, s in scores.items()
    )
    print_table(["Score", "Precision", "Recall", "F1", "AUC"], rows)
    bins = calibration.reliability(gold.facts, scoring.aligned(gold, found)) if isinstance(gold, CarbGold) else []
    if bins:
        print(f"Expected calibration error: {calibration.calibration_error(bins):.3f}")
    if plot or reliability:
        from ..evaluation import plots

        if plot:
            plots.precision_recall({f"{name}, {title}": score for title, score in scores.items()}, plot)
        if reliability:
            plots.reliability({name: bins}, reliability)
