"""Results kept on disk, each under a hash of everything that it was made from.

An entry is JSON behind a checksum, so loading runs no code and a spoilt entry is a miss. Entries appear
by rename and never change, so builds can share the folder, and anything in it can be deleted at any time.
"""

import hashlib
import os
import platform
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from recgraph.errors import InputError, reading
from recgraph.settings.folders import kept_folder
from recgraph.store.writing import files_under, write_all

PACKAGE = Path(__file__).parents[1]
MOST_ENTRIES = 32  # of a few MB each, however large the log
ENTRY_PATTERN = "[0-9a-f]" * 64 + ".recgraph"

Result = TypeVar("Result")


def remembered(kind: type[Result], make: Callable[[], Result], inputs: Callable[[], object]) -> Result:
    """Return what `make` returns, from the cache if `inputs`, the code and the libraries are as they were."""
    key = _key(inputs())
    entry = folder() / f"{key}.recgraph"
    if (result := _load(entry, kind)) is not None:
        return result
    result = make()
    # Store nothing if an input changed during the work, or the code has changed since it was imported.
    # The key would then not describe the result.
    if _key(inputs()) == key and _code() == _CODE_AS_IMPORTED:
        with suppress(InputError, OSError):  # a cache that cannot be written costs only time
            _store(entry, msgspec.json.encode(result))
    return result


def digests(files: Iterable[Path]) -> list[tuple[str, str]]:
    """Return each file's name, which can decide how it is read, and a hash of its bytes."""
    return [(file.name, _digest(file)) for file in files]


def folder() -> Path:
    """Return the cache's folder, which may not exist yet."""
    return kept_folder("RECGRAPH_CACHE", "results")


def source_files() -> list[Path]:
    return files_under(PACKAGE)


def _key(inputs: object) -> str:
    everything = (
        inputs,
        _CODE_AS_IMPORTED,
        sorted(_libraries()),
        sys.version,
        sys.platform,
        platform.machine(),
    )
    return hashlib.sha256(ascii(everything).encode()).hexdigest()


def _code() -> list[tuple[str, str]]:
    return digests(source_files())


def _libraries() -> Iterator[str]:
    """Yield the installed versions, as their metadata folders' names. importlib.metadata would add 0.1 s."""
    for place in sys.path:
        with suppress(OSError):  # not every place is a folder
            yield from (name for name in os.listdir(place) if name.endswith("-info"))  # noqa: PTH208


def _digest(file: Path) -> str:
    with reading(file), file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _checksum(entry: Path, body: bytes) -> bytes:
    return hashlib.sha256(entry.name.encode() + body).hexdigest().encode()


def _load(entry: Path, kind: type[Result]) -> Result | None:
    try:
        checksum, _, body = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(entry, body):
        return None
    with suppress(OSError):
        os.utime(entry)  # mark it as used, since the least recently used entries are dropped first
    return msgspec.json.decode(body, type=kind)


def _store(entry: Path, body: bytes) -> None:
    entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # entries hold titles from private logs
    write_all({entry: [_checksum(entry, body), b"\n", body]}, may_replace=Path.is_file)
    entries = sorted(entry.parent.glob(ENTRY_PATTERN), key=lambda path: path.stat().st_mtime_ns)
    for old in entries[:-MOST_ENTRIES]:
        old.unlink(missing_ok=True)


_CODE_AS_IMPORTED = _code()
