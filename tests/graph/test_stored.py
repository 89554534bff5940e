"""Keeping a graph: changes, failures and readers."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import duckdb
import pytest
from command import call
from hybrid_openie import Graph
from hybrid_openie.corpus.database import connected
from hybrid_openie.graph import files
from hybrid_openie.graph.memory import merge_results
from processes import COMMAND
from written import document, save

ALICE, CAROL = (f"[{name} Lee||PERSON] / leads / [Acme||ORG]" for name in ("Alice", "Carol"))


def exported(graph="g.duckdb", *options):
    call("merge", graph, "-o", "export.jsonl", "--overwrite", *options)
    return [json.loads(line) for line in Path("export.jsonl").read_text().splitlines()]


def leaders():
    with Graph.open("g.duckdb") as graph:
        return sorted(fact.subject for fact in graph.about("Acme"))


def into(*documents, options=(), status=0):
    return call("merge", save("change.jsonl", *documents), "--into", "g.duckdb", *options, status=status)


@pytest.fixture
def stored():
    results = save("r.jsonl", document(1, ALICE), document(2, "Beavers / build / dams", "?Otters / build / dams"))
    assert "2 added, 0 replaced" in call("merge", results, "-o", "g.duckdb")


SUBJECTS = [
    "[Norvik||ORG]", "[Norvik]", "Norvik", "[Norvik||PLACE]", "[Ines Varga||PERSON]", "[Varga|Ines Varga|PERSON]",
    "[Varga||PERSON]", "[She|Ines Varga|PERSON]", "[IMF||ORG]", "The firm", "Beavers", "beavers", "it",
    "the baker [Ines Varga||PERSON]", "the mayor of [Norvik||PLACE]", "[Bank of Norvik||ORG]", "[Bank of Ideas||ORG]",
]  # fmt: skip
ALIASES = [
    (f"[{name}||ORG] ([IMF|{name}|ORG]) lends.", f"{name} / lends") for name in ("Iron Mill Fund", "Irish Milk Farms")
]


def any_document(name, chance):
    def sentence():
        triple = chance.choice(SUBJECTS), chance.choice(["sells", "sold [Norvik] to"]), chance.choice(SUBJECTS)
        return chance.choice(ALIASES) if chance.random() < 0.15 else " / ".join(triple[: chance.choice([2, 3, 3])])

    sentences = [sentence() for _ in range(chance.choice([0, 1, 3, 20]))]
    return document(name, *sentences, title=chance.choice([None, "Varga", "Norvik"]))


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_give_the_graph_of_the_documents_that_are_left(seed):
    chance = random.Random(seed)
    held = {0: document(0, ALICE)}
    call("merge", save("r.jsonl", *held.values()), "-o", "g.duckdb")
    for step in range(10):
        if len(held) > 1 and chance.random() < 0.3:
            call("merge", "--into", "g.duckdb", "--remove", held.pop(chance.choice(list(held)))[0].document)
        else:
            new = {name: any_document(name, chance) for name in chance.sample(range(8), 2)}
            assert f"{len(new.keys() - held)} added, {len(new.keys() & held)} replaced" in into(*new.values())
            held |= new
        if step % 5 == 4:
            call(
                "merge",
                save("r.jsonl", *chance.sample(list(held.values()), len(held))),
                "-o",
                "fresh.duckdb",
                "--overwrite",
            )
            assert exported() == exported("fresh.duckdb") == exported("r.jsonl")
    in_memory = merge_results(result for name in sorted(held) for result in held[name]).facts
    assert sorted(map(asdict, in_memory), key=lambda fact: -fact["count"]) == exported()
    with Graph.open("g.duckdb") as changed, Graph.open("fresh.duckdb") as fresh:
        assert changed.about("Varga") == fresh.about("Varga") != []
        assert changed.search("Who sold Norvik?") == fresh.search("Who sold Norvik?") != []


def test_a_new_version_replaces_the_old(stored):
    assert "0 added, 1 replaced" in into(document("1", CAROL))
    assert leaders() == ["Carol Lee"]
    call("merge", "r.jsonl", "change.jsonl", "-o", "both.jsonl")
    assert "Alice" not in Path("both.jsonl").read_text()


def test_a_removed_document_is_in_no_answer_or_export(stored):
    assert "no document has the id '3'" in call("merge", "--into", "g.duckdb", "--remove", 1, "--remove", 3, status=2)
    assert leaders() == ["Alice Lee"]
    assert "1 removed" in call("merge", "--into", "g.duckdb", "--remove", 1)
    with Graph.open("g.duckdb") as graph:
        assert graph.search("Alice") == graph.about("Alice Lee") == []
    for name in "e.graphml", "e.nt", "e.csv", "e.duckdb":
        call("merge", "g.duckdb", "-o", name)
        assert b"Alice" not in Path(name).read_bytes()
    assert exported("e.duckdb") == exported()


def test_another_sources_id_neither_joins_nor_replaces_unasked(stored):
    other = document(1, CAROL, source="b.csv")
    assert "--source docs.jsonl" in into(other, status=2)
    assert leaders() == ["Alice Lee"]
    assert "1 added, 0 replaced" in into(other, options=["--beside"])
    assert "0 added, 1 replaced" in into(other)
    assert leaders() == ["Alice Lee", "Carol Lee"]
    assert "say which by --source" in call("merge", "--into", "g.duckdb", "--remove", 1, status=2)
    call("merge", "--into", "g.duckdb", "--remove", 1, "--source", "b.csv")
    assert "1 replaced" in into(other, options=["--source", "docs.jsonl"])
    assert leaders() == ["Carol Lee"]


def test_documents_that_nothing_tells_apart_are_all_kept():
    a, b = save("a.jsonl", document(1, ALICE, source=None)), save("b.jsonl", document(1, CAROL, source=None))
    call("merge", a, b, "-o", "g.duckdb")
    for name in "Dan", "Eve":
        into(document("stdin", f"{name} Lee / leads / [Acme||ORG]", source="stdin"))
    assert leaders() == ["Alice Lee", "Carol Lee", "Dan Lee", "Eve Lee"]


@pytest.mark.parametrize(("name", "text", "empty"), [("a.txt", "{}", ""), ("a.md", "{}", "\n"), ("a.jsonl", '{{"id": 1, "text": "{}"}}', '{"id": 1, "text": null}')])  # fmt: skip
def test_a_document_that_has_become_empty_loses_its_facts(name, text, empty):
    for content, results, option in (text.format("Alice leads Acme."), "r.jsonl", "-o"), (empty, "r.csv", "--into"):
        Path(name).write_text(content)
        call("extract", name, "-o", results)
        call("merge", results, option, "g.duckdb")
        assert len(leaders()) == (option == "-o")


def test_a_graph_keeps_its_options_and_an_export_may_differ(stored):
    assert (len(exported()), len(exported("g.duckdb", "--unasserted"))) == (2, 3)
    call("merge", "--into", "g.duckdb", "--unasserted")
    into(document(3, CAROL))
    assert (len(exported()), len(exported("g.duckdb", "--no-unasserted"))) == (4, 3)


def test_other_files_are_named_for_what_they_are(stored):
    duckdb.connect("other.duckdb").close()
    Path("cut.duckdb").write_bytes(Path("g.duckdb").read_bytes()[:5000])
    with duckdb.connect("g.duckdb") as database:
        database.execute("UPDATE hybrid_openie SET format_version = 2")
    causes = {"g.duckdb": "needs a newer", "other.duckdb": "no graph", "r.jsonl": "not a stored graph", "no.duckdb": "does not exist", "cut.duckdb": "cannot open"}  # fmt: skip
    for name, cause in causes.items():
        assert cause in call("search", name, "Who?", status=2)
        assert cause in call("merge", "--into", name, "--remove", 1, status=2)


def test_an_open_graph_holds_up_no_change_and_answers_from_the_latest(stored):
    with Graph.open("g.duckdb") as graph:
        assert graph.search("Alice")
        into(document(1, CAROL))
        assert (graph.search("Alice"), graph.about("Acme")[0].subject) == ([], "Carol Lee")
        call("merge", "r.jsonl", "-o", "g.duckdb", "--overwrite")
        assert graph.search("Alice")
    with pytest.raises(ValueError, match="closed"):
        graph.about("Acme")


def test_a_reader_is_told_of_a_long_change(stored, monkeypatch):
    monkeypatch.setattr(files, "READER_PATIENCE", 0.1)
    with files.writing(connected(), Path("g.duckdb"), Path()):
        assert "is being changed" in call("search", "g.duckdb", "Who?", status=2)


KILLED = """
import os, sys
from hybrid_openie.cli.main import app
from hybrid_openie.graph import changes

