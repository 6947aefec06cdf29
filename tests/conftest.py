import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

REAL_DATA = os.environ.get("RECGRAPH_DATA")
os.environ["RECGRAPH_OFFLINE"] = "1"


@pytest.fixture(scope="session", autouse=True)
def _cache_of_this_run(tmp_path_factory):
    """No test reads or fills the cache of the person who runs it."""
    os.environ["RECGRAPH_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def real_data():
    """A function from a name to its path under RECGRAPH_DATA. It skips the test where that is missing."""

    def find(name):
        if not REAL_DATA or not Path(REAL_DATA, name).exists():
            pytest.skip(f"{name} may not be redistributed: set RECGRAPH_DATA to a folder that holds it")
        return Path(REAL_DATA, name).resolve()

    return find
