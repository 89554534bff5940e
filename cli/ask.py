"""`hybrid-openie search` and `about`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import orjson
import typer

from .terminal import exiting_on_signals, print_table, warn

if TYPE_CHECKING:
    from ..graph.facts import Fact
    from ..graph.hits import Evidence, Hit

GraphArgument = Annotated[Path, typer.Argument(help="A .duckdb file that `merge` wrote.")]


def search(
    graph: GraphArgument,
    question: str,
    top: Annotated[int, typer.Option(min=1, help="How many documents to give.")] = 5,
) -> None:
    """Find the best documents for a question, each with the facts and sentences that led to it."""
    from ..graph.stored import Graph

    with exiting_on_signals(), Graph.open(graph) as opened:
        hits = opened.search(question, top)
    if not hits:
        warn("no document has a word of that question")
    elif _is_terminal():
        print_table(["Document", "Score", "Fact", "Sentence"], (row for hit in hits for row in _hit_rows(hit)))
    else:
        _print_lines(hits)


def about(graph: GraphArgument, name: str) -> None:
    """Give an entity's facts, by any of its names."""
    from ..graph.stored import Graph

    with exiting_on_signals(), Graph.open(graph) as opened:
        facts = opened.about(name)
    if not facts:
        warn("no fact is about anything of that name")
    elif _is_terminal():
        rows = ([_worded(f), str(f.count), f"{f.probability:.2f}", str(f.sources[0].document)] for f in facts)
        print_table(["Fact", "Sentences", "Probability", "First in"], rows)
    else:
        _print_lines(facts)


def _is_terminal() -> bool:
    return sys.stdout.isatty()


def _worded(fact: "Fact | Evidence") -> str:
    words = " | ".join(filter(None, [fact.subject, fact.relation, fact.object, *fact.arguments]))
    return words if fact.asserted else f"{words} (not asserted)"


def _hit_rows(hit: "Hit") -> Iterator[list[str]]:
    heading = [f"{hit.document} ({hit.title})" if hit.title else str(hit.document), f"{hit.score:.2f}"]
    if not hit.facts:
        yield [*heading, "", hit.text]
    shown = None
    for fact in hit.facts:
        origin = "" if fact.document == hit.document else f"[{fact.document}] "
        yield [*heading, _worded(fact), "" if fact.sentence == shown else origin + fact.sentence]
        heading, shown = ["", ""], fact.sentence


def _print_lines(records: Sequence[object]) -> None:
    sys.stdout.buffer.write(b"".join(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records))
    sys.stdout.buffer.flush()
