"""What a build says while it runs. Users' text passes through `printable` on its way to a terminal."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Timer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

LONG_SECONDS = 5
# Control characters but the line feed, lone surrogates, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str) -> None:
    """A result, on standard output."""
    print(printable(text), flush=True)


def tell(text: str) -> None:
    """Progress or an error, on standard error. It takes one write, since stages end on several threads."""
    sys.stderr.write(printable(text) + "\n")


class Progress:
    """Says nothing, as a library should."""

    def note(self, text: str) -> None:
        pass

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        yield


class ShownProgress(Progress):
    """A line for each stage as it ends. Until then a spinner on a terminal, or a reminder in a log."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._spinners: rich.progress.Progress | None = None

    def note(self, text: str) -> None:
        tell(text)

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        with self._spinner(name) if sys.stderr.isatty() else _reminder(name):
            yield
        tell(f"{time.perf_counter() - start:6.1f} s  {name}")

    @contextmanager
    def _spinner(self, name: str) -> Iterator[None]:
        from rich import console, progress

        with self._lock:
            spinners = self._spinners = self._spinners or progress.Progress(
                progress.SpinnerColumn(),
                progress.TimeElapsedColumn(),
                progress.TextColumn("{task.description}", markup=False),
                console=console.Console(stderr=True),
                transient=True,
                refresh_per_second=4,
            )
            task = spinners.add_task(printable(name))
            spinners.start()
        try:
            yield
        finally:
            with self._lock:
                spinners.remove_task(task)
                if not spinners.tasks:
                    spinners.stop()


@contextmanager
def _reminder(name: str) -> Iterator[None]:
    timer = Timer(LONG_SECONDS, tell, [f"{'...':>8}  {name}"])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
