"""A large stored graph's times and memory: `python benchmarks/graph_scale.py RESULTS QUESTIONS --passages 10000`.

The corpus is copies of the results. In each, the names that few documents have are spelled anew, so that the
vocabulary grows and common names become hubs, as in a real corpus.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np
import typer
from hybrid_openie import Graph

_CAPITALISED = re.compile(r"(?<![\w\\])[A-Z][a-z]{3,}")
_RARE = 5
_COMMAND = [sys.executable, "-c", "from hybrid_openie.cli.main import app; app()"]


def _documents(results: Path) -> Iterator[str]:
    """Without end. A name keeps its length, so offsets hold."""
    lines = defaultdict(list)
    for line in results.read_text("utf-8").removesuffix("\n").split("\n"):
        lines[json.loads(line)["document"]].append(line + "\n")
    texts = list(map("".join, lines.values()))
    counts = Counter(word for text in texts for word in set(_CAPITALISED.findall(text)))
    for copy in count():
        mark = chr(97 + copy % 26) + chr(97 + copy // 26 % 26)
        renamed = {word: word[0] + mark + word[3:] if copy and n <= _RARE else word for word, n in counts.items()}
        for text in texts:
            renewed = _CAPITALISED.sub(lambda word, renamed=renamed: renamed[word[0]], text)
            yield renewed.replace('"document":"', f'"document":"{copy}-')


def _run(what: str, *arguments: object) -> None:
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([*_COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{what}: {wall:.2f} s, {cpu:.2f} s of CPU, {usage.ru_maxrss / 1000:.0f} MB", flush=True)


def _time(what: str, calls: list[Callable[[], object]]) -> None:
    times = []
    for call in calls:
        start = np.array([time.perf_counter(), time.process_time()])
        call()
        times.append(1000 * (np.array([time.perf_counter(), time.process_time()]) - start))
    (wall, cpu), (_, most) = np.median(times, 0), np.max(times, 0)
    print(f"{what}: median {wall:.0f} ms, {cpu:.0f} ms of CPU; at most {most:.0f} ms of CPU", flush=True)


def ask(stored: Path, questions: list[str]) -> None:
    _time("open", [lambda: Graph.open(stored).close()])
    with Graph.open(stored) as graph:
        _time("first search", [lambda: graph.search(questions[0])])
        _time("search", [lambda question=question: graph.search(question) for question in questions])
        _time("first about", [lambda: graph.about("Henrik Ibsen")])
        _time("about", [lambda name=name: graph.about(name) for name in ("Hank Snow", "Tulsa", "Ed Sheeran")])


def main(results: Path, questions: Path, passages: int = 10_000, memory: str = "1GB", keep: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = keep or Path(name)
        corpus, change, stored = folder / "corpus.jsonl", folder / "change.jsonl", folder / "graph.duckdb"
        with corpus.open("w", encoding="utf-8") as file:
            file.writelines(islice(_documents(results), passages))
        change.write_text(next(islice(_documents(results), 1000, None)), "utf-8")
        _run("start the command", "--version")
        _run("build", "merge", corpus, "-o", stored, "--memory", memory)
        print(f"file: {stored.stat().st_size / 1e6:.0f} MB")
        _run("replace one document", "merge", change, "--into", stored)
        with Graph.open(stored):
            _run("the same while it is open", "merge", change, "--into", stored)
        _run("export", "merge", stored, "-o", folder / "facts.jsonl", "--memory", memory)
        ask(stored, [json.loads(line)["question"] for line in questions.read_bytes().splitlines()])


if __name__ == "__main__":
    typer.run(main)
