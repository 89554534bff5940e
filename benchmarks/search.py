"""How well questions find their passages, and how well the graph joins: `python benchmarks/search.py --data DIR`."""

import gzip
import json
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bm25s
import numpy as np
import typer
from hybrid_openie.cli.main import app
from hybrid_openie.corpus.database import scratch_database
from hybrid_openie.corpus.results import read_results
from hybrid_openie.discourse.references.lexicon import PRONOUNS
from hybrid_openie.graph import files
from hybrid_openie.graph.hits import Searcher
from hybrid_openie.graph.memory import Merged, merge_results
from hybrid_openie.graph.phrases import capitalised, is_date, is_named, unqualified
from hybrid_openie.graph.statements import Selection
from hybrid_openie.routers import SentenceResult
from scipy import sparse
from Stemmer import Stemmer

Row = dict[str, Any]
Ranker = Callable[[str], Sequence[str]]
_TITLE_WEIGHT, _DAMPING, _STEPS, _SEEDS = 6, 0.5, 20, 2


def _plain(text: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", " ".join(re.findall(r"\w+", re.sub(r"[.'’]", "", text.lower()))))


class Baselines:
    def __init__(self, passages: list[Row]) -> None:
        self._ids, self._bm25 = [passage["id"] for passage in passages], bm25s.BM25(k1=1.2)
        self._bm25.index(self._words([f"{p['title']} {p['text']}" for p in passages]), show_progress=False)
        self._nodes: dict[str, int] = {}
        edges = sparse.dok_array((len(passages), 100 * len(passages)))
        for row, passage in enumerate(passages):
            names = {_plain(name): 1 for _, name in capitalised(passage["text"])}
            for name, weight in (names | {_plain(unqualified(passage["title"])): _TITLE_WEIGHT}).items():
                edges[row, self._nodes.setdefault(name, len(self._nodes))] = weight
        ties = edges.tocsr()[:, : len(self._nodes)]
        both = sparse.block_array([[None, ties], [ties.T, None]]).tocsr()
        self._step = both @ sparse.diags_array(1 / both.sum(0))

    @staticmethod
    def _words(texts: list[str]) -> Any:
        return bm25s.tokenize(texts, stemmer=Stemmer("english"), return_ids=False, show_progress=False)

    def _ranked(self, scores: np.ndarray) -> list[str]:
        return [self._ids[row] for row in np.argsort(-scores[: len(self._ids)], kind="stable")[:10]]

    def bm25(self, question: str) -> list[str]:
        return self._ranked(self._bm25.get_scores(self._words([question])[0]))

    def walk(self, question: str) -> list[str]:
        """Personalised PageRank between passages and their capitalised words, seeded by BM25 and the question's."""
        scores, names = self._bm25.get_scores(self._words([question])[0]), np.zeros(len(self._nodes))
        scores[np.argsort(-scores)[_SEEDS:]] = 0
        for name in {_plain(name) for _, name in capitalised(question)} & self._nodes.keys():
            names[self._nodes[name]] = 1 / self._step[[len(self._ids) + self._nodes[name]]].nnz
        weights = seeds = np.append(scores / scores.sum(), names / (names.sum() or 1))
        for _ in range(_STEPS):
            weights = (1 - _DAMPING) * seeds + _DAMPING * (self._step @ weights)
        return self._ranked(weights)


def _recalls(ranker: Ranker, questions: list[Row]) -> str:
    ranked = [(ranker(question["question"]), set(question["passages"])) for question in questions]
    shares = [[len(wanted.intersection(found[:top])) / len(wanted) for found, wanted in ranked] for top in (2, 5, 10)]
    return " | ".join(f"{np.mean(row):.3f} ± {np.std(row) / len(row) ** 0.5:.3f}" for row in shares)


def _bridges(graph: Merged, questions: list[Row]) -> str:
    """A bridge counts if an earlier hop's answer names a node that facts of both hops' passages touch."""
    touched, named = defaultdict(set), defaultdict(set)
    for fact in graph.facts:
        for node in fact.subject_id, fact.object_id, *(link.id for link in fact.links):
            touched[node].update(source.document for source in fact.sources)
    for node in graph.nodes:
        for name in node.name, *node.aliases:
            named[_plain(name)].add(node.id)
    bridges = [
        (question["hops"][int(number) - 1], hop)
        for question in questions
        for hop in question["hops"]
        for number in re.findall(r"#(\d)", hop["question"])
    ]
    joined = sum(
        any({a["passage"], b["passage"]} <= touched[n] for n in named[_plain(a["answer"])]) for a, b in bridges
    )
    return f"{joined} of {len(bridges)}"


def _pronouns(results: list[SentenceResult]) -> float:
    third = {word for word, pronoun in PRONOUNS.items() if pronoun.person != "I"}
    triples = [e.resolved or e for result in results for e in result.extractions if e.asserted]
    return sum(not third.isdisjoint((t.subject.lower(), t.object.lower())) for t in triples) / len(triples)


def _largest(graph: Merged) -> str:
    edges = Counter(n for f in graph.facts for n in {f.subject_id, f.object_id, *(link.id for link in f.links)})
    largest = sorted(graph.nodes, key=lambda node: -edges[node.id])[:50]
    nameless = [node.name for node in largest if not (is_named(node.name) or is_date(node.name))]
    return f"{', '.join(f'{node.name} ({edges[node.id]})' for node in largest)}\nnameless among them: {nameless}"


def main(data: Path = typer.Option(...), results: Path | None = typer.Option(None, help="Of those passages.")) -> None:
    source = data / "questions/musique-passages.jsonl.gz"
    passages = list(map(json.loads, gzip.decompress(source.read_bytes()).splitlines()))
    questions = list(map(json.loads, (data / "questions/musique-questions.jsonl").read_bytes().splitlines()))
    with tempfile.TemporaryDirectory() as folder, scratch_database(None) as (database, _):
        if not results:
            app(["extract", str(source), "-o", str(results := Path(folder, "results.jsonl"))], standalone_mode=False)
        app(["merge", str(results), "-o", str(stored := Path(folder, "graph.duckdb"))], standalone_mode=False)
        with files.reading(database, stored):
            ours, baselines = Searcher(database, Selection()), Baselines(passages)
            rankers: dict[str, Ranker] = {
                "BM25": baselines.bm25,
                "A walk over capitalised words": baselines.walk,
                "search, without relations": lambda text: [str(hit.document) for hit in ours.search(text, 10, False)],
                "search": lambda text: [str(hit.document) for hit in ours.search(text, 10)],
            }
            print("| Recall at | 2 | 5 | 10 |")
            for name, ranker in rankers.items():
                print(f"| {name} | {_recalls(ranker, questions)} |")
        read = list(read_results([results], print))
    graph = merge_results(read)
    print(f"bridges: {_bridges(graph, questions)}")
    print(f"asserted triples with a third-person pronoun: {_pronouns(read):.1%}")
    print(f"largest nodes: {_largest(graph)}")


if __name__ == "__main__":
    typer.run(main)
