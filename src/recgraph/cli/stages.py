"""Showing the stages of long work: a line for each as it ends, and a sign of life while it runs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import perf_counter
from typing import TYPE_CHECKING

from recgraph.cli.terminal import tell
from recgraph.progress import Advance, Progress
from recgraph.text import fixed, percent

if TYPE_CHECKING:
    from recgraph.cli.progress_bars import Bars

REMINDER_SECONDS = 10


def shown_progress() -> Progress:
    """Return the `Progress` that suits standard error: bars on a terminal, and plain lines in a log."""
    return TerminalProgress() if sys.stderr.isatty() else LoggedProgress()


class LoggedProgress(Progress):
    """Progress for a file or a pipe: a line every ten seconds of a stage, with the time left if known."""

    def note(self, text: str) -> None:
        tell(text)

    @contextmanager
    def stage(self, name: str) -> Iterator[Advance]:
        start = perf_counter()
        shares: list[float] = []  # several threads can append to a list without a lock
        ended = Event()

        def remind() -> None:
            while not ended.wait(REMINDER_SECONDS):
                tell(_reminder(name, perf_counter() - start, sum(shares)))

        reminding = Thread(target=remind, daemon=True)
        reminding.start()
        try:
            yield shares.append
        finally:
            ended.set()
            reminding.join()
        tell(_timed(name, perf_counter() - start))


class TerminalProgress(Progress):
    """Keeps a bar for each stage under way at the foot of the terminal."""

    def __init__(self) -> None:
        self._bars: Bars | None = None  # made for the first stage, so that a cached rebuild imports no rich

    def note(self, text: str) -> None:
        if self._bars:
            self._bars.print_above(text)
        else:
            tell(text)

    @contextmanager
    def stage(self, name: str) -> Iterator[Advance]:
        from recgraph.cli.progress_bars import Bars

        start = perf_counter()
        self._bars = self._bars or Bars()
        with self._bars.bar(name) as advance:
            yield advance
        self.note(_timed(name, perf_counter() - start))


def _timed(name: str, seconds: float) -> str:
    return f"{seconds:6.1f} s  {name}"


def _reminder(name: str, seconds: float, done: float) -> str:
    line = f"{_timed(name, seconds)}, so far"
    if not 0 < done < 1:
        return line
    return f"{line}: {percent(done)} done, about {fixed(seconds * (1 - done) / done, 0)} s left"
