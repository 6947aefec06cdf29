"""Importing the science stack while other work goes on."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def importing_meanwhile(module: str) -> Iterator[None]:
    """Import a module on another thread. Leaving the block waits for it, and raises what it raised."""
    aside = ThreadPoolExecutor(1)
    importing = aside.submit(import_module, module)
    aside.shutdown(wait=False)  # an error or Ctrl+C in the block has no need to wait
    yield
    importing.result()
