"""Each method's speed on one core, as a ratio to spaCy's tagger and parser in the same run: `make bench`.

Every timing is made in a new process, after a warm-up on other text, so that each sentence is seen once.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import typer
from hybrid_openie.evaluation.load import SAMPLE
from hybrid_openie.routers import METHODS, Pipeline
from texts import held_out

_SENTENCES = 1900


def sentences_a_second(method: str, baseline: str, genres: dict[str, list[str]]) -> dict[str, float]:
    run: Callable[[list[str]], object]
    if method == "baseline":
        import spacy

        nlp = spacy.load(baseline, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])

        def run(sentences: list[str]) -> object:
            return list(nlp.pipe(sentences, batch_size=64))
    else:
        run = Pipeline(method).extract_sentences
    run(SAMPLE.read_text().splitlines())
    speeds = {}
    for genre, sentences in genres.items():
        began = time.perf_counter()
        run(sentences)
        speeds[genre] = len(sentences) / (time.perf_counter() - began)
    return speeds


def main(
    data: Path | None = typer.Option(None, help="The data folder, whose held-out text is used."),
    sentences: Path | None = typer.Option(None, help="Or a file of your own, a sentence to a line."),
    baseline: str = "en_core_web_sm",
    method: list[str] = typer.Option(list(METHODS)),
    repeats: int = 3,
) -> None:
    if sentences:
        genres = {sentences.stem: list(dict.fromkeys(filter(str.strip, sentences.read_text().splitlines())))}
    elif data:
        genres = {genre: texts[:_SENTENCES] for genre, texts in held_out(data).items()}
    else:
        raise typer.BadParameter("give --data or --sentences")
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in ["baseline", *method]}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in list(runs) * repeats:
            runs[name].append(pool.submit(sentences_a_second, name, baseline, genres).result())
    speeds = {name: {genre: median(run[genre] for run in done) for genre in genres} for name, done in runs.items()}
    print(f"{'sentences a second':20}", *(f"{genre:>18}" for genre in genres))
    for name, row in speeds.items():
        print(
            f"{name:20}", *(f"{speed:10,.0f} {speed / speeds['baseline'][genre]:6.1f}x" for genre, speed in row.items())
        )


if __name__ == "__main__":
    typer.run(main)
