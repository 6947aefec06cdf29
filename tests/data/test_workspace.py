"""A signal stops reading at once, as the exception that its handler raises, and leaves nothing behind."""

import signal
import tempfile
import threading

import pytest

from data.helpers import load_path
from recgraph.data.workspace import Workspace

ENDLESS_QUERY = "SELECT sum(hash(number)) FROM range(1_000_000_000_000_000) AS numbers(number)"


@pytest.mark.parametrize("exception", [KeyboardInterrupt, SystemExit])
def test_a_signal_ends_a_query_that_would_never_end(write, tmp_path, monkeypatch, exception):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def handler(*_):
        raise exception

    def endless_instead(workspace, _query):
        assert any(scratch.rglob("data")), "the log has been copied by now"
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        workspace.rows(ENDLESS_QUERY)

    monkeypatch.setattr(Workspace, "arrays", endless_instead)
    usual_handler = signal.signal(signal.SIGINT, handler)
    try:
        with pytest.raises(exception):
            load_path(write("user,item\n1,2\n"))
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    assert not any(scratch.iterdir())
