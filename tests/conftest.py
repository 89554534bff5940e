import gzip
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from processes import serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def service():
    """A service with the default settings."""
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def guarded():
    """A service with the key "sesame", and low limits."""
    with serving(api_key="sesame", max_tokens=5, max_items=3, max_body_bytes=300) as running:
        yield running


@pytest.fixture(scope="session")
def data():
    """The folder of training and evaluation data. A name that is wrong fails, so CI cannot skip."""
    folder = os.environ.get("OPENIE_DATA")
    if not folder:
        pytest.skip("OPENIE_DATA does not name the data folder")
    if not Path(folder).is_dir():
        pytest.fail(f"OPENIE_DATA is {folder}, which is not a folder")
    return Path(folder)


@pytest.fixture(scope="session")
def genres(data):
    """Every document of the eight genres."""
    paths = sorted(data.glob("genres/*.jsonl.gz"))
    assert paths
    return [json.loads(line)["text"] for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]


@pytest.fixture(scope="session")
def odd_pipeline(tmp_path_factory):
    """A spaCy pipeline that has learned a reading which the shipped models would never give: the | of | and."""
    import spacy
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("tagger")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    labels = {"tags": ["NN", "VBZ", "NN"], "heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    examples = [Example.from_dict(nlp.make_doc("the of and"), labels)]
    nlp.initialize(lambda: examples)
    for _ in range(40):
        nlp.update(examples)
    nlp.to_disk(folder := tmp_path_factory.mktemp("pipeline"))
    return str(folder)
