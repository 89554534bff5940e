"""Counts which prepositions verbs need: `python -m hybrid_openie.training.extractors.valency --data DIR`."""

import json
from collections import Counter
from pathlib import Path

import typer

from ...extractors.grammar.dependents import find_clauses
from ...extractors.grammar.tree import Tree
from ...extractors.grammar.valency import TABLE, frame
from ..sources import training_parses
from .parses import sentence_from

_LEAST_USES, _LEAST_SHARE = 6, 0.4


def main(data: Path = typer.Option(...)) -> None:
    uses, pairs = Counter[str](), Counter[tuple[str, str]]()
    for record in training_parses(data):
        tree = Tree(sentence_from(record))
        find_clauses(tree)
        for clause in tree.clauses:
            verb = frame(clause)
            uses[verb] += 1
            following = [
                c for c in clause.complements if c.head.i > clause.verb.i and c.link and c.head.entity != "TIME"
            ]
            pairs.update((verb, complement.preposition) for complement in following[:1])
    required = [
        f"{verb} {word}"
        for (verb, word), count in pairs.items()
        if word not in ("", "by") and count >= max(_LEAST_USES, _LEAST_SHARE * uses[verb])
    ]
    TABLE.write_text(json.dumps(sorted(required), indent=0) + "\n")


if __name__ == "__main__":
    typer.run(main)
