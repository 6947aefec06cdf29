"""The scratch folder and the database that files are read in. Both go away, with their memory."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import duckdb
import numpy as np
from numpy.typing import NDArray

from recgraph.errors import InputError
from recgraph.text import one_line

MEMORY_LIMIT = "800MB"  # past this, DuckDB spills to the scratch folder
MAX_THREADS = 4  # each needs its share of that memory
POLL_SECONDS = 0.05  # on Windows, Ctrl+C does not end a wait that has no timeout

Result = TypeVar("Result")
FileVersion: TypeAlias = tuple[int, int, int] | None  # None for a file that is gone


@dataclass(frozen=True)
class Workspace:
    """Queries go through `run` and `arrays`, which Ctrl+C can stop."""

    folder: Path
    database: duckdb.DuckDBPyConnection
    query_thread: ThreadPoolExecutor
    versions: dict[Path, FileVersion] = field(default_factory=dict)  # of the user's files, when first read

    def expect_unchanged(self, path: Path) -> None:
        """Have the workspace refuse what was read, as it closes, if the file has changed by then."""
        self.versions.setdefault(path, _version_of(path))

    def new_file(self) -> Path:
        """Return an unused path in the scratch folder."""
        return Path(tempfile.mkdtemp(dir=self.folder), "data")

    def run(self, query: str) -> list[tuple[Any, ...]]:
        """Run a statement, and return its rows."""
        return self._interruptibly(lambda: self.database.execute(query).fetchall())

    def arrays(self, query: str) -> dict[str, NDArray[Any]]:
        """Return the columns of a query, by name."""
        columns = self._interruptibly(lambda: self.database.execute(query).fetchnumpy())
        return {name: np.asarray(values) for name, values in columns.items()}

    def _interruptibly(self, work: Callable[[], Result]) -> Result:
        """Do the work on another thread, and stop it if a signal ends the wait for it.

        On the main thread, DuckDB notices a signal seconds late, and swaps the exception for its own.
        """
        task = self.query_thread.submit(work)
        try:
            while not task.done():
                wait([task], POLL_SECONDS)
        finally:
            while not task.done():  # more than once, in case the query had not yet started
                self.database.interrupt()
                wait([task], POLL_SECONDS)
        return task.result()


@contextmanager
def open_workspace() -> Iterator[Workspace]:
    """Yield an empty workspace, and remove it afterwards whatever happens."""
    with tempfile.TemporaryDirectory(prefix="recgraph-") as folder, ThreadPoolExecutor(1) as query_thread:
        workspace = Workspace(Path(folder), _connect(Path(folder)), query_thread)
        try:
            yield workspace
        finally:
            workspace.database.close()
            # This replaces any error but an interrupt: half a file fails in ways that hide the cause.
            for path, version in workspace.versions.items():
                if _version_of(path) != version and isinstance(sys.exception(), Exception | None):
                    raise InputError(
                        f"{one_line(path.name)} changed while it was being read. "
                        "Wait until it has been written, or name a copy of it."
                    )


def sql_path(path: Path) -> str:
    """Return the path as an SQL literal. Binding it as a parameter would make DuckDB import pandas."""
    return "'" + str(path).replace("'", "''") + "'"


def _connect(folder: Path) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
            "threads": min(os.cpu_count() or 1, MAX_THREADS),
            "memory_limit": MEMORY_LIMIT,
            "allocator_bulk_deallocation_flush_threshold": "4MB",  # or each scan's buffers would add up
            "temp_directory": str(folder / "spill"),
        }
    )
    return database.execute("SET enable_progress_bar = false")


def _version_of(path: Path) -> FileVersion:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
