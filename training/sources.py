"""The training text under a data folder, and the part of it that nothing is trained on."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..syntax.splitter import split_sentences

# News is scarce, so one source of it is held out whole. Of the others, one sentence in 25.
_HELD_OUT_SOURCE = "ntrex_news"
_HELD_OUT_ONE_IN = 25


def _letters(text: str) -> str:
    return "".join(text.split())


def is_held_out(source: str, sentence: str) -> bool:
    """Whether a sentence is kept for the benchmarks. Spacing does not matter."""
    return source == _HELD_OUT_SOURCE or zlib.crc32(_letters(sentence).encode()) % _HELD_OUT_ONE_IN == 0


def raw_lines(data: Path) -> Iterator[tuple[str, str]]:
    """Each paragraph or sentence of `raw/`, after the name of its source."""
    for path in sorted((data / "raw").glob("*.txt.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from ((path.name.removesuffix(".txt.gz"), line.strip()) for line in lines if line.strip())


def sentences_of(source: str, line: str) -> list[str]:
    return [line] if source.endswith("_tokenised") else [line[start:end] for start, end in split_sentences(line)]


def read_parses(path: Path) -> Iterator[Any]:
    """The records of a gzipped file of JSON lines, such as `training.syntax.label` makes."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def genre_sentences(data: Path) -> Iterator[tuple[str, str, bool]]:
    """Each sentence of `genres/`, after its genre, and whether it is kept from training.

    Kept are the sentences of `genres-dev`, those of a passage that has verdicts, and the usual one in 25.
    """
    dev = {_letters(text_of(record)) for record in read_parses(data / "parsed/genres-dev.jsonl.gz")}
    for path in sorted((data / "genres").glob("*.jsonl.gz")):
        genre = path.name.partition(".")[0]
        with (data / "verdicts" / f"{genre}.jsonl").open(encoding="utf-8") as lines:
            judged = "\n".join(_letters(json.loads(line)["text"]) for line in lines)
        for text in (document["text"] for document in read_parses(path)):
            for sentence in (text[start:end] for start, end in split_sentences(text)):
                letters = _letters(sentence)
                yield genre, sentence, letters in dev or letters in judged or is_held_out(genre, sentence)


def training_parses(data: Path, part: str = "*") -> Iterator[dict[str, Any]]:
    for path in sorted((data / "parsed").glob(f"train-{part}.jsonl.gz")):
        for record in read_parses(path):
            if not is_held_out(record["source"], "".join(record["words"])):
                yield record


def text_of(record: dict[str, Any]) -> str:
    return "".join(word + " " * int(space) for word, space in zip(record["words"], record["spaces"])).strip()
