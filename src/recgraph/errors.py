"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(Exception):
    """Bad data, settings or templates. The message names the cause and the fix."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from error
