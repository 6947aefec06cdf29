"""Where the heavy work runs: on this machine's threads and, for ranking, perhaps on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numba
import scipy.linalg  # noqa: F401  # it brings a BLAS of its own, which must be loaded to be limited
from threadpoolctl import threadpool_limits

from recgraph.errors import InputError

CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    """No task waits for another, so any number of experiments can share these."""

    threads: Executor  # on this machine, one for each core
    rankers: Executor  # the same, or a cluster's
    count: int  # of rankers
    share: Callable[[Any], Any]  # sends the rankers a large value once, and returns what to pass in its place


@contextmanager
def open_workers(scheduler: str | None = None) -> Iterator[Workers]:
    """Start a thread for each core, and connect to the Dask scheduler if there is one."""
    count = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]  # heeds the process's affinity
    with _ONE_BLAS_THREAD, thread_pool(count) as threads:
        local = Workers(threads, threads, count, share=lambda value: value)
        if scheduler is None:
            yield local
        else:
            with _cluster(scheduler, local) as workers:
                yield workers


@contextmanager
def thread_pool(size: int) -> Iterator[Executor]:
    """A pool that does not wait for its tasks on the way out, so that an error or Ctrl+C is felt at once.

    Work that is under way ends as soon as it asks the closed pool for more.
    """
    pool = ThreadPoolExecutor(size)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _SharedBlasLimit:
    """Holds BLAS to one thread while any build runs: its sums then keep their order, and the cores are busy.

    The limit is the whole process's, so the first build in sets it and the last one out restores it.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._builds = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._builds:
                self._limits = threadpool_limits(1, user_api="blas")
            self._builds += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._builds -= 1
            if not self._builds:
                self._limits.restore_original_limits()


_ONE_BLAS_THREAD = _SharedBlasLimit()


@contextmanager
def _cluster(address: str, local: Workers) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs Dask. Install recgraph with its extra `cluster`.") from error
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address!r}. Check --scheduler.") from error
    with client:
        count = sum(client.nthreads().values())
        if not count:
            raise InputError(f"The Dask scheduler at {address!r} has no workers. Start one, then try again.")
        yield replace(
            local,
            rankers=client.get_executor(pure=False),
            count=count,
            share=lambda value: client.scatter([value], broadcast=True, hash=False)[0],
        )
