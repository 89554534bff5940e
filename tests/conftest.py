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
