"""The teacher labels passages for the pronoun ranker: `python -m hybrid_openie.training.references.lessons --help`."""

import gzip
import json
import random
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
import typer

from ...evaluation.references import read_documents
from ...routers import Pipeline
from ..schedule import DEVICE, multiplies_halves
from ..sources import raw_lines
from .examples import DRAWS
from .passages import Passage, read_lines
from .teacher import Teacher

# How many passages to take from each source of running text.
_QUOTAS = {
    "genres": 1500, "gap": 1500, "ewt": 750, "onestop_news": 650, "masc_written_tokenised": 1300, "state_union": 500,
    "openstax_biology_economics_history": 700, "wikipedia_schools2007": 4500,
}  # fmt: skip
_PASSAGE_WORDS, _MOST_WORDS = 170, 330
_HARD = re.compile(r"\b(?:its?|the(?:y|m|ir)|she|her)\b", re.IGNORECASE)
_EASY = re.compile(r"\b(?:he|his|him)\b", re.IGNORECASE)
_SCORED_ON = ("amir-zeldes/gum", "dbamman/litbank", "UCDenver-ccp/CRAFT")


def is_kept_for_judging(document_id: str) -> bool:
    """One in four documents of the genres is never labelled."""
    return zlib.crc32(document_id.encode()) % 4 == 0


def _joined(parts: Iterable[str], gap: str) -> Iterator[str]:
    held, size = [], 0
    for part in parts:
        held.append(part)
        size += len(part.split())
        if size >= _PASSAGE_WORDS:
            yield gap.join(held)
            held, size = [], 0
    if held:
        yield gap.join(held)


def _texts(data: Path) -> dict[str, list[str]]:
    lines, texts = defaultdict(list), defaultdict(list)
    for source, line in raw_lines(data):
        lines[source].append(line)
    for source in lines.keys() & _QUOTAS.keys():
        texts[source] += _joined(lines[source], " " if source.endswith("_tokenised") else "\n\n")
    for path in sorted(data.glob("genres/*.jsonl.gz")):
        for document in read_documents(path):
            if not document["source"].startswith(_SCORED_ON) and not is_kept_for_judging(document["id"]):
                texts["genres"] += _joined(filter(None, document["text"].splitlines()), "\n\n")
    with gzip.open(data / "ud-ewt/en_ewt-ud-train.conllu.gz", "rt", encoding="utf-8") as treebank:
        for document in treebank.read().split("# newdoc"):
            texts["ewt"] += _joined(re.findall("# text = (.*)", document), " ")
    texts["gap"] = [document["text"] for document in read_documents(data / "references/train/gap.jsonl.gz")]
    return texts


def _chosen(texts: list[str], count: int) -> list[str]:
    """At random, but most often those that have the most to teach."""
    worth = {text: len(_HARD.findall(text)) + len(_EASY.findall(text)) / 3 for text in texts}
    fit = [text for text in worth if worth[text] > 1 and len(text.split()) <= _MOST_WORDS]
    return sorted(fit, key=lambda text: random.expovariate(worth[text] ** 2))[:count]


def _drawn_clusters(passage: Passage, choices: torch.Tensor) -> list[list[tuple[int, int]]]:
    clusters: list[list[tuple[int, int]]] = []
    for place, ((_, span), chosen) in enumerate(zip(passage.phrases(), choices.tolist())):
        clusters.append([] if chosen == place else clusters[chosen])
        clusters[-1].append(span)
    return [cluster for cluster in {id(cluster): cluster for cluster in clusters}.values() if len(cluster) > 1]


@torch.inference_mode()
def main(
    data: Path = typer.Option(...),
    teacher: Path = typer.Option(..., help="Made by training.references.teacher."),
    output: Path = typer.Option(..., help="A .jsonl file. A line has several draws of a passage's clusters."),
) -> None:
    random.seed(0)
    torch.manual_seed(0)
    pipeline, network, found = Pipeline(), Teacher(), _texts(data)
    network.load_state_dict(torch.load(teacher))
    network.to(DEVICE, torch.bfloat16 if multiplies_halves() else torch.float32).eval()
    texts = [(source, text) for source, count in _QUOTAS.items() for text in _chosen(found[source], count)]
    with output.open("w", encoding="utf-8") as lessons:
        for source, text in random.sample(texts, len(texts)):
            if (passage := Passage(text, 0, read_lines(text, pipeline))).phrases():
                draws = torch.multinomial(network(passage).exp(), DRAWS, replacement=True).T
                clusters = [_drawn_clusters(passage, choices) for choices in draws]
                print(json.dumps({"source": f"taught {source}", "text": text, "draws": clusters}), file=lessons)


if __name__ == "__main__":
    typer.run(main)
