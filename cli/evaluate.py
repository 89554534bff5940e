"""`hybrid-openie evaluate`."""

from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from ..routers import DEFAULT_METHOD, Pipeline
from ..routers.options import Options
from .options import (
    GoldShape,
    LargeModelOption,
    MethodOption,
    MinConfidenceOption,
    OverwriteOption,
    SpacyModelOption,
    ThresholdOption,
)
from .terminal import print_table, printable

if TYPE_CHECKING:
    from ..evaluation.calibration import Bin
    from ..evaluation.files import Gold
    from ..evaluation.scoring import Predictions
    from ..evaluation.verdicts import Reading

_GOLD = "A file in CaRB's or BenchIE's format; or verdicts, in .jsonl files or folders of them."


def evaluate(
    gold_files: Annotated[list[Path], typer.Argument(metavar="GOLD...", help=_GOLD)],
    predictions: Annotated[Path | None, typer.Option(help="Score another tool's output instead of a method.")] = None,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    shape: GoldShape = None,
    min_confidence: MinConfidenceOption = None,
    spacy_model: SpacyModelOption = None,
    large_model: LargeModelOption = None,
    errors: Annotated[bool, typer.Option("--errors", help="List each text's misses and false extractions.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Plot precision against recall to this image.")] = None,
    reliability: Annotated[Path | None, typer.Option(help="Plot confidence against rightness to this image.")] = None,
    unjudged: Annotated[Path | None, typer.Option(help="Write the triples with no verdict here, to fill in.")] = None,
    labels: Annotated[Path | None, typer.Option(help="Write all the verdicts here, without any text.")] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Score a method by a reader's verdicts; or it or a file of predictions by CaRB and CaRB(1-1), or by BenchIE."""
    from ..evaluation import files, scoring

    if all(path.is_dir() or path.suffix.lower() == ".jsonl" for path in gold_files):
        _refuse("does not go with verdicts", predictions=predictions, plot=plot, shape=shape == "clauses")
        gold, shape = None, "triples"
    elif len(gold_files) == 1:
        _refuse("needs verdicts, in .jsonl files", unjudged=unjudged, labels=labels)
        gold = files.read_gold(gold_files[0])
        shape = shape or scoring.usual_shape(gold)
    else:
        raise ValueError("give one file in CaRB's or BenchIE's format, or only verdicts, in .jsonl files or folders")
    options = Options(method, threshold, shape, min_confidence, spacy_model=spacy_model, large_model=large_model)
    name = predictions.name if predictions else method
    if gold is None:
        bins = _by_verdicts(_readings(gold_files, options, unjudged, labels, overwrite), errors)
    else:
        if isinstance(gold, files.BenchieGold):
            _refuse("needs verdicts, or gold in CaRB's format", reliability=reliability)
        bins = _by_gold(gold, _predicted(gold, gold_files[0], predictions, options), name, errors, plot)
    _show_calibration(bins, name, reliability)


def _refuse(cause: str, **given: object) -> None:
    for option, value in given.items():
        if value:
            raise ValueError(f"--{option} {cause}")


def _figure(value: float | None, style: str = ".3f") -> str:
    return "-" if value is None else format(value, style)


def _show_faults(text: str, faults: Iterable[tuple[str, str]]) -> None:
    print(*map(printable, [text, *(f"  {fault:8}{fact}" for fault, fact in faults)]), "", sep="\n")


def _show_calibration(bins: "list[Bin]", name: str, image: Path | None) -> None:
    from ..evaluation.calibration import calibration_error

    if bins:
        print(f"Expected calibration error: {calibration_error(bins):.3f}")
    if image:
        from ..evaluation import plots

        plots.reliability({name: bins}, image)


def _predicted(gold: "Gold", gold_file: Path, predictions: Path | None, options: Options) -> "Predictions":
    from ..evaluation.files import read_predictions
    from ..evaluation.predictions import as_predictions
    from ..evaluation.scoring import aligned

    if not predictions:
        return as_predictions(Pipeline.from_options(options).extract_sentences(gold.facts))
    found = read_predictions(predictions, gold)
    if found and not any(aligned(gold, found).values()):
        raise ValueError(f"no sentence of {predictions} is in {gold_file}")
    return found


def _by_gold(gold: "Gold", found: "Predictions", name: str, errors: bool, plot: Path | None) -> "list[Bin]":
    from ..evaluation import calibration, scoring
    from ..evaluation.files import CarbGold

    for sentence, missed, false in scoring.errors(gold, found) if errors else ():
        _show_faults(sentence, [*(("missed", fact) for fact in missed), *(("false", fact) for fact in false)])
    scores = scoring.scores(gold, found)
    rows = ([title, *map(_figure, (s.precision, s.recall, s.f1, s.auc))] for title, s in scores.items())
    print_table(["Score", "Precision", "Recall", "F1", "AUC"], rows)
    if plot:
        from ..evaluation import plots

        plots.precision_recall({f"{name}, {title}": score for title, score in scores.items()}, plot)
    return calibration.reliability(gold.facts, scoring.aligned(gold, found)) if isinstance(gold, CarbGold) else []


def _readings(
    paths: list[Path], options: Options, unjudged: Path | None, labels: Path | None, overwrite: bool
) -> "list[Reading]":
    from ..evaluation import verdicts

    for output in filter(None, (unjudged, labels)):
        if output.exists() and not overwrite:
            raise ValueError(f"{output} exists, and may hold verdicts; name a new file, or give --overwrite")
    passages = verdicts.read_passages(paths)
    if not passages:
        raise ValueError(f"no passage, which is a line with a `text`, is in {', '.join(map(str, paths))}")
    readings = verdicts.readings(Pipeline.from_options(options), passages)
    forms = (line for reading in readings for line in reading.form())
    for output, lines in ((unjudged, forms), (labels, verdicts.label_lines(passages))):
        if output:
            output.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", errors="backslashreplace")
    return readings


def _by_verdicts(readings: "list[Reading]", errors: bool) -> "list[Bin]":
    from ..evaluation.calibration import binned, roc_auc
    from ..evaluation.verdicts import VERDICTS, tally_by_genre

    for reading in readings if errors else ():
        if faults := reading.faults():
            _show_faults(" ".join(reading.passage.text.split()), ((fault, " | ".join(t)) for fault, t in faults))
    rows = (
        [
            genre,
            str(tally.verdicts.total()),
            *(_figure(tally.share(verdict), ".1%") for verdict in VERDICTS),
            str(tally.unjudged),
            *(f"{fmean(found):.1%}" if found else "-" for found in (tally.kept, tally.recovered)),
        ]
        for genre, tally in tally_by_genre((reading.passage, reading.triples) for reading in readings).items()
    )
    print_table(["Genre", "Judged", "Right", "False", "Junk", "No verdict", "Still found", "Now found"], rows)
    outcomes = [outcome for reading in readings for outcome in reading.outcomes()]
    print(f"AUC of the confidence: {_figure(roc_auc(outcomes))}")
    return binned(outcomes)
