"""The scratch folder and the database that files are read in. Both go away, with their memory."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from recgraph.errors import InputError
from recgraph.text import one_line, shortened

MEMORY_LIMIT = "800MB"  # past this, DuckDB spills to the scratch folder
MAX_THREADS = 4  # each needs its share of that memory


@dataclass(frozen=True)
class Workspace:
    folder: Path
    database: duckdb.DuckDBPyConnection

    def new_file(self) -> Path:
        """A name of our own, since DuckDB would read the user's as a pattern."""
        return Path(tempfile.mkdtemp(dir=self.folder), "data")


@contextmanager
def open_workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="recgraph-") as folder:
        config: dict[str, str | bool | int | float | list[str]] = {
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
            "threads": min(os.cpu_count() or 1, MAX_THREADS),
            "memory_limit": MEMORY_LIMIT,
            "temp_directory": str(Path(folder, "spill")),
        }
        with duckdb.connect(config=config) as database:
            database.execute("SET enable_progress_bar = false")
            yield Workspace(Path(folder), database)


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Turns what the system and DuckDB say of a file into a message that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot read {one_line(name)}: {one_line(error.strerror or error)}. "
            "Check its permissions, and that the temporary folder (TMPDIR) has room for a copy."
        ) from error
    except duckdb.OutOfMemoryException as error:
        raise InputError(
            f"There is too little memory to read {one_line(name)}. Take a sample of users."
        ) from error
    except duckdb.Error as error:
        raise InputError(
            f"{one_line(name)} is damaged or cut off ({shortened(error, 80)}). Export it again."
        ) from error
    except RuntimeError as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # DuckDB's form of Ctrl-C
            raise KeyboardInterrupt from None
        raise


def sql_path(path: Path) -> str:
    """A literal, because binding a parameter makes DuckDB import pandas."""
    return "'" + str(path).replace("'", "''") + "'"
