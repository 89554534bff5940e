"""The command reads a document as Python does."""

import orjson
from hybrid_openie import Pipeline
from hybrid_openie.corpus import runs
from hybrid_openie.corpus.readers import Reader
from hybrid_openie.corpus.records import ReadOptions
from hybrid_openie.discourse import sections, stage
from hybrid_openie.routers import Options


def extracted(path):
    outcomes = runs.outcomes(runs.units(Reader([path], ReadOptions())), Options("reverb"), jobs=1)
    lines = b"".join(outcome.lines for outcome in outcomes).splitlines()
    heading = "format_version", "source", "title"
    return [{name: value for name, value in orjson.loads(line).items() if name not in heading} for line in lines]


def test_a_long_file_gives_pythons_results(tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "SECTION_CHARACTERS", 1000)
    monkeypatch.setattr(sections, "_SEARCHED_FOR_AN_END", 200)
    monkeypatch.setattr(runs, "_UNIT_CHARACTERS", 300)
    text = 'Jo said: "I left.\n\n"Al forged the cheques. I wept."\n\nTenants must not:\n\n- keep pets\n\n' * 60
    (path := tmp_path / "long.txt").write_text(text)
    assert extracted(path) == orjson.loads(orjson.dumps(Pipeline("reverb").extract(text, str(path))))


def test_titles_reach_the_stage(tmp_path, monkeypatch):
    titles = []
    monkeypatch.setattr(stage, "PASSES", [lambda section: iter([titles.append(section[0].item.title)])])
    (path := tmp_path / "rows.csv").write_text("title,text\nTea,Jo sells it.\n,Al sells jam.\n")
    extracted(path)
    assert titles == ["Tea", None]
