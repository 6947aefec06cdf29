from pathlib import Path

import pytest

from recgraph.data.formats.detection import opened
from recgraph.data.load import load
from recgraph.data.sources.locating import locate
from recgraph.data.workspace import open_workspace
from recgraph.settings import Settings


@pytest.fixture
def write(tmp_path):
    """Saves text or bytes as they are, and gives the path."""

    def save(content, name="log.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


@pytest.fixture
def read(write):
    """Loads a log from its content. `items` and `test` are contents too."""

    def load_content(content, name="log.csv", items=None, test=None, **options):
        settings = Settings(
            data=write(content, name),
            items=items and write(items, "named-titles.csv"),
            test=test and write(test, "held-out.csv"),
            **options,
        )
        return load(locate(settings), settings)

    return load_content


@pytest.fixture
def table_of(write):
    """Opens content as a `Table`, of which only the header and the first rows can then be read."""

    def open_content(content):
        with open_workspace() as workspace, opened(Path(write(content)), workspace, layout=None) as table:
            return table

    return open_content
