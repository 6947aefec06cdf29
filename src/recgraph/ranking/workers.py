"""Where blocks are ranked: on this machine's threads, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numba

from recgraph.errors import InputError

CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    share: Callable[[Any], Any]  # sends a large value once, and returns what to pass in its place


@contextmanager
def threads() -> Iterator[Workers]:
    count = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]  # heeds the process's affinity
    with ThreadPoolExecutor(count) as executor:
        yield Workers(executor, count, share=lambda value: value)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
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
        yield Workers(
            client.get_executor(pure=False),
            count,
            share=lambda value: client.scatter([value], broadcast=True, hash=False)[0],
        )
