"""An output is what its name says, shows whether it is whole, and is replaced only by a good one."""

import csv
import gzip
import json
import os
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import pyarrow.parquet as pq
import pytest
from command import call
from hybrid_openie.cli import extract
from hybrid_openie.corpus import runs
from hybrid_openie.corpus.cells import guarded, value_of
from hybrid_openie.corpus.columns import TypeSystem, annotations
from hybrid_openie.corpus.results import read_results
from hypothesis import given
from hypothesis import strategies as st

TEXTS = ['=Jo sells "green", hot\ntea and cake.', "Yes.", "Zoë did not say that it works. '-5 is a number."]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/docs.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def results(name):
    return [asdict(result) for result in read_results([Path(name)], pytest.fail)]


@pytest.fixture
def interrupt(monkeypatch):
    """Runs `extract` until it has done two of its three documents."""

    def outcomes(work, *others):
        for number, outcome in enumerate(runs.outcomes(work, *others)):
            if number == 2:
                raise KeyboardInterrupt
            yield outcome

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(extract, "outcomes", outcomes)
            call("extract", "in", *arguments, status=130)

    monkeypatch.setattr(runs, "_UNIT_CHARACTERS", 1)
    return run


@pytest.mark.parametrize("name", ["r.csv", "r.tsv", "r.csv.gz", "r.parquet", "r.parquet.gz", "r.jsonl.gz"])
def test_each_format_holds_the_same_results(name):
    call("extract", "in", "-o", "whole.jsonl")
    call("extract", "in", "-o", name)
    assert results(name) == results("whole.jsonl")
    assert set(files()) == {"in/docs.jsonl", "whole.jsonl", ".whole.jsonl.progress", name, f".{name}.progress"}


def test_tables_are_tables_to_other_programs():
    Path("a.jsonl").write_text(
        '{"id": 1, "text": "=Jo sells tea and cake. Yes."}\n{"id": 2, "text": "a b c d e f g h i j"}'
    )
    for name in "r.csv", "r.parquet":
        said = call("extract", "a.jsonl", "-o", name, "--max-tokens", 9, status=1)
        assert "--lines" in said and "--max-tokens" in said
    with open("r.csv") as file:
        assert [(row["text"][:4], row["object"], bool(row["error"])) for row in csv.DictReader(file)] == [
            ("'=Jo", "tea", False), ("'=Jo", "cake", False), ("Yes.", "", False), ("a b ", "", True)
        ]  # fmt: skip
    rows = pq.read_table("r.parquet").to_pylist()
    assert [(row["document"], len(row["extractions"]), bool(row["error"])) for row in rows] == [
        (1, 2, False), (1, 0, False), (2, 0, True)
    ]  # fmt: skip
    assert "cannot be .graphml" in call("extract", "in", "-o", "r.graphml", status=2)


@given(st.text("'=-@ \t\ra", max_size=5))
def test_a_guarded_cell_is_no_formula_and_reads_back(text):
    assert not guarded(text).lstrip().startswith(tuple("=-@"))
    assert value_of(guarded(text), str) == text


def test_columns_follow_a_dataclass():
    @dataclass
    class Mention:
        place: tuple[int, int] | None
        kind: Literal["name", None]
        document: str | int | None

    @dataclass
    class Result:
        mentions: list[Mention]
        _private: object

    types = TypeSystem({str: "text", int: "number"}, lambda item: [item], dict)
    assert types.columns(annotations(Result)) == {
        "mentions": [{"place": ["number"], "kind": "text", "document": "text"}]
    }


@pytest.mark.parametrize("name", ["old.jsonl", "old.parquet"])
@pytest.mark.parametrize(
    "mistake", [["in", "--spacy-model", "none"], ["bad.csv"], ["empty.txt"], ["in", "--max-tokens", 1]]
)
def test_a_run_that_reads_nothing_changes_nothing(name, mistake):
    Path("bad.csv").write_text("a,b\n1,2\n")
    Path("empty.txt").touch()
    call("extract", "in", "-o", name)
    before = files()
    call("extract", *mistake, "-o", name, "--overwrite", status=2)
    assert files() == before


