"""Whole documents through Python, the command and HTTP: extracting, resolving and merging them."""

import gzip
import json
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import httpx
import typer
from hybrid_openie import Pipeline
from hybrid_openie.graph.memory import merge_results
from interfaces import seconds
from serving import COMMAND, serving

Documents = list[dict[str, str]]
FEATURES = {"Without references": (False, False), "The defaults": (True, False), "With a graph": (True, True)}


def in_python(documents: Documents, resolve: bool, graph: bool) -> None:
    pipeline = Pipeline(resolve=resolve)
    results = [result for d in documents for result in pipeline.extract(d["text"], d["id"], title=d["title"])]
    if graph:
        merge_results(results, titles={d["id"]: d["title"] for d in documents})


def by_command(documents: Documents, resolve: bool, graph: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.json").write_text(json.dumps(documents))
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        run([COMMAND, "extract", "in.json", "-o", "out.jsonl", "--resolve" if resolve else "--no-resolve"])
        if graph:
            run([COMMAND, "merge", "out.jsonl", "-o", "graph.duckdb"])


def over_http(client: httpx.Client, documents: Documents, resolve: bool, graph: bool) -> None:
    client.post("/extract", json={"documents": documents, "resolve": resolve, "graph": graph}).raise_for_status().json()


def main(data: Path = typer.Option(...), count: int = 1_800) -> None:
    with gzip.open(data / "questions/musique-passages.jsonl.gz", "rt", encoding="utf-8") as lines:
        passages = [{key: str(row[key]) for key in ("id", "title", "text")} for row in map(json.loads, lines)]
    print(f"| | One passage, ms: Python | command | HTTP | {count:,}, seconds: Python | command | HTTP |")
    with serving(1) as service, httpx.Client(base_url=service.url, timeout=None, trust_env=False) as client:
        interfaces: list[Callable[..., None]] = [in_python, by_command, partial(over_http, client)]
        for name, options in FEATURES.items():
            small = [min(seconds(run, passages[:1], *options) for _ in range(3)) for run in interfaces]
            large = [seconds(run, passages[:count], *options) for run in interfaces]
            print(
                f"| {name}", *(f"{1000 * s:,.0f}" for s in small), *(f"{s:.1f}" for s in large), sep=" | ", end=" |\n"
            )


if __name__ == "__main__":
    typer.run(main)
