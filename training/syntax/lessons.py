"""The full parser labels text for the small networks: `python -m hybrid_openie.training.syntax.lessons --help`."""

import gzip
import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import typer

from ...syntax.networks import shipped_models
from ..sources import genre_sentences, is_held_out, raw_lines, sentences_of
from .examples import LONGEST_SENTENCE

_BATCH_SENTENCES = 5_000
# They are few beside the raw text, and more like what users send.
_COPIES_OF_GENRES = 4


def _shuffled_raw(data: Path) -> Iterator[str]:
    lines = list(raw_lines(data))
    random.Random(0).shuffle(lines)
    for source, line in lines:
        yield from (sentence for sentence in sentences_of(source, line) if not is_held_out(source, sentence))


def _labelled(texts: list[str]) -> Iterator[str]:
    models = shipped_models()
    for start in range(0, len(texts), _BATCH_SENTENCES):
        tokenized = map(models.tokenize, texts[start : start + _BATCH_SENTENCES])
        models.parse(sentences := [s for s in tokenized if 0 < len(s.words) <= LONGEST_SENTENCE])
        yield from (json.dumps([s.words, s.tags, s.heads, s.deps, s.entities]) + "\n" for s in sentences)


def main(
    data: Path = typer.Option(..., help="Holds raw/, genres/, verdicts/ and parsed/."),
    output: Path = typer.Option(..., help="A .jsonl.gz file, for training.syntax.teach."),
    sentences: int = typer.Option(600_000, help="How many of the raw text's to label."),
) -> None:
    genres = [sentence for _, sentence, is_kept in genre_sentences(data) if not is_kept]
    with gzip.open(output, "wt", compresslevel=1, encoding="utf-8") as lessons:
        lessons.writelines(line * _COPIES_OF_GENRES for line in _labelled(genres))
        lessons.writelines(_labelled(list(islice(_shuffled_raw(data), sentences))))


if __name__ == "__main__":
    typer.run(main)
