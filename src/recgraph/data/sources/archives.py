"""Taking a log, and its titles, out of whatever they are packed in."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from recgraph.data import limits
from recgraph.data.sources.locating import choose_log, twin_of
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import one_line

Opener: TypeAlias = Callable[[], IO[bytes] | BufferedIOBase | None]

COMPRESSIONS: dict[bytes, Callable[[Path], BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
MAX_LAYERS = 4
# zipfile raises RuntimeError for a password and ValueError for a bad offset; bz2 raises a bare OSError.
DAMAGE = (EOFError, OSError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # what messages call it

    def start(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(512)


def unpack(path: Path, workspace: Workspace) -> tuple[File, File | None]:
    """The plain file, and its twin of titles if an archive holds one. Content decides, not the name."""
    file, twin = File(path, one_line(path.name)), None
    size = path.stat().st_size
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{file.name} is larger than the limit of {limits.size_text(limits.MAX_FILE_BYTES)}. "
            "Export fewer columns, or a sample of the users."
        )
    room = min(max(limits.ALWAYS_UNPACKED_BYTES, size * limits.MAX_UNPACKING_RATIO), limits.MAX_FILE_BYTES)
    unpacker = _Unpacker(file.name, room, workspace)
    try:
        for _ in range(MAX_LAYERS):
            inner, inner_twin = unpacker.one_layer(file)
            if inner is file:
                return file, twin and unpacker.one_layer(twin)[0]
            file, twin = inner, inner_twin or twin
    except (*DAMAGE, zipfile.BadZipFile, tarfile.TarError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError(
            f"{unpacker.name} is a damaged, cut-off or locked archive. Download or pack it again."
        ) from error
    raise InputError(f"{unpacker.name} holds archives within archives. Unpack it and name the log.")


@dataclass(frozen=True)
class _Unpacker:
    name: str
    room: int
    workspace: Workspace

    def one_layer(self, file: File) -> tuple[File, File | None]:
        start = file.start()
        for magic, decompress in COMPRESSIONS.items():
            if start.startswith(magic):
                return self._copy(partial(decompress, file.path), file.name), None
        if start.startswith(ZIP):
            with zipfile.ZipFile(file.path) as archive:
                parts = [part for part in archive.infolist() if not part.is_dir()]
                if WORKBOOK_PARTS.intersection(archive.namelist()):
                    unpacked = sum(part.file_size for part in parts)
                    self._check(unpacked, min(self.room, limits.MAX_DOCUMENT_BYTES))
                    return file, None
                return self._choose({part.filename: partial(archive.open, part) for part in parts})
        if start[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(file.path) as tar:
                files = [member for member in tar if member.isfile()]
                return self._choose({member.name: partial(tar.extractfile, member) for member in files})
        return file, None

    def _choose(self, members: Mapping[str, Opener]) -> tuple[File, File | None]:
        openers = {PurePosixPath(name): opener for name, opener in sorted(members.items())}
        log = choose_log(list(openers), self.name)
        twin = twin_of(log, list(openers))
        return self._copy(openers[log], log.name), self._copy(openers[twin], twin.name) if twin else None

    def _copy(self, opener: Opener, name: str) -> File:
        """Bytes are counted as they come, since the size that an archive declares may be false."""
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
