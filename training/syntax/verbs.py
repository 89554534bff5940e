"""Lists the base forms of verbs: `python -m hybrid_openie.training.syntax.verbs --data DIR`."""

from collections import Counter
from pathlib import Path

import typer

from ...syntax.morphology import BASE_VERBS
from ...syntax.tables import write_lines
from ..sources import training_parses


def _seen_as_base(tagged: Counter[tuple[str, str]]) -> set[str]:
    return {
        word
        for word, tag in tagged
        if tag in ("VB", "VBP") and word.isalpha() and len(word) > 1
        if tagged[word, tag] > max(tagged[word, "VBD"], tagged[word, "VBG"]) / 10 or not word.endswith(("ed", "ing"))
    }


def _from_third_person(tagged: Counter[tuple[str, str]]) -> set[str]:
    return {
        word[:-1]
        for word, tag in tagged
        if tag == "VBZ" and word.endswith("s")
        if tagged[word[:-1] + "ed", "VBN"] or word.endswith(("ates", "izes", "ises"))
    }


def main(data: Path = typer.Option(...)) -> None:
    tagged = Counter(
        pair for record in training_parses(data) for pair in zip(map(str.lower, record["words"]), record["tags"])
    )
    write_lines(BASE_VERBS, sorted(_seen_as_base(tagged) | _from_third_person(tagged)))


if __name__ == "__main__":
    typer.run(main)
