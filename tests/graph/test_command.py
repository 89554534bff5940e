"""`hybrid-openie merge`: what it reads, and where it writes."""

import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest
from command import call
from hybrid_openie.corpus.database import connected, scratch_database
from processes import COMMAND, eventually

RELEASED = Path(__file__).parent / "released-0.1.0"
"""What that release wrote, and what its `merge --unasserted --pronouns` made of it. Never write these anew."""
RESULTS = RELEASED / "extract.jsonl"


@pytest.fixture
def graph():
    call("merge", RESULTS, "-o", "graph.jsonl")
    return Path("graph.jsonl").read_bytes()


def listed(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def facts(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.parametrize("name", ["extract.jsonl", "extract-ray"])
def test_what_release_0_1_0_wrote_merges_whole(name):
    call("merge", RELEASED / name, "--unasserted", "--pronouns", "-o", "graph.jsonl")
    then = facts(RELEASED / f"{Path(name).stem}.merged.jsonl")
    now = [{field: fact[field] for field in then[0]} for fact in facts("graph.jsonl")]
    for fact in *then, *now:
        fact["sources"].sort(key=str)
    assert sorted(now, key=str) == sorted(then, key=str)


@pytest.mark.parametrize("name", ["results.csv", "results.parquet"])
def test_it_wrote_lines_under_any_name(name, graph):
    call("merge", shutil.copy(RESULTS, name), "-o", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == graph


def test_its_interrupted_runs_merge_unchecked_and_are_not_resumed(graph):
    Path("cut.jsonl").write_bytes(RESULTS.read_bytes() + b'{"format_ver')
    shutil.copy(RELEASED / ".extract.jsonl.progress", ".cut.jsonl.progress")
    assert "not a line of JSON" in call("merge", "cut.jsonl", "-o", "again.jsonl", status=1)
    assert Path("again.jsonl").read_bytes() == graph
    Path("a.txt").write_text("Jo sells tea.")
    assert "another version" in call("extract", "a.txt", "-o", "cut.jsonl", "--resume", status=2)


def test_unfinished_runs_of_ray_and_the_service_are_refused():
    Path(shutil.copytree(RELEASED / "extract-ray", "ray"), ".unfinished").touch()
    Path("stream.jsonl").write_bytes(RESULTS.read_bytes() + b'{"problem": {"status": 503}}\n')
    for name in "ray", "stream.jsonl":
        assert "did not finish" in call("merge", name, "-o", f"{name}.csv", status=2)
        call("merge", name, "-o", f"{name}.csv", "--unfinished")


@pytest.mark.parametrize("content", ["", "nonsense\n", '{"text": "Jo sells tea."}\n'])
def test_a_graph_is_not_replaced_when_nothing_is_read(content, graph):
    Path("bad.jsonl").write_text(content)
    assert "no result could be read" in call("merge", "bad.jsonl", "-o", "graph.jsonl", "--overwrite", status=2)
    assert Path("graph.jsonl").read_bytes() == graph


def test_links_pipes_gzip_and_standard_output(graph, capfdbinary):
    Path("private").touch(0o600)
    Path("link.jsonl").symlink_to("private")
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        for name in "pipe", "link.jsonl", "graph.jsonl.gz", "-":
            call("merge", RESULTS, "-o", name, "--overwrite")
        assert reader.stdout.read() == capfdbinary.readouterr().out == Path("private").read_bytes() == graph
    assert gzip.decompress(Path("graph.jsonl.gz").read_bytes()) == graph
    assert (
        Path("pipe").is_fifo() and Path("link.jsonl").is_symlink() and Path("private").stat().st_mode & 0o777 == 0o600
    )
    assert listed() == ["graph.jsonl", "graph.jsonl.gz", "link.jsonl", "pipe", "private"]
    assert "not a folder" in call("merge", RESULTS, "-o", "private", "--format", "neo4j", "--overwrite", status=2)


def test_a_terminated_merge_leaves_nothing():
    with subprocess.Popen([COMMAND, "merge", "-", "-o", "graph.csv"], stdin=subprocess.PIPE) as process:
        eventually(lambda: list(Path().glob(".*/passages.jsonl")))
        process.terminate()
        assert process.wait(60) == 143
    assert listed() == []


@pytest.mark.parametrize("name", ["q?", "~", "md:x", "a=[1]*", "a\\b?", os.fsdecode(b"\xff")], ids=ascii)
def test_a_folders_name_means_nothing(name, graph):
    Path(name).mkdir()
    call("merge", RESULTS, "-o", stored := f"{name}/it's?.duckdb")
    call("merge", RESULTS, "--into", stored)
    call("merge", stored, "-o", f"{name}/graph.parquet")
    assert listed(name) == ["graph.parquet", "it's?.duckdb"]
    shutil.move(f"{name}/graph.parquet", "moved.parquet")
    assert len(duckdb.read_parquet("moved.parquet")) == graph.count(b"\n")


def test_duckdb_fetches_nothing_and_memory_is_blamed_only_for_itself():
    settings = "SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions')"
    assert connected().execute(settings).fetchone() == (False, False)
    assert "not an amount of memory" in call("merge", RESULTS, "-o", "g.csv", "--memory", "lots", status=2)
    assert "raise --memory" in call("merge", RESULTS, "-o", "g.csv", "--memory", "10KB", status=2)
    with pytest.raises(OSError, match="no-such-file"), scratch_database(Path()) as (database, _):
        database.read_csv("no-such-file")
