"""How recgraph behaves as a program: its exit statuses, its streams and its signals."""

import atexit
import ctypes
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from threading import Timer
from typing import NoReturn, TextIO

DONE = 0
CHANGED = 1
BAD_INPUT = 2
FAILED = 3
BY_SIGNAL = 128  # plus the signal's number, as shells count
PIPE_CLOSED = BY_SIGNAL + 13
CLEAN_UP_SECONDS = 1.5
M_ARENA_MAX = -8  # as in glibc's malloc.h

_STOPPING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Stopped(KeyboardInterrupt):
    """A signal asked the program to end. It unwinds as Ctrl+C does, so scratch files are removed."""

    def __init__(self, status: int) -> None:
        self.status = status


def prepare() -> None:
    """Set up the process for the command line. The library does not own its process, so never calls this."""
    atexit.register(gc.freeze)  # skip the last garbage collection, which would take half a second
    # By default, a thread that returns from NumPy waits up to 5 ms for the GIL while another thread draws.
    sys.setswitchinterval(0.0005)
    # Collect garbage seldom, since the libraries import a million objects for the collector to walk.
    gc.set_threshold(2_000_000)
    # A build limits BLAS to one thread. Doing so before it loads keeps OpenBLAS from starting threads that
    # spin idly, and is the only way to limit Apple's Accelerate.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    if sys.platform == "linux":
        # glibc gives each thread a heap, whose freed memory no other can use. One heap saves a sixth in all.
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

    if sys.stderr is None:  # it was closed, and print would fall back on standard output
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Write UTF-8 to files and pipes, where Windows would use its ANSI code page. A terminal keeps
            # its own encoding, and a character that it lacks is written as an escape.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    for number in _STOPPING_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # one that is ignored, as under nohup, stays so
            signal.signal(number, _stop)


def discard(stream: TextIO) -> None:
    """Redirect a broken stream to the null device, so that Python's flush on exit cannot fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _stop(number: int, frame: object) -> NoReturn:
    """Unwind the main thread, and end the process soon even if another is deep in a computation."""
    for other in _STOPPING_SIGNALS:  # a closing terminal sends several, which must not cut the clean-up short
        signal.signal(other, signal.SIG_IGN)
    deadline = Timer(CLEAN_UP_SECONDS, os._exit, [BY_SIGNAL + number])
    deadline.daemon = True
    deadline.start()
    raise Stopped(BY_SIGNAL + number)
