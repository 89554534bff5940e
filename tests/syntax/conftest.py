import gzip
import json

import pytest


@pytest.fixture(scope="session")
def genres(data):
    """Every document of the eight genres."""
    paths = sorted(data.glob("genres/*.jsonl.gz"))
    assert paths
    return [json.loads(line)["text"] for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]
