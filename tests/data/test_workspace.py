"""Reading ends cleanly when a signal comes, or when a file changes under it."""

import signal
import tempfile
import threading
from pathlib import Path

import pytest

from data.helpers import load_path
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError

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
        workspace.run(ENDLESS_QUERY)

    monkeypatch.setattr(Workspace, "arrays", endless_instead)
    usual_handler = signal.signal(signal.SIGINT, handler)
    try:
        with pytest.raises(exception):
            load_path(write("user,item\n1,2\n"))
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("changed", ["log", "test"])
@pytest.mark.parametrize("rewritten", ["user,item\n1,a\n", 'user,item\n1,"cut o', None])
def test_a_file_that_changes_while_it_is_read_is_refused(write, monkeypatch, changed, rewritten):
    paths = {role: Path(write("user,item\n1,a\n2,b\n", f"{role}.csv")) for role in ("log", "test")}
    new_file = Workspace.new_file

    def change_before_copying(workspace):
        if paths[changed] in workspace.versions:
            paths[changed].unlink(missing_ok=True)
            if rewritten:
                paths[changed].write_text(rewritten)
        return new_file(workspace)

    monkeypatch.setattr(Workspace, "new_file", change_before_copying)
    with pytest.raises(InputError, match=f"{changed}.csv changed while it was being read"):
        load_path(paths["log"], test=str(paths["test"]))
