"""A long document gives the same results however it is read."""

from itertools import product

import orjson
import pytest
from command import call
from hybrid_openie import Pipeline
from hybrid_openie.corpus import runs
from hybrid_openie.discourse.sections import SECTION_CHARACTERS, split
from hybrid_openie.service.client import Client
from processes import kill_after_two_units, run

TITLE = "Tomas Marsh"
STORY = (
    "Marsh sells bread. {0} {1} is a baker. She founded Norvik in 1921. {1} sold her shop to the World Grain Fund "
    '(WGF). "I left. My partner forged the cheques. I wept," she said. The WGF must not:\n- sell tea\n- keep it\n\n'
)
STORIES = [STORY.format(*name) for name in product(["Ines", "Anna", "Mary"], ["Varga", "Holt", "Reyl"])]
# Spaces make sections at no cost. The first has more sentences than a batch, and the last has none.
TEXT = "".join(
    part.ljust(SECTION_CHARACTERS - 2) + "\n\n"
    for part in [STORIES[0] + "Oh.\n\n" * 1990 + "".join(STORIES), STORIES[1] * 20, *STORIES[2:5], "***"]
)


@pytest.fixture(scope="module")
def expected():
    results = Pipeline().extract(TEXT, "story", title=TITLE)
    assert sum(not item.follows for item in split(TEXT)) == 5
    last = {(TEXT[m.start : m.end], m.entity) for r in results if r.start >= 4 * SECTION_CHARACTERS for m in r.mentions}
    assert last >= {("Marsh", TITLE), ("She", "Anna Holt"), ("Holt", "Anna Holt"), ("WGF", "World Grain Fund")}
    return results


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "story.jsonl").write_bytes(orjson.dumps({"id": "story", "title": TITLE, "text": TEXT}))
    return path


def as_json(results):
    return orjson.loads(orjson.dumps(results))


def read_back(path, title=TITLE):
    """Without the fields that only a file has."""
    lines = list(map(orjson.loads, path.read_bytes().splitlines()))
    assert [line.pop("title") for line in lines] == [title] + [None] * (len(lines) - 1)
    return [{name: line[name] for name in line.keys() - {"format_version", "source"}} for line in lines]


@pytest.mark.parametrize("unit", [1, 10 * len(TEXT)])
def test_in_units_of_any_size(expected, table, unit, monkeypatch):
    monkeypatch.setattr(runs, "_UNIT_CHARACTERS", unit)
    call("extract", table, "--jobs", 1, "-o", output := table.with_name("out.jsonl"))
    assert read_back(output) == as_json(expected)


def test_spread_over_processes_killed_and_resumed(expected, table):
    arguments = ["extract", table, "--jobs", 2, "-o", output := table.with_name("out.jsonl")]
    kill_after_two_units(*arguments)
    assert 0 < output.read_bytes().count(b"\n") < len(expected)
    run(*arguments, "--resume")
    assert read_back(output) == as_json(expected)


def test_from_a_text_file(tmp_path):
    (path := tmp_path / "story.txt").write_text(TEXT)
    call("extract", path, "--jobs", 1, "-o", output := tmp_path / "out.jsonl")
    assert read_back(output, title=None) == as_json(Pipeline().extract(TEXT, str(path)))


def test_over_http(expected, service):
    others = {"before": 'Al said: "I left.', "after": "She sells tea."}
    before, after = (Pipeline().extract(text, key) for key, text in others.items())
    with Client(service.url) as client:
        assert client.extract_documents({"story": TEXT}, titles={"story": TITLE}) == expected
    documents = [{"id": key, "text": text} for key, text in others.items()]
    documents.insert(1, {"id": "story", "title": TITLE, "text": TEXT})
    streamed = service.http.post("/extract/stream", content=b"\n".join(map(orjson.dumps, documents)))
    assert list(map(orjson.loads, streamed.content.splitlines()[:-1])) == as_json(before + expected + after)
