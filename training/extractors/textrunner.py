"""Trains TextRunner's CRF: `python -m hybrid_openie.training.extractors.textrunner --data DIR`.

No sentence is labelled by hand. Dependency rules over the teacher's parses say which pairs of phrases have a
relation, and which words it has; the CRF sees only the shipped tagger's tags and chunks.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import torch
import typer
from torch import Tensor

from ...extractors.grammar.analysis import analyse
from ...extractors.grammar.clauses import Clause
from ...extractors.grammar.tree import Node
from ...extractors.shallow import textrunner
from ...extractors.shallow.chunked import Chunked, Range
from ...extractors.shallow.textrunner import WINDOW
from ...extractors.tokens import between, first
from ...syntax.networks import shipped_models
from ...syntax.sentence import Sentence
from ..schedule import fit
from ..sources import training_parses
from .parses import sentence_from

_NO_RELATION = -1
_LONGEST_RELATION = 9


def related(parsed: Sentence) -> Iterator[tuple[int, int, int]]:
    """The subject's head, the relation's first token and the object's head, where the relation has no gap."""
    for clause in analyse(parsed).clauses:
        if not clause.subject or clause.continued or not isinstance(said := clause.relation, int):
            continue
        verb, heads = clause.verb, _object_heads(clause)
        # A relation that takes a shared auxiliary starts at its own verb.
        start = first(said) if clause.lead or not between(first(said), verb.i) & ~verb.below else verb.i
        if clause.subject.i < first(said):
            yield from ((clause.subject.i, start, head.i) for head in heads if head.i > verb.i)
        if not heads:
            yield from ((clause.subject.i, first(said), opening.i) for opening in _reported_openings(clause))


def _object_heads(clause: Clause) -> list[Node]:
    phrases = [c.head for c in clause.complements if c.kind == "prep" and c.head.i > clause.verb.i]
    gerunds = [c.head.clause.object for c in clause.complements[:1] if c.kind == "gerund" and c.head.clause]
    return list(filter(None, [clause.object, *phrases[:1], *gerunds]))


def _reported_openings(clause: Clause) -> Iterator[Node]:
    for complement in clause.complements:
        inner = complement.head.clause
        if complement.kind == "ccomp" and inner and inner.subject and inner.subject.i > clause.verb.i:
            yield inner.mark or inner.subject


def labelled_pairs(parsed: Sentence, chunked: Chunked) -> Iterator[tuple[Range, Range, int]]:
    """Each pair of phrases, and how many tokens after the first its relation begins."""
    found = textrunner.phrases(chunked)
    owner = {token: phrase for phrase in found for token in range(*phrase)}
    begins = {(owner.get(subject), owner.get(object_)): start for subject, start, object_ in related(parsed)}
    for left in textrunner.first_phrases(chunked, found):
        for right in found:
            if 0 < right[0] - left[1] <= WINDOW:
                begin = begins.get((left, right), right[0])
                is_clean = left[1] <= begin < right[0] <= begin + _LONGEST_RELATION and not set(",c.sw") & set(
                    chunked.codes[begin : right[0]]
                )
                yield left, right, begin - left[1] if is_clean else _NO_RELATION


class Crf(torch.nn.Module):
    def __init__(self, pairs: int, lefts: int, rights: int) -> None:
        super().__init__()
        self.pairs, self.left, self.right = (
            torch.nn.Parameter(torch.zeros(size)) for size in [(pairs, 3), lefts, rights]
        )

    def loss(self, rows: Tensor) -> Tensor:
        """A row holds the left and right features, the relation's begin, and a feature (or 0) for each token."""
        left, right, begin, tokens = rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3:]
        present = tokens > 0
        skip, opening, inside = (self.pairs[tokens] * present[..., None]).unbind(2)
        paths = skip.cumsum(1) - skip + opening + inside.sum(1, keepdim=True) - inside.cumsum(1)
        paths = (paths + (self.left[left] + self.right[right])[:, None]).masked_fill(~present, -1e4)
        return torch.nn.functional.cross_entropy(torch.nn.functional.pad(paths, (1, 0)), begin + 1)


def main(data: Path = typer.Option(...), sentences: int = 80_000) -> None:
    torch.manual_seed(0)
    models = shipped_models()
    parses = [sentence_from(record) for record in islice(training_parses(data), sentences)]
    tagged = [models.tokenize(parsed.text) for parsed in parses]
    models.tag(tagged)
    pairs, lefts, rights = (defaultdict[str, int](count(1).__next__) for _ in range(3))
    rows = []
    for parsed, sentence in zip(parses, tagged):
        if list(sentence.words) == parsed.words:
            chunked = Chunked(sentence)
            classes = textrunner.token_classes(chunked)
            features = [pairs[f"{previous} {own}"] for previous, own in zip(["^", *classes], classes)]
            for left, right, begin in labelled_pairs(parsed, chunked):
                sides = (
                    lefts[textrunner.left_feature(chunked, classes, left)],
                    rights[textrunner.right_feature(chunked, right)],
                )
                rows.append([*sides, begin, *features[left[1] : right[0]], *[0] * (WINDOW - right[0] + left[1])])
    examples, crf = torch.tensor(rows), Crf(len(pairs) + 1, len(lefts) + 1, len(rights) + 1)
    batches = (examples[torch.randint(len(examples), (2048,))] for _ in count())
    fit(crf, crf.loss, batches, 0.03, steps=6000, decay=0.003)
    tables = {"pairs": (pairs, crf.pairs), "left": (lefts, crf.left), "right": (rights, crf.right)}
    stored = {
        name: {key: weights[index].double().round(decimals=3).tolist() for key, index in sorted(keys.items())}
        for name, (keys, weights) in tables.items()
    }
    textrunner.MODEL.write_text(json.dumps(stored) + "\n")


if __name__ == "__main__":
    typer.run(main)