def test_nothing_is_overwritten_or_resumed_wrongly():
    (source := Path("a.txt")).write_text("Jo sells tea.")
    arguments = ["extract", source, "-o", output := Path("out.jsonl")]
    call(*arguments)
    written = output.read_bytes()
    call(*arguments, "--resume")
    assert "exists" in call(*arguments, status=2)
    assert "begun with shape triples" in call(*arguments, "--resume", "--shape", "clauses", status=2)
    assert "both an input and the output" in call("extract", source, "-o", source, "--overwrite", status=2)
    source.write_text("Al sells tea.")
    assert "not the same" in call(*arguments, "--resume", status=2)
    assert output.read_bytes() == written
    call(*arguments, "--overwrite")
    assert json.loads(output.read_text())["text"] == "Al sells tea."


def test_a_run_that_cannot_start_leaves_no_output():
    call("extract", "in", "-o", "new.jsonl", "--spacy-model", "none", status=2)
    assert list(files()) == ["in/docs.jsonl"]


def test_documents_in_an_input_folder_are_never_the_output():
    for _ in "alone", "among others":
        before = files()
        assert "both an input and the output" in call("extract", "in", "-o", "in/docs.jsonl", "--overwrite", status=2)
        assert files() == before
        Path("in/more.txt").write_text("Al sells tea.")
    for option in "--overwrite", "--overwrite", "--resume":
        call("extract", "in", "-o", "in/results.csv", option)
        assert len(results("in/results.csv")) == 5


@pytest.mark.parametrize("name", ["r.jsonl", "r.jsonl.gz", "r.csv", "r.parquet"])
def test_an_old_output_stays_until_its_replacement_is_whole(name, interrupt):
    call("extract", "in", "-o", "whole.jsonl")
    call("extract", "in", "-o", f"real-{name}", "--shape", "clauses")
    Path(name).symlink_to(f"real-{name}")
    Path(name).chmod(0o600)
    old = results(name)
    interrupt("-o", name, "--overwrite")
    assert results(name) == old
    for _ in range(2):
        call("extract", "in", "-o", name, "--resume")
        assert results(name) == results("whole.jsonl") != old
    assert Path(name).is_symlink() and Path(name).stat().st_mode & 0o777 == 0o600
    assert not [name for name in files() if "draft" in name]


@pytest.mark.parametrize("name", ["r.jsonl", "r.jsonl.gz"])
def test_an_interrupted_run_is_merged_only_if_asked(name, interrupt):
    interrupt("-o", name)
    Path(f"copy-{name}").write_bytes(Path(name).read_bytes())
    Path(name).write_bytes(Path(name).read_bytes()[:-9])  # as if killed in the middle of a write
    for path in name, f"copy-{name}":
        assert "--unfinished" in call("merge", path, "-o", "graph.jsonl", status=2)
    call("merge", f"copy-{name}", "-o", "graph.jsonl", "--unfinished")
    assert "cake" in Path("graph.jsonl").read_text()


def test_a_stream_shows_whether_it_is_whole(interrupt, capfdbinary):
    call("extract", "in", "-o", "whole.jsonl")
    call("extract", "in", "-o", "-")
    assert capfdbinary.readouterr().out == Path("whole.jsonl").read_bytes()
    interrupt()
    Path("cut.jsonl").write_bytes(capfdbinary.readouterr().out)
    assert "did not finish" in call("merge", "cut.jsonl", "-o", "graph.jsonl", status=2)


@pytest.mark.parametrize("name", ["pipe.jsonl.gz", "pipe.csv.gz"])
def test_a_named_pipe_is_written_to(name):
    os.mkfifo(name)
    with subprocess.Popen(["cat", name], stdout=subprocess.PIPE) as reader:
        call("extract", "in", "-o", name)
        Path("read").write_bytes(gzip.decompress(reader.stdout.read()))
    assert Path(name).is_fifo() and len(results("read")) == 4
