"""How recgraph behaves as a program: its exit statuses, its streams and its signals."""

import atexit
import gc
import io
import os
import signal
import sys
from threading import Timer
from typing import NoReturn, TextIO

DONE = 0
CHANGED = 1
BAD_INPUT = 2
FAILED = 3
BY_SIGNAL = 128  # plus the signal's number, as shells count
PIPE_CLOSED = BY_SIGNAL + 13
CLEAN_UP_SECONDS = 1.5

_STOPPING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Stopped(KeyboardInterrupt):
    """A signal asked the program to end. It unwinds as Ctrl+C does, so scratch files are removed."""

    def __init__(self, status: int) -> None:
        self.status = status


def prepare() -> None:
    """Tune the process, which the command line owns. The library never calls this."""
    atexit.register(gc.freeze)  # or half a second goes on collecting what the system is about to free
    # A thread that returns from NumPy would wait 5 ms for the lock while another draws, and the collector
    # would keep walking the million objects that the libraries import.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(200_000)
    # A build gives BLAS one thread. OpenBLAS's others would spin at first, and Accelerate heeds only this.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

    if sys.stderr is None:  # it was closed, and print would fall back on standard output
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in its ANSI code page. A terminal keeps its own encoding,
            # which a title may not fit.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    for number in _STOPPING_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)


def discard(stream: TextIO) -> None:
    """Send to nowhere what is written to a stream that has failed. Python flushes it once more on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _stop(number: int, frame: object) -> NoReturn:
    """Unwind the main thread, and end the process soon even if another is deep in a computation."""
    for other in _STOPPING_SIGNALS:  # a closing terminal sends several, which must not cut the clean-up short
        signal.signal(other, signal.SIG_IGN)
    deadline = Timer(CLEAN_UP_SECONDS, os._exit, [BY_SIGNAL + number])
    deadline.daemon = True
    deadline.start()
    raise Stopped(BY_SIGNAL + number)
