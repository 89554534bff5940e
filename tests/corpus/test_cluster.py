"""A real local Ray cluster."""

import json
import subprocess
from contextlib import suppress

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
from processes import COMMAND, SENTENCES, eventually, run


def test_ray_gives_a_plain_runs_results_even_when_an_actor_is_killed(tmp_path):
    texts = [f"{one} {other}" for one in SENTENCES for other in SENTENCES] * 6
    texts += ['"I left. Al forged the cheques. I wept," Jo said.', "Jo must not:\n- sell tea"]
    table = pa.table({"id": range(len(texts)), "text": texts, "title": [None, "Notes"] * (len(texts) // 2)})
    pq.write_table(table, source := tmp_path / "in.parquet")
    process = subprocess.Popen([COMMAND, "extract-ray", source, "-o", tmp_path / "out"])

    def busy_actor():
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "_Extractor" in (title := "".join(child.cmdline())) and ".submit" in title:
                    return child
        return None

    try:
        eventually(busy_actor, 120).kill()
        assert (tmp_path / "out" / ".unfinished").exists()
        assert process.wait(200) == 0
    finally:
        process.terminate()
    rows = sorted(pq.read_table(tmp_path / "out").to_pylist(), key=lambda row: (row["document"], row["start"]))
    assert rows == [{**json.loads(line), "error": None} for line in run("extract", source).stdout.splitlines()]
    run("merge", tmp_path / "out", "-o", graph := tmp_path / "graph.jsonl")
    assert "Beavers" in graph.read_text()
