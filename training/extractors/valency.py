"""Counts the complements of verbs, nouns and adjectives: `python -m hybrid_openie.training.extractors.valency`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import typer

from ...extractors.grammar.clauses import Clause
from ...extractors.grammar.compounds import joined_parse
from ...extractors.grammar.dependents import find_clauses
from ...extractors.grammar.tree import Node, Tree
from ...extractors.grammar.valency import ANY, OBJECT, TABLE, complement_name, entry, frame
from ...syntax.morphology import verb_lemma
from ...syntax.tables import write_lines
from ..sources import training_parses
from .parses import sentence_from

_LEAST_USES, _LEAST_PERCENT = 3, 5
# A word that was seen a few times counts as seen this much more often with nothing, so that chance decides little.
_SMOOTHING = 4

Use = tuple[str, set[str]]
"""A word as the table has it, and the complements that it had."""


def _verb_uses(clause: Clause) -> Iterator[Use]:
    following = [c for c in clause.complements if c.head.i > clause.verb.i and c.link and c.head.entity != "TIME"]
    yield frame(clause), {complement.preposition for complement in following[:1]}
    if not clause.verb.child("ccomp") and not clause.verb.child("xcomp"):
        yield f"{verb_lemma(clause.verb.form)} {OBJECT}", {""} if clause.object or clause.is_passive else set()


def _head_use(head: Node) -> Use:
    modifiers = [c for c in head.children_by("prep", "acl", "relcl", "xcomp") if c.i > head.i and not c.is_set_off]
    return entry(head), {*map(complement_name, modifiers[:1]), *([ANY] if modifiers else [])}


def uses(tree: Tree) -> Iterator[Use]:
    find_clauses(tree)
    for clause in tree.clauses:
        yield from _verb_uses(clause)
    for node in tree.nodes:
        is_noun = node.tag in ("NN", "NNS") and node.dep not in ("compound", "nmod")
        if is_noun or (node.tag.startswith("JJ") and node.dep in ("acomp", "oprd")):
            yield _head_use(node)


def main(data: Path = typer.Option(...)) -> None:
    totals, pairs = Counter[str](), Counter[tuple[str, str]]()
    for record in training_parses(data):
        sentence = sentence_from(record)
        with closing(Tree(sentence, *joined_parse(sentence))) as tree:
            for word, complements in uses(tree):
                totals[word] += 1
                pairs.update((word, complement) for complement in complements)
    percents = {
        f"{word} {complement}".strip(): 100 * count // (totals[word] + _SMOOTHING)
        for (word, complement), count in pairs.items()
        if count >= _LEAST_USES and word.isascii() and (complement or word.endswith(OBJECT))
    }
    write_lines(TABLE, sorted(f"{key}\t{percent}" for key, percent in percents.items() if percent >= _LEAST_PERCENT))


if __name__ == "__main__":
    typer.run(main)
