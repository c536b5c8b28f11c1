import os

import pytest
from hypothesis import HealthCheck, settings

from .serving import running_server

_common = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=30, derandomize=True, **_common)
settings.register_profile("full", max_examples=150, derandomize=True, **_common)
settings.register_profile("long", max_examples=1000, derandomize=False, **_common)
settings.load_profile(PROFILE := os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_collection_modifyitems(items):
    for item in items if PROFILE == "long" else ():
        item.add_marker(pytest.mark.timeout(3600))


@pytest.fixture(scope="module")
def link():
    """The address of a server on this machine's loopback."""
    with running_server() as server:
        yield server.link
