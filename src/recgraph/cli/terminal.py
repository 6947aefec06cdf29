"""What a build says while it runs. Users' text passes through `printable` on its way to a terminal."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from time import perf_counter

from recgraph.progress import Advance, Progress
from recgraph.text import printable

REMINDER_SECONDS = 10


def say(text: str) -> None:
    """A result, on standard output."""
    print(printable(text), flush=True)


def tell(text: str) -> None:
    """Progress or an error, on standard error."""
    print(printable(text), file=sys.stderr, flush=True)


class ShownProgress(Progress):
    """A line for each stage as it ends. Those under way share a terminal's last line, or remind a log."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._lock = RLock()  # stages overlap, on several threads
        self._under_way: list[tuple[str, float]] = []
        self._last_line = ""

    def note(self, text: str) -> None:
        with self._lock:
            self._set_last_line("")
            tell(text)
            self._show_under_way()

    @contextmanager
    def stage(self, name: str) -> Iterator[Advance]:
        start, ended = perf_counter(), Event()
        ticker = Thread(target=self._tick, args=(name, start, ended), daemon=True)
        with self._lock:
            self._under_way.append((name, start))
            self._show_under_way()
        ticker.start()
        try:
            yield lambda share: None
        finally:
            ended.set()
            ticker.join()
            with self._lock:
                self._under_way.remove((name, start))
                self._show_under_way()
        self.note(_timed(name, start))

    def _tick(self, name: str, start: float, ended: Event) -> None:
        while not ended.wait(1 if self._is_terminal else REMINDER_SECONDS):
            with self._lock:
                if self._is_terminal:
                    self._show_under_way()
                else:
                    tell(f"{_timed(name, start)}, so far")

    def _show_under_way(self) -> None:
        stages = ", ".join(f"{name} ({perf_counter() - start:.0f} s)" for name, start in self._under_way)
        self._set_last_line(f"{'...':>8}  {stages}" if stages else "")

    def _set_last_line(self, text: str) -> None:
        if self._is_terminal:
            line = printable(text)[: shutil.get_terminal_size().columns - 1]  # \r cannot undo a wrap
            print(f"\r{' ' * len(self._last_line)}\r{line}", end="", file=sys.stderr, flush=True)
            self._last_line = line


def _timed(name: str, start: float) -> str:
    return f"{perf_counter() - start:6.1f} s  {name}"
