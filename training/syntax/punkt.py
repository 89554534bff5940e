"""Trains the sentence splitter: `python -m hybrid_openie.training.syntax.punkt --data DIR`."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import typer
from nltk.tokenize.punkt import PunktTrainer

from ...syntax.stops import PARAMETERS
from ..sources import raw_lines

# Common in news and science, but too rare in the training text for Punkt to find them all.
ABBREVIATIONS = (
    "mr mrs ms dr prof sen rep gov gen lt col sgt capt maj adm rev hon st mt ft jr sr messrs inc corp co cos "
    "ltd bros dept univ ave blvd jan feb aug sept sep oct nov dec calif conn fla ariz colo mich minn okla "
    "tenn wis vs v e.g i.e cf al fig figs eq eqs ref refs vol pp approx ca c u.s u.k u.n a.m p.m ph.d d.c "
    "etc mfg eng intl assn natl govt admin cir supp subsp spp sp var resp incl excl wt mo yr yrs hr hrs oz lb lbs "
    "sq rd hwy apr jun jul tues thurs fri seq ibid ann eds esq pty bhd plc"
).split()
_LEAST_WORD_COUNT = 4
_LEAST_SHARE_OF_STARTS = 0.75


def starters(text: str) -> list[str]:
    """Words whose capital nearly always marks a sentence's start. Punkt's own list is full of names."""
    opening = Counter(re.findall(r"(?:\n|[a-z]{3}[.?!] )([A-Z][a-z]*)[ ,']", text))
    within = Counter(re.findall(r"(?<=[a-z,] )[A-Z][a-z]*\b", text))
    in_lower_case = Counter(re.findall(r"(?<= )[a-z]+\b", text))
    return sorted(
        word.lower()
        for word, count in opening.items()
        if count >= max(_LEAST_WORD_COUNT, _LEAST_SHARE_OF_STARTS * (count + within[word]))
        and in_lower_case[word.lower()] > 10 * within[word]
    )


def main(data: Path = typer.Option(...)) -> None:
    paragraphs = [line for source, line in raw_lines(data) if not source.endswith("_tokenised")]
    text = "\n\n".join(paragraphs).translate(str.maketrans("“”’", '""\''))
    trainer = PunktTrainer()
    trainer.train(text)
    parameters = trainer.get_params()
    counts = Counter(word.strip(".,;:\"'()") for word in text.lower().split())
    common = {word for word, count in counts.items() if count >= _LEAST_WORD_COUNT}
    # Punkt also takes formulas and rare acronyms for abbreviations.
    acronyms = {word.lower() for word in re.findall(r"\b[A-Z]\w*[A-Z]\b(?!\.\w)", text)}
    learned = {word for word in parameters.abbrev_types - acronyms if re.fullmatch(r"[a-z]+(\.[a-z]+)*", word)}
    stored = {
        "abbreviations": sorted(learned.union(ABBREVIATIONS)),
        "starters": starters(text),
        "orthography": {word: seen for word, seen in parameters.ortho_context.items() if word in common},
    }
    PARAMETERS.write_bytes(gzip.compress(json.dumps(stored).encode(), mtime=0))


if __name__ == "__main__":
    typer.run(main)
