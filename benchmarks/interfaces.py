"""Each method through Python, the command and HTTP, on one sentence and on many."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import typer
from hybrid_openie.routers import METHODS, Pipeline
from hybrid_openie.service.client import Client
from serving import COMMAND, serving
from texts import held_out


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def run_command(arguments: list[str], folder: str) -> None:
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    if done.returncode and "all the others were" not in done.stderr:  # the text has a few foreign sentences
        raise RuntimeError(done.stderr)


def main(data: Path = typer.Option(...), count: int = 100_000, method: list[str] = typer.Option(list(METHODS))) -> None:
    many = list(islice(cycle(held_out(data)["encyclopedia"]), count))
    print(f"| Method | One sentence, ms: Python | command | HTTP | {count:,}, a second: Python | command | HTTP |")
    with tempfile.TemporaryDirectory() as folder, serving(1) as service, Client(service.url) as client:

        def command(sentences: list[str], name: str) -> float:
            Path(folder, "in.txt").write_text("\n".join(sentences))
            arguments = [COMMAND, "extract", "in.txt", "--lines", "--method", name, "-o", "out.jsonl", "--overwrite"]
            return seconds(run_command, arguments, folder)

        for name in method:
            pipeline = Pipeline(name)
            single = [
                median(seconds(pipeline.extract_sentences, [sentence]) for sentence in many[:300]),
                median(command([sentence], name) for sentence in many[:3]),
                median(seconds(client.extract_sentences, [sentence], method=name) for sentence in many[:300]),
            ]
            bulk = [
                seconds(pipeline.extract_sentences, many),
                command(many, name),
                seconds(client.extract_sentences, many, method=name),
            ]
            print(
                f"| `{name}`",
                *(f"{1000 * s:.1f}" for s in single),
                *(f"{count / s:,.0f}" for s in bulk),
                sep=" | ",
                end=" |\n",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
