"""`hybrid-openie extract` as a real process."""

import gzip
import json
import os
import pty
import subprocess

import pytest
from command import call
from processes import COMMAND, SENTENCES, environment, kill_after_two_units, run


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_a_killed_run_resumes_to_the_same_bytes(tmp_path, name):
    texts = [sentence.ljust(20_000) for sentence in SENTENCES]  # several units, for next to no work
    (corpus := tmp_path / "lines.txt").write_text("\n".join(texts))
    whole, output, arguments = tmp_path / f"whole-{name}", tmp_path / name, ["extract", corpus, "--lines"]
    call(*arguments, "--jobs", 1, "-o", whole)
    kill_after_two_units(*arguments, "--jobs", 2, "-o", output)
    done = output.read_bytes()
    assert len(done) < whole.stat().st_size
    # A changed first byte would not survive if the work were redone; a torn last line must not.
    output.write_bytes(b"X" + done[1:] + b'{"torn')
    call(*arguments, "--jobs", 1, "-o", output, "--resume")
    assert output.read_bytes() == b"X" + whole.read_bytes()[1:]
    lines = (gzip.decompress if name.endswith("gz") else bytes)(whole.read_bytes()).splitlines()
    assert [json.loads(line)["text"] for line in lines] == texts


def test_bad_records_set_the_exit_status():
    done = run("extract", "--format", "jsonl", input='nonsense\n"Jo sells tea."\n' + json.dumps("a " * 2000), status=1)
    assert [len(json.loads(line)["extractions"]) for line in done.stdout.splitlines()] == [1, 0]
    assert "stdin, line 1" in done.stderr
    assert "more than 1000 tokens" in done.stderr


def on_terminal(*arguments):
    reading, writing = pty.openpty()
    process = subprocess.Popen(
        [COMMAND, *map(str, arguments)], stdout=writing, stderr=writing, env=environment(TERM="xterm")
    )
    os.close(writing)
    shown = b""
    with open(reading, "rb", buffering=0) as terminal, pytest.raises(OSError):
        while True:
            shown += terminal.read(9999)
    assert process.wait() == 0
    return shown.decode()


def test_a_terminal_gets_a_table_or_a_progress_bar(tmp_path):
    (short := tmp_path / "a.txt").write_text("Jo sells green \x1b[2J tea.")
    (bulky := tmp_path / "b.html").write_text(f"<!-- {'x' * 200_000} --><p>Al buys cups.</p>")  # a unit of its own
    table = on_terminal("extract", short, bulky)
    assert all(word in table for word in ["Subject", "sells", "buys"])
    assert "\x1b[2J" not in table and "{" not in table
    assert "Extracting" in on_terminal("extract", short, "-o", tmp_path / "out.jsonl")
