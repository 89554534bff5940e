"""Trains the pronoun ranker, and chooses its thresholds on documents that were held out.

What the ranker sees of an entity depends on its own earlier links. So each round reads the documents with rankers
that were fitted to the other documents in the round before.
"""

import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch
import typer

from ...discourse.items import Analysis
from ...discourse.quotations import within_quotations
from ...discourse.references.entities import Entity
from ...discourse.references.features import OF_CANDIDATE, Row
from ...discourse.references.pronouns import Choice, Chooser
from ...discourse.references.ranker import GROUPS, RANKER
from ...discourse.references.resolver import Resolver
from ...discourse.sections import split
from ...evaluation.references import Clusters, Document, read_documents
from ...routers import Pipeline
from .network import Example, fit

_WEIGHTS = {"ontogum": 1.0, "gap": 0.7, "litbank": 0.4, "craft": 0.5}
_FOLDS, _ROUNDS = 3, 2
_UNPARSED_ONE_IN = 4
_COST_OF_ERROR = 4
"""How many right links a wrong one outweighs, in the held-out documents of OntoGUM."""
_THRESHOLDS = (0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)
_SALIENCE = OF_CANDIDATE.index("rank by salience")


class Text(NamedTuple):
    document: Document
    gold: Clusters
    section: list[Analysis]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.document["id"].encode()) % _FOLDS


class Link(NamedTuple):
    group: int
    chance: float
    is_right: bool


class _MostSalient:
    """Stands in for a ranker before there is one."""

    def __init__(self) -> None:
        self.thresholds = [1.0] * len(GROUPS)

    def chances(self, group: int, pronoun: Row, candidates: Sequence[Row]) -> list[float]:
        return [0, *(0.6 * (row[_SALIENCE] == 0) for row in candidates)]


def prepared(document: Document, section: list[Analysis]) -> Text:
    """Some sentences lose their parse, as those of the shallow methods have none."""
    for analysis in section:
        analysis.drafts = []
        if zlib.crc32(analysis.sentence.text.encode()) % _UNPARSED_ONE_IN == 0:
            analysis.sentence = replace(analysis.sentence, heads=(), deps=())
    deque(within_quotations(section), 0)
    return Text(document, Clusters(document), section)


def _read(text: Text, ranker: Chooser) -> Iterator[tuple[Example, Link]]:
    choices: list[Choice] = []
    resolver, source = Resolver(ranker, choices), text.document["source"]
    deque(resolver.resolve([replace(a, mentions=[], replacements=[]) for a in text.section]), 0)
    clusters = _clusters_of_entities(resolver, text.gold)
    for choice in choices:
        pronoun = choice.pronoun
        span = resolver.labels.span(pronoun)
        cluster = text.gold.of.get(span)
        are_right = [cluster is not None and cluster in clusters[entity] for entity, _, _ in choice.candidates]
        # GAP labels one pronoun in a text, and LitBank only those for people, places and organisations.
        if (source == "gap" and not any(are_right)) or (source == "litbank" and cluster is None):
            continue
        is_right = pronoun.entity and cluster is not None and cluster in clusters[pronoun.entity]
        yield (
            Example(choice.group, choice.row, choice.rows, [not any(are_right), *are_right], _WEIGHTS[source]),
            Link(choice.group, pronoun.chance if pronoun.entity else 0, bool(is_right)),
        )


def _clusters_of_entities(resolver: Resolver, gold: Clusters) -> dict[Entity, set[int | None]]:
    """By all of an entity's phrases: GAP labels one of a person's names, and OntoGUM cuts a chain at "is a writer"."""
    clusters: defaultdict[Entity, set[int | None]] = defaultdict(set)
    for line in resolver.lines:
        for phrase in line.phrases:
            if phrase.form != "pronoun" and (entity := phrase.entity or phrase.attribute_of):
                clusters[entity].add(gold.nearest(resolver.labels.span(phrase)))
    return clusters


def _threshold(links: Sequence[Link]) -> float:
    def gain(threshold: float) -> int:
        return sum(1 if link.is_right else -_COST_OF_ERROR for link in links if link.chance >= threshold)

    return max(_THRESHOLDS, key=gain)


def train(texts: Sequence[Text], rounds: int = _ROUNDS) -> tuple[list[Example], list[Link]]:
    """The examples of the last round, and its links in OntoGUM."""
    read = [(text, list(_read(text, _MostSalient()))) for text in texts]
    for _ in range(rounds):
        rankers = [fit([e for text, own in read if text.fold != fold for e, _ in own]) for fold in range(_FOLDS)]
        read = [(text, list(_read(text, rankers[text.fold]))) for text in texts]
    links = [link for text, own in read if text.document["source"] == "ontogum" for _, link in own]
    return [example for _, own in read for example, _ in own], links


def main(data: Path = typer.Option(...)) -> None:
    torch.set_num_threads(1)
    pipeline = Pipeline()
    documents = [d for source in _WEIGHTS for d in read_documents(data / f"references/train/{source}.jsonl.gz")]
    examples, links = train([prepared(d, [*pipeline.analyse(list(split(d["text"])))]) for d in documents])
    ranker = fit(examples)
    for group in range(len(ranker.thresholds)):
        own = [link for link in links if link.group == group]
        ranker.thresholds[group] = threshold = _threshold(own)
        made = [link.is_right for link in own if link.chance >= threshold]
        print(f"group {group}: at {threshold}, {sum(made)} of {len(made)} held-out links are right")
    ranker.save(RANKER)


if __name__ == "__main__":
    typer.run(main)
