"""HNN4ORT by its paper's protocol, its speed against torch, and any ablations' checkpoints."""

import time
from pathlib import Path

import torch
import typer
from hybrid_openie.evaluation.judged import JudgedSet
from hybrid_openie.extractors.hnn4ort.network import shipped_tagger
from hybrid_openie.extractors.hnn4ort.tagging import PairTagger
from hybrid_openie.training.hnn4ort.eager import eager_tagger
from hybrid_openie.training.hnn4ort.train import CHECKPOINT, load_checkpoint


def relations(tagger: PairTagger, judged: JudgedSet) -> list[list[int]]:
    return [[tagging.relation for tagging in row] for row in tagger.tag(judged.queries)]


def print_scores(sets: dict[str, JudgedSet], ablations: list[Path]) -> None:
    rows = {"words between": [judged.words_between() for judged in sets.values()]}
    taggers = {"shipped": shipped_tagger()} | {path.stem: eager_tagger(*load_checkpoint(path)) for path in ablations}
    rows |= {name: [relations(tagger, judged) for judged in sets.values()] for name, tagger in taggers.items()}
    print("F1 on", *sets, "and on their overlapping pairs")
    for name, answers in rows.items():
        scores = (
            judged.score(own, overlapping)
            for overlapping in (False, True)
            for judged, own in zip(sets.values(), answers)
        )
        print(f"{name:22}", *(f"{score.f1:.3f}" for score in scores))


def print_speed(sets: dict[str, JudgedSet]) -> None:
    queries, rates, labels = [query for judged in sets.values() for query in judged.queries], [], []
    for tagger in (shipped_tagger(), eager_tagger(*load_checkpoint(CHECKPOINT))):
        times = []
        for _ in range(5):
            began = time.perf_counter()
            found = [tagging.labels for row in tagger.tag(queries) for tagging in row]
            times.append(time.perf_counter() - began)
        rates.append(len(found) / min(times))
        labels.append(found)
    print(f"pairs a second: ONNX Runtime {rates[0]:,.0f}, torch {rates[1]:,.0f}, {rates[0] / rates[1]:.1f}x")
    print("pairs tagged differently:", sum(ours != theirs for ours, theirs in zip(*labels)))


def main(data: Path = typer.Option(...), ablations: list[Path] = typer.Argument(None)) -> None:
    torch.set_num_threads(1)
    sets = {name: JudgedSet.read(data / "judged" / name) for name in ("wikipedia", "reverb")}
    for name, judged in sets.items():
        print(f"{name}: {judged.usable_lines} of {judged.lines} lines usable, {sum(map(len, judged.relations))} pairs")
    print_scores(sets, ablations or [])
    print_speed(sets)


if __name__ == "__main__":
    typer.run(main)
