"""How well the models agree with the teacher: `make accuracy DATA=DIR`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean

import typer
from hybrid_openie.syntax.networks import shipped_models
from hybrid_openie.syntax.sentence import Sentence
from hybrid_openie.syntax.spacy_models import SpacyModels
from hybrid_openie.training.extractors.parses import sentence_from
from hybrid_openie.training.sources import read_parses

Pairs = list[tuple[Sentence, Sentence]]
"""Each sentence as a model has analysed it, and as the teacher has."""


def percent(same: Iterable[bool]) -> float:
    return 100 * fmean(same)


def attachment(pairs: Pairs) -> float:
    """Head and label, without punctuation."""
    arcs = (arc for ours, theirs in pairs for arc in zip(zip(ours.heads, ours.deps), zip(theirs.heads, theirs.deps)))
    return percent(ours == theirs for ours, theirs in arcs if theirs[1] != "punct")


def entities(side: Iterable[Sentence]) -> set[tuple[int, int, int, str]]:
    """The sentence, first token, last token and kind of each."""
    found = []
    for number, sentence in enumerate(side):
        for token, mark in enumerate(sentence.entities):
            if mark == "+" and token and sentence.entities[token - 1] and found:
                found[-1][2] = token
            elif mark:
                found.append([number, token, token, mark])
    return set(map(tuple, found))


def scores(pairs: Pairs) -> dict[str, float]:
    our_entities, their_entities = map(entities, zip(*pairs))
    found = {
        "tags": percent(a == b for ours, theirs in pairs for a, b in zip(ours.tags, theirs.tags)),
        "entity F1": 200 * len(our_entities & their_entities) / (len(our_entities) + len(their_entities)),
    }
    if pairs[0][0].heads:
        return found | {"attachment": attachment(pairs)}
    return found | {"chunks": percent(a == b for ours, theirs in pairs for a, b in zip(ours.chunks, theirs.chunks))}


def analysed(records: list[dict], analyse: Callable[[Sequence[Sentence]], None], case: Callable[[str], str]) -> Pairs:
    teachers = list(map(sentence_from, records))
    ours = [shipped_models().from_words([case(word) for word in teacher.words]) for teacher in teachers]
    for sentence, teacher in zip(ours, teachers):
        sentence.starts = teacher.starts  # a spaCy pipeline sees the spaces
    analyse(ours)
    return list(zip(ours, teachers))


def report(label: str, figures: dict[str, float]) -> None:
    print(f"{label:44}", *(f"{name} {figure:.1f} " for name, figure in figures.items()))


def main(data: Path = typer.Option(...), baseline: str = "en_core_web_sm") -> None:
    carb, genres = (list(read_parses(data / f"parsed/{name}.jsonl.gz")) for name in ("carb-dev", "genres-dev"))
    models = shipped_models()
    ours = {"full parser": models.parse, "quick parser": models.parse_quickly, "tagger": models.tag}
    for model, analyse in [*ours.items(), ("baseline", SpacyModels(baseline).parse)]:
        for name, case in [("as written", str), ("lower case", str.lower), ("capitals", str.upper)]:
            report(f"{model}, carb-dev, {name}", scores(analysed(carb, analyse, case)))
        pairs, by_genre = analysed(genres, analyse, str), defaultdict(list)
        report(f"{model}, genres-dev", scores(pairs))
        if model != "tagger":
            for record, pair in zip(genres, pairs):
                by_genre[record["source"].removeprefix("genre_")].append(pair)
            figures = {genre: attachment(by_genre[genre]) for genre in sorted(by_genre)}
            report(f"{model}, attachment by genre", figures | {"mean": fmean(figures.values())})


if __name__ == "__main__":
    typer.run(main)
