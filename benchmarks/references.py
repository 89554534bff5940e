"""How well references are resolved on the development sets, and what that adds to a document's time."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import typer
from hybrid_openie.discourse.references.lexicon import PRONOUNS
from hybrid_openie.discourse.sections import split
from hybrid_openie.evaluation.references import Document, Tally, read_documents, score_gap, score_names, score_pronouns
from hybrid_openie.routers import Mention, Method, Pipeline, SentenceResult

_TIMED_CHARACTERS, _RUNS = 150_000, 5


def results_of(pipeline: Pipeline, documents: Sequence[Document]) -> list[SentenceResult]:
    items = (item for number, own in enumerate(documents) for item in split(own["text"], number, own.get("title")))
    return pipeline.extract_items(items)


def with_mentions(pipeline: Pipeline, documents: Sequence[Document]) -> list[tuple[Document, list[Mention]]]:
    mentions: dict[object, list[Mention]] = {number: [] for number in range(len(documents))}
    for result in results_of(pipeline, documents):
        mentions[result.document] += result.mentions
    return list(zip(documents, mentions.values()))


def print_scores(pipeline: Pipeline, folder: Path) -> None:
    read = {
        name: with_mentions(pipeline, read_documents(folder / f"{name}.jsonl.gz"))
        for name in ("ontogum", "redocred", "gap", "winobias")
    }
    rows = {
        "pronouns, OntoGUM": (score_pronouns, read["ontogum"]),
        "pronouns, its Wikipedia articles": (
            score_pronouns,
            [r for r in read["ontogum"] if "wikipedia" in r[0]["url"]],
        ),
        "pairs of mentions, Re-DocRED": (score_names, read["redocred"]),
        "pairs of spellings, Re-DocRED": (partial(score_names, each_spelling_once=True), read["redocred"]),
        "pairs of mentions, exact spans": (partial(score_names, least_overlap=0.999), read["redocred"]),
        "pairs of mentions, any overlap": (partial(score_names, least_overlap=0), read["redocred"]),
        "GAP": (score_gap, read["gap"]),
        "WinoBias, type 1": (score_pronouns, [r for r in read["winobias"] if "type1" in r[0]["genre"]]),
    }
    for name, (score, resolved) in rows.items():
        tally = sum((score(*own) for own in resolved), Tally())
        print(f"{name:34} P {tally.precision:.3f}  R {tally.recall:.3f}  F1 {tally.f1:.3f}  ({tally.made} made)")


def print_pronouns_left(pipeline: Pipeline, documents: Sequence[Document]) -> None:
    third_person = {word for word, pronoun in PRONOUNS.items() if pronoun.person != "I"}
    facts = [fact for result in results_of(pipeline, documents) for fact in result.extractions if fact.asserted]
    for name, phrases in (("before", facts), ("after", [fact.resolved or fact for fact in facts])):
        left = sum(not third_person.isdisjoint((own.subject.lower(), own.object.lower())) for own in phrases)
        print(f"asserted triples with a pronoun for an argument, {name}: {left / len(facts):.1%}")


def print_cost(method: Method, name: str, documents: Sequence[Document]) -> None:
    """The best of several runs of each, in turn."""
    sample, size = [], 0
    while size < _TIMED_CHARACTERS:
        sample.append(documents[len(sample)])
        size += len(sample[-1]["text"])
    best, sentences = {Pipeline(method, resolve=resolve): float("inf") for resolve in (False, True)}, 0
    for pipeline in [*best] * _RUNS:
        began = time.process_time()
        sentences = len(results_of(pipeline, sample))
        best[pipeline] = min(best[pipeline], time.process_time() - began)
    without, whole = best.values()
    print(f"{name:10} {without / sentences * 1e6:.0f} µs a sentence, and {whole / without - 1:.0%} more to resolve")


def main(data: Path = typer.Option(...), method: Method = "auto", scores: bool = True, cost: bool = True) -> None:
    passages = read_documents(data / "questions/musique-passages.jsonl.gz")
    if scores:
        print_scores(Pipeline(method), data / "references/dev")
        print_pronouns_left(Pipeline(method), passages)
    if cost:
        print_cost(method, "Wikipedia", passages)
        for genre in ("news", "fiction"):
            print_cost(method, genre, read_documents(data / f"genres/{genre}.jsonl.gz"))


if __name__ == "__main__":
    typer.run(main)
