"""Taking a log, and its titles, out of whatever they are packed in or split over."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedIOBase
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from recgraph.data import limits
from recgraph.data.sources.locating import SPARK_PART, choose_log, files_of, parts_among, twin_of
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
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
MAX_LAYERS = 4
# zipfile raises RuntimeError for a password and ValueError for a bad offset; bz2 raises a bare OSError.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


@dataclass(frozen=True)
class File:
    path: Path  # where the table is in parts, that of the largest
    name: str  # what messages call it
    parts: tuple["File", ...] = ()
    twin: "File | None" = None  # the titles that were packed with it

    @property
    def is_in_numbered_parts(self) -> bool:
        """Whether only their names and their header say that the parts are one table."""
        return any(not part.name.startswith(SPARK_PART) for part in self.parts)

    def start(self) -> bytes:
        """Return enough of the first bytes to tell the format."""
        with self.path.open("rb") as stream:
            return stream.read(512)


def unpack(path: Path, workspace: Workspace) -> File:
    """Return the plain file in an archive or a folder of parts, whatever it is called."""
    name, paths = one_line(path.absolute().name), files_of(path)
    for part in paths:
        workspace.expect_unchanged(part)
    size = sum(part.stat().st_size for part in paths)
    room = min(max(limits.ALWAYS_UNPACKED_BYTES, size * limits.MAX_UNPACKING_RATIO), limits.MAX_FILE_BYTES)
    unpacker = _Unpacker(name, room, workspace)
    try:
        if path.is_dir():
            return unpacker.joined(unpacker.plain(File(part, one_line(part.name))) for part in paths)
        return unpacker.plain(File(path, name))
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError(
            f"{name} is a damaged, cut-off or locked archive. Download or pack it again."
        ) from error


@dataclass(frozen=True)
class _Unpacker:
    name: str
    room: int  # in bytes, for each table that comes out
    workspace: Workspace

    def plain(self, file: File, depth: int = 0) -> File:
        """Return the innermost file, which is the file itself if it is not packed."""
        if depth == MAX_LAYERS:
            raise InputError(f"{self.name} holds archives within archives. Unpack it and name the log.")
        start = file.start()
        for magic, decompress in COMPRESSIONS.items():
            if start.startswith(magic):
                return self._extract(partial(decompress, file.path), file.name, depth)
        if start.startswith(ZIP):
            with zipfile.ZipFile(file.path) as archive:
                files = [member for member in archive.infolist() if not member.is_dir()]
                if not WORKBOOK_MEMBERS.intersection(archive.namelist()):
                    return self._choose({each.filename: partial(archive.open, each) for each in files}, depth)
            self._check(sum(each.file_size for each in files), min(self.room, limits.MAX_DOCUMENT_BYTES))
        if start.startswith(TAR, TAR_OFFSET):
            with tarfile.open(file.path) as tar:
                members = [member for member in tar if member.isfile()]
                return self._choose({each.name: partial(tar.extractfile, each) for each in members}, depth)
        return file

    def joined(self, parts: Iterable[File]) -> File:
        """Return the plain parts of a table as one file. A job with no rows may have left one empty."""
        sizes: dict[File, int] = {}
        total = 0
        for part in chain.from_iterable(each.parts or [each] for each in parts):
            sizes[part] = part.path.stat().st_size
            total += sizes[part]
            self._check(total, self.room)
        return File(max(sizes, key=sizes.__getitem__).path, self.name, tuple(filter(sizes.get, sizes)))

    def _choose(self, members: Mapping[str, Opener], depth: int) -> File:
        """Take the log, and any twin, out of an archive."""
        openers = {PurePosixPath(name): opener for name, opener in sorted(members.items())}
        if parts := parts_among(list(openers)):
            return self.joined(self._extract(openers[part], part.name, depth) for part in parts)
        log = choose_log(list(openers), self.name)
        file, twin = self._extract(openers[log], log.name, depth), twin_of(log, list(openers))
        return replace(file, twin=self._extract(openers[twin], twin.name, depth)) if twin else file

    def _extract(self, opener: Opener, name: str, depth: int) -> File:
        """Unpack a stream, counting its bytes: the size that an archive declares may be false."""
        copy, packed = self.workspace.new_file(), opener()
        assert packed, "only regular files are opened"
        with packed, copy.open("wb") as target:
            while block := packed.read(1 << 20):
                self._check(target.tell() + len(block), self.room)
                target.write(block)
        return self.plain(File(copy, one_line(name)), depth + 1)

    def _check(self, size: int, room: int) -> None:
        if size > room:
            raise InputError(
                f"{self.name} unpacks to more than {limits.size_text(room)}, the limit for a file of its "
                "size. If you trust it, unpack it yourself (save a workbook as CSV) and name the result."
            )
