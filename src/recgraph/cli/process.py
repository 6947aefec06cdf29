"""How recgraph behaves as a program: its exit statuses, its output's encoding and Ctrl+C."""

import atexit
import gc
import io
import os
import signal
import sys
from threading import Timer
from typing import NoReturn

DONE, CHANGED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141
CLEAN_UP_SECONDS = 1.5


def prepare() -> None:
    atexit.register(gc.freeze)  # or half a second goes on collecting what the system is about to free
    # A thread that returns from NumPy would wait 5 ms for the lock while another draws, and the collector
    # would keep walking the million objects that the libraries import.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a title may not fit the terminal's encoding
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)


def _interrupt(*_: object) -> NoReturn:
    """Python would wait for the threads that rank, for minutes on a large log. Output survives a kill."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl+C ends it at once
    sys.excepthook = lambda *_: os._exit(INTERRUPTED)  # DuckDB turns the interrupt into an error of its own
    deadline = Timer(CLEAN_UP_SECONDS, os._exit, [INTERRUPTED])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt
