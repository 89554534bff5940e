"""A real local Ray cluster."""

import json
import subprocess
from contextlib import suppress

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
from command import call
from hybrid_openie.discourse.sections import SECTION_CHARACTERS
from processes import COMMAND, SENTENCES, environment, eventually


def test_ray_gives_a_plain_runs_results_even_when_an_actor_is_killed(tmp_path):
    texts = [f"{one} {other}" for one in SENTENCES for other in SENTENCES] * 2
    texts += ['"I left. Al forged the cheques. I wept," Jo said.', "Jo must not:\n- sell tea"]
    story = "Marsh sells bread. Ines Varga is a baker. She founded Norvik.".ljust(SECTION_CHARACTERS - 2) + "\n\n"
    texts += [story * 2] * 2
    table = pa.table({"id": range(len(texts)), "text": texts, "title": [None, "Tomas Marsh"] * (len(texts) // 2)})
    pq.write_table(table, source := tmp_path / "in.parquet")
    process = subprocess.Popen([COMMAND, "extract-ray", source, "-o", tmp_path / "out"], env=environment())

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
    call("extract", source, "--jobs", 1, "-o", plain := tmp_path / "plain.jsonl")
    assert rows == [{**json.loads(line), "error": None} for line in plain.read_bytes().splitlines()]
    call("merge", tmp_path / "out", "-o", graph := tmp_path / "graph.jsonl")
    assert "Beavers" in graph.read_text()
