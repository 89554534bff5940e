import pytest
from processes import serving


@pytest.fixture(scope="session")
def guarded():
    """A service with the key "sesame", and low limits."""
    with serving(api_key="sesame", max_tokens=5, max_items=3, max_body_bytes=300) as running:
        yield running
