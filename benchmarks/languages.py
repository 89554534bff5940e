"""How often a sentence is refused as foreign: `python benchmarks/languages.py --data DIR [FOLDER ...]`.

Each folder holds one language's files for the `fortune` program, as Debian's `fortunes-de` and the like install them.
"""

import gzip
import json
import random
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import typer
from hybrid_openie.syntax.language import require_english
from hybrid_openie.syntax.networks import shipped_models
from hybrid_openie.syntax.splitter import split_sentences

_SAMPLE, _READ = 500, 60_000
_CREDIT = re.compile(r"\n\s*--.*", re.DOTALL)


def _sentences(texts: Iterable[str]) -> list[str]:
    return [text[start:end] for text in texts for start, end in split_sentences(text)]


def _refused(sentences: Sequence[str]) -> str:
    count = 0
    for text in sentences:
        try:
            require_english(shipped_models().tokenize(text))
        except ValueError:
            count += 1
    return f"{count} of {len(sentences)} ({count / max(len(sentences), 1):.2%})"


def _fortunes(folder: Path) -> list[str]:
    files = sorted(
        path for path in folder.rglob("*") if path.is_file() and not path.is_symlink() and path.suffix != ".dat"
    )
    texts = [
        _CREDIT.sub("", text) for path in files for text in path.read_text("utf-8", "replace")[:_READ].split("\n%\n")
    ]
    sentences = [text for text in _sentences(texts) if text[0].isupper() and text[-1] in ".?!"]
    return random.Random(0).sample(sentences, len(sentences))


def main(folders: list[Path] = typer.Argument(None), data: Path = typer.Option(...)) -> None:
    lines = [
        line for path in data.glob("genres/*.jsonl.gz") for line in gzip.decompress(path.read_bytes()).splitlines()
    ]
    print("genres:", _refused(_sentences(json.loads(line)["text"] for line in lines)))
    for folder in folders or ():
        sentences = _fortunes(folder)
        short = [text for text in sentences if 3 <= len(text.split()) <= 5][:_SAMPLE]
        longer = [text for text in sentences if len(text.split()) > 5][:_SAMPLE]
        print(f"{folder}: 3 to 5 words, {_refused(short)}; longer, {_refused(longer)}")


if __name__ == "__main__":
    typer.run(main)