def add(database, *arguments, add=changes.add):
    add(database, *arguments)
    if sys.argv[1] == "committed":
        database.commit()
    os.kill(os.getpid(), 9)

changes.add = add
app(["merge", "change.jsonl", "--into", "g.duckdb"])
"""


@pytest.mark.parametrize(("when", "leader"), [("begun", "Alice Lee"), ("committed", "Carol Lee")])
def test_a_kill_leaves_the_old_graph_or_the_new(when, leader, stored):
    save("change.jsonl", document(1, CAROL))
    assert subprocess.run([sys.executable, "-c", KILLED, when]).returncode == -signal.SIGKILL
    assert leaders() == [leader]
    call("merge", save("other.jsonl", document(7, "Eve Lee / leads / [Acme||ORG]")), "-o", "g.duckdb", "--overwrite")
    assert leaders() == ["Eve Lee"]


@pytest.mark.parametrize("room", [500, 40_000, 400_000])
def test_a_full_disk_leaves_the_old_graph_or_the_new(room, stored):
    save(
        "change.jsonl", document(1, CAROL), *(document(n, f"Jo / sells / {os.urandom(40).hex()}") for n in range(3, 40))
    )
    before = exported()
    done = subprocess.run(
        [COMMAND, "merge", "change.jsonl", "--into", "g.duckdb"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
    )
    assert done.returncode in (0, 2) and b"Traceback" not in done.stderr
    assert exported() == before if done.returncode else len(exported()) == 39
    into(document(1, CAROL))
    assert leaders() == ["Carol Lee"]
