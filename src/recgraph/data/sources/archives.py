"""Taking a log, and its titles, out of whatever they are packed in or split over."""

import bz2
import gzip
import lzma
import os
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from recgraph.data import limits
from recgraph.data.sources.locating import files_of
from recgraph.data.sources.naming import choose_log, parts_among, twin_of
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import one_line

Opener: TypeAlias = Callable[[], IO[bytes] | BufferedIOBase | None]

# Formats are told by their first bytes.
COMPRESSIONS: dict[bytes, Callable[[Path], BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
TAR, TAR_OFFSET = (b"ustar\0", b"ustar "), 257
PARQUET = b"PAR1"
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
MAX_LAYERS = 4
# zipfile raises RuntimeError for a password and ValueError for a bad offset; bz2 raises a bare OSError.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # what messages call it
    further_parts: tuple[Path, ...] = ()  # of a Parquet table. Parts of text are joined instead

    def start(self) -> bytes:
        """Return enough of the first bytes to tell the format."""
        with self.path.open("rb") as stream:
            return stream.read(512)


def unpack(path: Path, workspace: Workspace) -> tuple[File, File | None]:
    """Return the plain file, and its twin of titles if an archive holds one, whatever their names."""
    name, paths = one_line(path.absolute().name), files_of(path)
    for part in paths:
        workspace.expect_unchanged(part)
    size = sum(part.stat().st_size for part in paths)
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {limits.size_text(limits.MAX_FILE_BYTES)}. "
            "Export fewer columns, or a sample of the users."
        )
    room = min(max(limits.ALWAYS_UNPACKED_BYTES, size * limits.MAX_UNPACKING_RATIO), limits.MAX_FILE_BYTES)
    unpacker = _Unpacker(name, room, workspace)
    try:
        if path.is_dir():
            return unpacker.joined([File(part, name) for part in paths]), None
        return unpacker.all_layers(File(path, name))
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError(
            f"{name} is a damaged, cut-off or locked archive. Download or pack it again."
        ) from error


@dataclass(frozen=True)
class _Unpacker:
    name: str
    room: int  # in bytes, for each file that comes out
    workspace: Workspace

    def all_layers(self, file: File) -> tuple[File, File | None]:
        """Return the innermost file, and any twin."""
        twin = None
        for _ in range(MAX_LAYERS):
            inner, inner_twin = self._one_layer(file)
            if inner is file:
                return file, twin and self._one_layer(twin)[0]
            file, twin = inner, inner_twin or twin
        raise InputError(f"{self.name} holds archives within archives. Unpack it and name the log.")

    def joined(self, packed_parts: Iterable[File]) -> File:
        """Return the parts of a table as one file."""
        parts: list[File] = []
        size = 0
        for packed in packed_parts:
            part, _ = self._one_layer(packed)
            if part.start():  # a job with no rows leaves an empty part
                parts.append(part)
                size += part.path.stat().st_size
                self._check(size, self.room)
        paths = [part.path for part in parts]
        if parts and parts[0].start().startswith(PARQUET):
            return File(paths[0], self.name, tuple(paths[1:]))
        return File(_concatenate(paths, self.workspace.new_file()), self.name)

    def _one_layer(self, file: File) -> tuple[File, File | None]:
        """Return what the file holds, or the file itself if it is plain."""
        start = file.start()
        for magic, decompress in COMPRESSIONS.items():
            if start.startswith(magic):
                return self._copy(partial(decompress, file.path), file.name), None
        if start.startswith(ZIP):
            with zipfile.ZipFile(file.path) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                if WORKBOOK_MEMBERS.intersection(archive.namelist()):
                    unpacked = sum(member.file_size for member in members)
                    self._check(unpacked, min(self.room, limits.MAX_DOCUMENT_BYTES))
                    return file, None
                return self._choose({member.filename: partial(archive.open, member) for member in members})
        if start.startswith(TAR, TAR_OFFSET):
            with tarfile.open(file.path) as tar:
                files = [member for member in tar if member.isfile()]
                return self._choose({member.name: partial(tar.extractfile, member) for member in files})
        return file, None

    def _choose(self, members: Mapping[str, Opener]) -> tuple[File, File | None]:
        """Take the log, and any twin, out of an archive."""
        openers = {PurePosixPath(name): opener for name, opener in sorted(members.items())}
        if parts := parts_among(list(openers)):
            return self.joined(self._copy(openers[part], self.name) for part in parts), None
        log = choose_log(list(openers), self.name)
        twin = twin_of(log, list(openers))
        return self._copy(openers[log], log.name), self._copy(openers[twin], twin.name) if twin else None

    def _copy(self, opener: Opener, name: str) -> File:
        """Write a stream to the workspace, counting its bytes: the size an archive declares may be false."""
        copy, packed = self.workspace.new_file(), opener()
        assert packed, "only regular files are opened"
        with packed, copy.open("wb") as target:
            while block := packed.read(1 << 20):
                self._check(target.tell() + len(block), self.room)
                target.write(block)
        return File(copy, one_line(name))

    def _check(self, size: int, room: int) -> None:
        if size > room:
            raise InputError(
                f"{self.name} unpacks to more than {limits.size_text(room)}, the limit for a file of its "
                "size. If you trust it, unpack it yourself (save a workbook as CSV) and name the result."
            )


def _concatenate(parts: Sequence[Path], whole: Path) -> Path:
    """Write parts of text end to end. A line that starts every one is their header, and is written once."""
    have_header = len(set(map(_first_line, parts))) == 1
    with whole.open("w+b") as target:
        for part in parts:
            with part.open("rb") as source:
                if have_header and target.tell():
                    source.readline()
                shutil.copyfileobj(source, target)
            target.seek(-1, os.SEEK_END)
            if target.read(1) != b"\n":
                target.write(b"\n")
    return whole


def _first_line(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.readline(limits.MAX_LINE_CHARACTERS).rstrip()
