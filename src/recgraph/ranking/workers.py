"""Where the heavy work runs: on this machine's threads and, for ranking, perhaps on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numba

from recgraph.errors import InputError
from recgraph.ranking.blas import limit_this_thread, one_blas_thread

CONNECT_SECONDS = 10
WAIT_SECONDS = 0.2

Result = TypeVar("Result")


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
    with one_blas_thread(), thread_pool(count) as threads:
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
    pool = ThreadPoolExecutor(size, initializer=limit_this_thread)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def result_of(task: Future[Result]) -> Result:
    """Wait for a task's result, in short spells: on Windows, Ctrl+C cannot end a wait that has no timeout."""
    while not task.done():
        wait([task], timeout=WAIT_SECONDS)
    return task.result()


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
