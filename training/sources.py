"""The training text under a data folder, and the part of it that nothing is trained on."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# News is scarce, so one source of it is held out whole. Of the others, one sentence in 25.
_HELD_OUT_SOURCE = "ntrex_news"
_HELD_OUT_ONE_IN = 25


def is_held_out(source: str, sentence: str) -> bool:
    """Whether a sentence is kept for the benchmarks. Spacing does not matter."""
    letters = "".join(sentence.split())
    return source == _HELD_OUT_SOURCE or zlib.crc32(letters.encode()) % _HELD_OUT_ONE_IN == 0


def raw_lines(data: Path) -> Iterator[tuple[str, str]]:
    """Each paragraph or sentence of `raw/`, after the name of its source."""
    for path in sorted((data / "raw").glob("*.txt.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from ((path.name.removesuffix(".txt.gz"), line.strip()) for line in lines if line.strip())


def read_parses(path: Path) -> Iterator[dict[str, Any]]:
    """The records of a file made by `training.syntax.label`."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def training_parses(data: Path) -> Iterator[dict[str, Any]]:
    for path in sorted((data / "parsed").glob("train-*.jsonl.gz")):
        for record in read_parses(path):
            if not is_held_out(record["source"], "".join(record["words"])):
                yield record


def text_of(record: dict[str, Any]) -> str:
    return "".join(word + " " * int(space) for word, space in zip(record["words"], record["spaces"])).strip()
