import io
import re
import sys
from queue import Queue

from recgraph.cli import stages


def test_a_terminal_shows_a_bar_with_the_time_left_and_then_the_time_taken(monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    progress = stages.shown_progress()
    with progress.stage("ranking [bold]") as advance:
        advance(0.25)
        advance(0.25)
        with progress.stage("drawing"):  # starting a stage redraws the bars
            progress.note("[red]A note\x1b[2J")
    shown = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", screen.getvalue())
    assert re.search(r"ranking \[bold\] .* 50% +\d\d:\d\d", shown)
    assert r"[red]A note\x1b[2J" in shown
    assert re.search(r"\d\.\d s  ranking \[bold\]\n$", shown)


def test_a_log_is_reminded_of_a_long_stage_and_of_the_time_left(monkeypatch):
    lines = Queue()
    monkeypatch.setattr(stages, "tell", lines.put)
    monkeypatch.setattr(stages, "REMINDER_SECONDS", 0.01)
    with stages.LoggedProgress().stage("ranking") as advance:
        assert lines.get(timeout=60).endswith("ranking, so far")
        advance(0.25)
        while (line := lines.get(timeout=60)).endswith("so far"):
            continue
    assert re.search(r"ranking, so far: 25% done, about \d+ s left$", line)
