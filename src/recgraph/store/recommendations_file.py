"""Writing the file of `recgraph recommend`, and recognising it in a later run.

A table cannot hold a comment that says who wrote it. So a hidden receipt beside it holds a hash of its
bytes. A file that someone has edited no longer matches its receipt, and is never replaced.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from recgraph.errors import InputError
from recgraph.spreadsheet import guarded
from recgraph.store.writing import require_replaceable, require_writable, write_all

if TYPE_CHECKING:
    from pandas import DataFrame

OTHER_FORMATS = (".json", ".tsv", ".xls", ".xlsx", ".ods", ".gz", ".zip")
TEXT_COLUMNS = ("user", "given", "item", "title")
CHUNK_BYTES = 1 << 24
_RECEIPT = b"recgraph wrote the file of this name, and may replace it while its SHA-256 is "


@dataclass
class Written:
    lists: int = 0
    rows: int = 0


def is_csv(file: Path) -> bool:
    return file.suffix.lower() not in _WRITERS


def require_room_for_recommendations(file: Path, inputs: Iterable[Path]) -> None:
    """Raise `InputError` before any ranking, if it is already clear that the file cannot be written."""
    if file.is_dir() or file.suffix.lower() in OTHER_FORMATS:
        raise InputError(f"--out takes the name of a .csv, .parquet or .jsonl file, not {file}.")
    if file.exists() and any(map(file.samefile, inputs)):
        raise InputError(f"{file} is read by this command, and --out would replace it. Choose another name.")
    require_writable(file.parent)
    require_replaceable(file, _has_receipt)
    require_replaceable(_receipt_of(file), _is_receipt)


def write_recommendations(file: Path, batches: Iterable["DataFrame"]) -> Written:
    """Write the batches as they come, so that only one is in memory at a time."""
    digest, written = hashlib.sha256(), Written()

    def counted_batches() -> Iterator["DataFrame"]:
        for batch in batches:
            written.lists += int((batch["rank"] == 1).sum())
            written.rows += len(batch)
            yield batch

    def lists() -> Iterator[bytes]:
        for chunk in _WRITERS.get(file.suffix.lower(), _as_csv)(counted_batches()):
            digest.update(chunk)
            yield chunk

    def receipt() -> Iterator[bytes]:  # runs after `lists`, since files are staged in order
        yield _receipt_for(digest.hexdigest())

    write_all(
        {file: lists(), _receipt_of(file): receipt()},
        may_replace=lambda path: _has_receipt(path) if path == file else _is_receipt(path),
    )
    return written


def _as_csv(batches: Iterable["DataFrame"]) -> Iterator[bytes]:
    """Yield CSV, with no cell that a spreadsheet would run."""
    for place, batch in enumerate(batches):
        texts = {name: batch[name] for name in TEXT_COLUMNS if name in batch}
        safe = {
            name: cells.map({text: guarded(text) for text in cells.unique()}) for name, cells in texts.items()
        }
        yield batch.assign(**safe).to_csv(index=False, header=place == 0, lineterminator="\n").encode()


def _as_json_lines(batches: Iterable["DataFrame"]) -> Iterator[bytes]:
    for batch in batches:
        names, columns = list(batch), [batch[name].tolist() for name in batch]
        rows = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
        yield msgspec.json.Encoder().encode_lines(rows)  # NaN becomes null


def _as_parquet(batches: Iterable["DataFrame"]) -> Iterator[bytes]:
    from recgraph.data.workspace import open_workspace, sql_path

    with open_workspace() as workspace:
        for batch in batches:
            workspace.database.register("batch", batch)
            columns = ", ".join(
                f'"{name}"::VARCHAR AS "{name}"' if name in TEXT_COLUMNS else name for name in map(str, batch)
            )
            workspace.run(f"CREATE TABLE IF NOT EXISTS lists AS SELECT {columns} FROM batch LIMIT 0")
            workspace.run("INSERT INTO lists FROM batch")
        copy = workspace.new_file()
        workspace.run(f"COPY lists TO {sql_path(copy)} (FORMAT parquet)")
        with copy.open("rb") as stream:
            yield from iter(lambda: stream.read(CHUNK_BYTES), b"")


_WRITERS = {".jsonl": _as_json_lines, ".parquet": _as_parquet}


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
