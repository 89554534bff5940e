"""Each method's speed on one core, as a ratio to spaCy's tagger and parser in the same run: `make bench`.

Each method has a new process, warmed up on other text, so that it sees each sentence once. They take turns, a text at
a time, and processor time is what counts, so that other work on the machine does not tilt the ratios.
"""

import os
import platform
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import typer
from hybrid_openie.evaluation.load import SAMPLE
from hybrid_openie.routers import METHODS, Pipeline
from texts import held_out, held_out_genres

_OF_A_KIND, _OF_A_GENRE = 800, 400
_CPU_INFO = Path("/proc/cpuinfo")
_BASELINE = "baseline"
_NAMES = [METHODS[0], "auto:0", *METHODS[1:]]


def processor() -> str:
    """Its name, and whether it has byte multiply-adds in hardware, which make the networks much quicker."""
    lines = _CPU_INFO.read_text().splitlines() if _CPU_INFO.exists() else []
    about = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    if "model name" not in about or "flags" not in about:
        return platform.processor() or platform.machine()
    features = (f"{'with' if name.lower() in about['flags'] else 'no'} {name}" for name in ("AVX2", "VNNI"))
    return ", ".join([about["model name"], f"family {about['cpu family']}", *features])


@cache
def warmed_up(name: str, baseline: str) -> Callable[[list[str]], object]:
    run: Callable[[list[str]], object]
    if name == _BASELINE:
        import spacy

        nlp = spacy.load(baseline, exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])

        def run(sentences: list[str]) -> object:
            return list(nlp.pipe(sentences, batch_size=64))
    else:
        method, _, threshold = name.partition(":")
        run = Pipeline(method, float(threshold) if threshold else None, resolve=False).extract_sentences
    run(SAMPLE.read_text().splitlines())
    return run


def seconds(name: str, baseline: str, sentences: list[str]) -> float:
    run = warmed_up(name, baseline)
    began = time.process_time()
    run(sentences)
    return time.process_time() - began


def one_round(names: list[str], baseline: str, texts: dict[str, list[str]]) -> dict[tuple[str, str], float]:
    """The seconds that each method takes on each text."""
    pools = {name: ProcessPoolExecutor(1, get_context("spawn")) for name in names}
    taken = {
        (name, text): pool.submit(seconds, name, baseline, sentences).result()
        for text, sentences in texts.items()
        for name, pool in pools.items()
    }
    for pool in pools.values():
        pool.shutdown()
    return taken


def main(
    data: Path | None = typer.Option(None, help="The data folder, whose held-out text is used."),
    sentences: Path | None = typer.Option(None, help="Or a file of your own, a sentence to a line."),
    baseline: str = "en_core_web_sm",
    method: list[str] = typer.Option(_NAMES, help="A method, or METHOD:THRESHOLD."),
    repeats: int = typer.Option(1, min=1, help="Rounds; the median counts."),
) -> None:
    if sentences:
        texts = {sentences.stem: list(dict.fromkeys(filter(str.strip, sentences.read_text().splitlines())))}
    elif data:
        texts = {f"raw {kind}": found for kind, found in held_out(data, _OF_A_KIND).items()}
        texts |= held_out_genres(data, _OF_A_GENRE)
    else:
        raise typer.BadParameter("give --data or --sentences")
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    names, count = [_BASELINE, *method], sum(map(len, texts.values()))
    print(f"{processor()}; Python {platform.python_version()}; {count:,} sentences", flush=True)
    rounds = [one_round(names, baseline, texts) for _ in range(repeats)]
    taken = {key: median(done[key] for done in rounds) for key in rounds[0]}
    total = {name: sum(taken[name, text] for text in texts) for name in names}

    def row(label: str, cells: list[str]) -> None:
        print(f"{label:24}", *(f"{cell:>10}" for cell in cells))

    row("times the baseline", names)
    for text in texts:
        row(text, [f"{taken[_BASELINE, text] / taken[name, text]:.1f}" for name in names])
    row("all", [f"{total[_BASELINE] / total[name]:.1f}" for name in names])
    row("all, sentences a second", [f"{count / total[name]:,.0f}" for name in names])


if __name__ == "__main__":
    typer.run(main)
