"""Progress bars, drawn by rich on standard error."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from rich import progress
from rich.console import Console

from recgraph.cli.terminal import ErrorStream
from recgraph.progress import Advance
from recgraph.text import printable

REFRESHES_A_SECOND = 4


class Bars:
    """A bar for each stage under way. It pulses until the stage advances, and then gives the time left."""

    def __init__(self) -> None:
        self._lock = Lock()  # stages begin and end on several threads
        self._display = progress.Progress(
            progress.TimeElapsedColumn(),
            progress.TextColumn("  {task.description}", markup=False),
            progress.BarColumn(bar_width=30),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(compact=True),
            console=Console(file=ErrorStream()),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            refresh_per_second=REFRESHES_A_SECOND,
            speed_estimate_period=math.inf,  # on a large log, minutes can pass between two advances
        )

    def print_above(self, text: str) -> None:
        self._display.console.out(printable(text), highlight=False)

    @contextmanager
    def bar(self, name: str) -> Iterator[Advance]:
        display = self._display
        with self._lock:
            task = display.add_task(printable(name), total=None)
            display.start()
            display.console.show_cursor()  # rich hides it, and it would stay hidden after a kill
        try:
            yield lambda share: display.update(task, total=1, advance=share)
        finally:
            with self._lock:
                display.remove_task(task)
                if not display.tasks:
                    display.stop()
