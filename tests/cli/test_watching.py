import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

from recgraph.cli import watching
from recgraph.store import cache

PAGE = Path("out/log/report/index.html")
GIVE_UP_SECONDS = 300


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process on Windows")
def test_watching_rebuilds_on_each_change_and_outlives_errors(workspace, run):
    run("build", "log.csv")
    section = Path("prose/sections/99-ours.md")
    section.parent.mkdir(parents=True)
    launcher = Path(__file__).parents[2] / "build.py"
    with subprocess.Popen(
        [sys.executable, launcher, "log.csv", "--watch", "--templates", "prose"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as watcher:

        def next_build():
            lines = []
            for line in watcher.stderr:
                if line.startswith("Watching"):
                    return "".join(lines)
                lines.append(line)
            pytest.fail(f"The watcher ended after: {lines}")

        watchdog = Timer(GIVE_UP_SECONDS, watcher.kill)
        watchdog.start()
        try:
            next_build()
            section.write_text("## A new section\n")
            next_build()
            assert "A new section" in PAGE.read_text("utf-8")

            Path("recgraph.toml").write_text('titel = "Retitled"')
            assert "Did you mean title?" in next_build()
            Path("saved").write_text('title = "Retitled"')
            Path("saved").replace("recgraph.toml")  # as editors save
            next_build()
            assert "Retitled" in PAGE.read_text("utf-8")

            Path("log.csv").rename("away.csv")
            assert "log.csv does not exist" in next_build()
            Path("away.csv").rename("log.csv")
            assert "recgraph:" not in next_build()

            watcher.send_signal(signal.SIGINT)
            assert "Traceback" not in watcher.stderr.read()
            assert watcher.wait() == 130
        finally:
            watchdog.cancel()
            watcher.kill()


@pytest.mark.parametrize("name", ["log.csv", "als.csv", "package/code.py"])
def test_an_edit_to_the_data_or_the_code_is_seen(workspace, monkeypatch, name):
    monkeypatch.setattr(cache, "PACKAGE", Path("package"))
    Path("package").mkdir()
    for other in ("als.csv", "package/code.py"):
        Path(other).touch()
    given = {"data": "log.csv", "recs": {"als": "als.csv"}}
    before = watching.state_of_inputs(Path(), given)
    Path("notes.txt").touch()
    assert watching.state_of_inputs(Path(), given) == before
    with Path(name).open("a") as stream:
        stream.write(os.linesep)
    assert watching.state_of_inputs(Path(), given) != before
