"""Tokenizes the raw text: `python -m hybrid_openie.training.syntax.tokens --data DIR --output FILE.xz`.

Writes the shipped table of common pieces, and a file of tokenized sentences for the assistant to label.
"""

import lzma
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import typer

from ...syntax.tables import write_lines
from ...syntax.tokenizer import PIECES, TOKEN_FIELDS, Tokenizer
from ..sources import is_held_out, raw_lines, sentences_of

_TABLE_SIZE = 60_000


def raw_sentences(data: Path) -> Iterator[tuple[str, str]]:
    """Each sentence of `raw/`, held out or not, after the name of its source."""
    for source, line in raw_lines(data):
        yield from ((source, sentence) for sentence in sentences_of(source, line))


def training_sentences(data: Path) -> list[str]:
    return list(dict.fromkeys(text for source, text in raw_sentences(data) if not is_held_out(source, text)))


def main(data: Path = typer.Option(...), output: Path = typer.Option(...)) -> None:
    sentences = training_sentences(data)
    tokenizer = Tokenizer({}, [])
    counts = Counter(piece for sentence in sentences for piece in sentence.split())
    spelled = {piece: " ".join(tokenizer[piece][::TOKEN_FIELDS]) for piece in counts}
    write_lines(PIECES, (spelled[piece] for piece, _ in counts.most_common(_TABLE_SIZE)))
    with lzma.open(output, "wt", encoding="utf-8", preset=3) as lines:
        lines.writelines(" ".join(map(spelled.__getitem__, text.split())) + "\n" for text in sentences)


if __name__ == "__main__":
    typer.run(main)
