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
