"""`hybrid-openie extract` as a real process."""

import gzip
import json
import os
import pty
import subprocess

import psutil
import pytest
from processes import COMMAND, SENTENCES, eventually, is_gone, run


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "lines.txt"
    path.write_text("\n".join(SENTENCES * 400))
    return path


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_a_killed_run_resumes_to_the_same_bytes(corpus, tmp_path, name):
    whole, output = tmp_path / f"whole-{name}", tmp_path / name
    run("extract", corpus, "--lines", "--jobs", 1, "--method", "reverb", "-o", whole)
    arguments = ["extract", str(corpus), "--lines", "--jobs", "2", "--method", "reverb", "-o", str(output)]
    process, progress = subprocess.Popen([COMMAND, *arguments]), tmp_path / f".{name}.progress"
    eventually(lambda: progress.exists() and json.loads(progress.read_text())["units"])
    workers = psutil.Process(process.pid).children()
    process.kill()
    process.wait()
    eventually(lambda: all(map(is_gone, workers)))
    done = output.read_bytes()
    assert len(done) < whole.stat().st_size
    # A changed first byte would not survive if the work were redone; a torn last line must not.
    output.write_bytes(b"X" + done[1:] + b'{"torn')
    run(*arguments, "--resume")
    assert output.read_bytes() == b"X" + whole.read_bytes()[1:]
    lines = (gzip.decompress if name.endswith("gz") else bytes)(whole.read_bytes()).splitlines()
    assert [json.loads(line)["text"] for line in lines] == SENTENCES * 400


def test_nothing_is_overwritten_or_resumed_wrongly(tmp_path):
    (source := tmp_path / "a.txt").write_text("Jo sells tea.")
    run("extract", tmp_path, "-o", output := tmp_path / "out.jsonl")
    written = output.read_bytes()
    run("extract", tmp_path, "-o", output, "--resume")
    assert "exists" in run("extract", source, "-o", output, status=2).stderr
    assert (
        "begun with shape triples"
        in run("extract", source, "-o", output, "--resume", "--shape", "clauses", status=2).stderr
    )
    assert "both an input and the output" in run("extract", source, "-o", source, "--overwrite", status=2).stderr
    source.write_text("Al sells tea.")
    assert "not the same" in run("extract", source, "-o", output, "--resume", status=2).stderr
    assert output.read_bytes() == written
    run("extract", source, "-o", output, "--overwrite")
    assert json.loads(output.read_text())["text"] == "Al sells tea."


def test_bad_records_set_the_exit_status():
    done = run("extract", "--format", "jsonl", input='nonsense\n"Jo sells tea."\n' + json.dumps("a " * 2000), status=1)
    assert [len(json.loads(line)["extractions"]) for line in done.stdout.splitlines()] == [1, 0]
    assert "stdin, line 1" in done.stderr
    assert "more than 1000 tokens" in done.stderr


def on_terminal(*arguments, **options):
    reading, writing = pty.openpty()
    process = subprocess.Popen(
        [COMMAND, *map(str, arguments)], stdout=writing, stderr=writing, env={**os.environ, "TERM": "xterm"}, **options
    )
    os.close(writing)
    shown = b""
    with open(reading, "rb", buffering=0) as terminal, pytest.raises(OSError):
        while True:
            shown += terminal.read(9999)
    assert process.wait() == 0
    return shown.decode()


def test_a_terminal_gets_a_table_or_a_progress_bar(corpus, tmp_path):
    (short := tmp_path / "a.txt").write_text("Jo sells green \x1b[2J tea.")
    table = on_terminal("extract", short)
    assert all(word in table for word in ["Subject", "sells", "tea"])
    assert "\x1b[2J" not in table
    assert "Extracting" in on_terminal("extract", corpus, "--method", "reverb", "-o", tmp_path / "out.jsonl")
