"""What a reader makes of the asserted triples: on the held-out sample, and cross-validated on all other verdicts."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import typer
from hybrid_openie import Pipeline
from hybrid_openie.evaluation import plots
from hybrid_openie.evaluation.calibration import binned, calibration_error, roc_auc
from hybrid_openie.evaluation.verdicts import (
    VERDICTS,
    Passage,
    Reading,
    Tally,
    asserted_triples,
    read_passages,
    readings,
    tally_by_genre,
)
from hybrid_openie.routers import Method
from hybrid_openie.routers.options import LEAST_ASSERTED_CONFIDENCE
from hybrid_openie.training.extractors.confidence import FOLDS, Development, fold_of, pipeline_without
from hybrid_openie.training.extractors.verdicts import sampled_passages

IMAGES = Path(__file__).parent.parent / "docs/images"
METHODS: list[Method] = ["auto", "depoe", "reverb", "textrunner", "hnn4ort"]


def shares(tally: Tally) -> list[str]:
    return [
        *(f"{tally.share(verdict) or 0:.1%}" for verdict in VERDICTS),
        f"{tally.verdicts.total()}",
        f"{tally.unjudged}",
    ]


def cross_validated(development: Development, method: Method) -> list[Reading]:
    """Each document goes to confidences that were fitted without it."""
    return [
        reading
        for fold in range(FOLDS)
        for reading in readings(
            pipeline_without(development, method, "triples", fold),
            [passage for passage in development.passages if fold_of(passage.id) == fold],
        )
    ]


def by_default(reading: Reading) -> list[tuple[str, ...]]:
    return [t for t, confidence in zip(reading.triples, reading.confidences) if confidence >= LEAST_ASSERTED_CONFIDENCE]


def beyond_training(data: Path, passages: list[Passage]) -> Iterator[tuple[Passage, list[tuple[str, ...]]]]:
    """The asserted triples of the sentences whose right parses the parsers were not taught."""
    with gzip.open(data / "parsed/train-genres.jsonl.gz", "rt", encoding="utf-8") as lines:
        taught = {"".join(json.loads(line)["words"]) for line in lines}
    pipeline = Pipeline()
    for passage in passages:
        for sentence in pipeline.extract(passage.text):
            if "".join(sentence.text.split()) not in taught:
                yield passage, asserted_triples([sentence])


def main(data: Path = typer.Option(...)) -> None:
    print("| Held out | Right | False | Junk | Judged | Not judged |")
    passages = list(sampled_passages(data, held_out=True))
    held_out = readings(Pipeline(), passages)
    for genre, tally in tally_by_genre((reading.passage, reading.triples) for reading in held_out).items():
        print(f"| {genre}", *shares(tally), sep=" | ", end=" |\n")
    print(
        "| new to the parsers", *shares(tally_by_genre(beyond_training(data, passages))["all"]), sep=" | ", end=" |\n"
    )

    development, bins = Development.read(data), {}
    listed = {passage.text for passage in read_passages([data / "verdicts"])}
    print(
        "\n| Method | Right | False | Junk | Judged | Not judged | Still found | Now found | AUC | Calibration error |"
    )
    for method in METHODS:
        found = cross_validated(development, method)
        judged = tally_by_genre((reading.passage, by_default(reading)) for reading in found)["all"]
        known = tally_by_genre((r.passage, by_default(r)) for r in found if r.passage.text in listed)["all"]
        outcomes = [outcome for reading in found for outcome in reading.outcomes()]
        bins[method] = binned(outcomes)
        figures = fmean(known.kept), fmean(known.recovered), roc_auc(outcomes) or 0, calibration_error(bins[method])
        print(f"| `{method}`", *shares(judged), *(f"{figure:.3f}" for figure in figures), sep=" | ", end=" |\n")
    plots.reliability(bins, IMAGES / "reliability.png")


if __name__ == "__main__":
    typer.run(main)
