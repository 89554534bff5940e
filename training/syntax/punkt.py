"""Trains the sentence splitter: `python -m hybrid_openie.training.syntax.punkt --data DIR`."""

import gzip
import json
from collections import Counter
from pathlib import Path

import typer
from nltk.tokenize.punkt import PunktTrainer

from ...syntax.splitter import PARAMETERS
from ..sources import raw_lines

# Common in news and science, but too rare in the training text for Punkt to find them all.
ABBREVIATIONS = (
    "mr mrs ms dr prof sen rep gov gen lt col sgt capt maj adm rev hon st mt ft jr sr messrs inc corp co cos "
    "ltd bros dept univ ave blvd jan feb aug sept sep oct nov dec calif conn fla ariz colo mich minn okla "
    "tenn wis vs v e.g i.e cf al fig figs eq eqs ref refs vol pp approx ca c u.s u.k u.n a.m p.m ph.d d.c"
).split()
_LEAST_WORD_COUNT = 4


def main(data: Path = typer.Option(...)) -> None:
    paragraphs = [line for source, line in raw_lines(data) if not source.endswith("_tokenised")]
    text = "\n\n".join(paragraphs).translate(str.maketrans("“”’", '""\''))
    trainer = PunktTrainer()
    trainer.train(text)
    parameters = trainer.get_params()
    counts = Counter(word.strip(".,;:\"'()") for word in text.lower().split())
    common = {word for word, count in counts.items() if count >= _LEAST_WORD_COUNT}
    stored = {
        "abbreviations": sorted(parameters.abbrev_types.union(ABBREVIATIONS)),
        "collocations": sorted(parameters.collocations),
        "starters": sorted(parameters.sent_starters),
        "orthography": {word: seen for word, seen in parameters.ortho_context.items() if word in common},
    }
    PARAMETERS.write_bytes(gzip.compress(json.dumps(stored).encode(), mtime=0))


if __name__ == "__main__":
    typer.run(main)
