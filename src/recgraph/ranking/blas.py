"""Limiting BLAS to one thread while builds run.

Its sums then keep a fixed order, and little speed is lost, since a build already uses every core.

With OpenMP or MKL, each thread has a limit of its own. Plain OpenBLAS has one limit for the whole process,
and threadpoolctl lets only the thread that first set it change it, until that thread leaves its `with`
block. Accelerate heeds only an environment variable, which the command line sets.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import Any

import scipy.linalg  # noqa: F401  # it brings a BLAS of its own, which must be loaded to be limited
from threadpoolctl import threadpool_limits


def limit_this_thread() -> Any:
    """Set the limit from this thread. What is returned is a context, which restores the limit on exit."""
    return threadpool_limits(1, user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS for this thread and for the process. The last of several overlapping calls restores it."""
    with _PROCESS_LIMIT, limit_this_thread():
        yield


class _ProcessLimit:
    """The whole process's limit. A dedicated thread holds it, since the first caller may finish early."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._callers = 0
        self._limits = ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._keeper = ThreadPoolExecutor(1)
                self._keeper.submit(lambda: self._limits.enter_context(limit_this_thread())).result()
            self._callers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                with self._keeper:
                    self._keeper.submit(self._limits.close)


_PROCESS_LIMIT = _ProcessLimit()
