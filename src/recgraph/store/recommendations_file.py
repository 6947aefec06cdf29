"""The CSV file of `recgraph recommend`, and how a later run knows it for its own.

A CSV file has no room for a mark. So a hidden receipt beside it holds a hash of its bytes, and a file that
someone has edited since is theirs.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from recgraph.errors import InputError
from recgraph.spreadsheet import guarded
from recgraph.store.writing import require_replaceable, require_writable, write_all

if TYPE_CHECKING:
    from pandas import DataFrame

OTHER_FORMATS = (".parquet", ".json", ".jsonl", ".tsv", ".xls", ".xlsx", ".ods", ".gz", ".zip")
_RECEIPT = b"recgraph wrote the file of this name, and may replace it while its SHA-256 is "


def require_room_for_recommendations(file: Path) -> None:
    """Raise `InputError` where it is plain, before any ranking, that the file cannot be written."""
    if file.is_dir() or file.suffix.lower() in OTHER_FORMATS:
        raise InputError(f"--out takes the name of a CSV file, such as lists.csv, not {file}.")
    require_writable(file.parent)
    require_replaceable(file, _has_receipt)
    require_replaceable(_receipt_of(file), _is_receipt)


def write_recommendations(file: Path, batches: Iterable["DataFrame"]) -> None:
    """Write the batches as they come, so that only one is in memory at a time."""
    digest = hashlib.sha256()

    def lists() -> Iterator[bytes]:
        for place, batch in enumerate(batches):
            chunk = _guarded_table(batch).to_csv(index=False, header=place == 0, lineterminator="\n").encode()
            digest.update(chunk)
            yield chunk

    def receipt() -> Iterator[bytes]:  # runs after `lists`, since files are staged in order
        yield _receipt_for(digest.hexdigest())

    write_all(
        {file: lists(), _receipt_of(file): receipt()},
        may_replace=lambda path: _has_receipt(path) if path == file else _is_receipt(path),
    )


def _guarded_table(batch: "DataFrame") -> "DataFrame":
    """Return the batch with no cell that a spreadsheet would run."""
    columns = {}
    for name in ("user", "item", "title"):
        columns[name] = batch[name].map({text: guarded(text) for text in batch[name].unique()})
    return batch.assign(**columns)


def _receipt_of(file: Path) -> Path:
    return file.with_name(f".{file.name}.recgraph")


def _receipt_for(digest: str) -> bytes:
    return _RECEIPT + digest.encode() + b"\n"


def _is_receipt(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(_RECEIPT)


def _has_receipt(file: Path) -> bool:
    if file.is_symlink() or not file.is_file() or not _is_receipt(_receipt_of(file)):
        return False
    with file.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    return _receipt_of(file).read_bytes() == _receipt_for(digest)
