"""A file as text, in blocks of whole lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TextIO

from recgraph.data import limits
from recgraph.data.sources.archives import File
from recgraph.errors import InputError
from recgraph.text import quoted

BLOCK_SIZE = 1 << 18
DETECTED = (
    *("utf-8", "utf-16", "utf-32", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp874", "koi8-r", "cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"),
)
SURE_ENOUGH = 0.15  # below this, chardet takes a £ or an é for Thai, Polish or Hebrew
_WORD_OF_ANOTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}")
_KANA = re.compile(rb"([\x81-\x83].){3}")  # chardet knows Shift-JIS only by its kanji


@dataclass(frozen=True)
class TextFile:
    """A file whose encoding is known. Each method reads it afresh, and gives every line end as \\n."""

    file: File
    encoding: str

    @property
    def name(self) -> str:
        return self.file.name

    def read(self, characters: int = -1) -> str:
        """Return the start of the text, or all of it."""
        with self._open(self.file) as stream:
            return stream.read(characters).lstrip("\ufeff")  # saving again may add a second mark

    def blocks(self, first_line: int = 1) -> Iterator[str]:
        """Yield the text from a line on, in blocks that end with a line end. Each part starts there."""
        for part in self.file.parts or [self.file]:
            with self._open(part) as stream:
                for _ in range(first_line - 1):
                    stream.readline()
                while block := stream.read(BLOCK_SIZE):
                    if not block.endswith("\n"):
                        block += stream.readline(limits.MAX_LINE_CHARACTERS).removesuffix("\n") + "\n"
                    if len(block) - 1 - block.rfind("\n", 0, -1) > limits.MAX_LINE_CHARACTERS:
                        raise InputError(
                            f"{self.name} has a line longer than the limit of {limits.MAX_LINE_CHARACTERS:,} "
                            "characters. A log has one event on each line."
                        )
                    yield block

    def lines(self, first_line: int = 1) -> Iterator[str]:
        """Yield the lines, without their ends. `splitlines` would also break at a title's form feed."""
        return chain.from_iterable(block[:-1].split("\n") for block in self.blocks(first_line))

    @contextmanager
    def _open(self, part: File) -> Iterator[TextIO]:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        try:
            with part.path.open(encoding=encoding) as stream:
                yield stream
        except UnicodeError as error:
            raise InputError(
                f"{part.name} is not {self.encoding} throughout: it is a binary file, has another encoding "
                "or mixes text encodings. Name the right one with --encoding, or save all of it as UTF-8."
            ) from error


def as_text(file: File, encoding: str | None) -> TextFile:
    """Return the file in the encoding that the user named, or else in the one that is detected."""
    if not encoding:
        return TextFile(file, _detected_encoding(_cells_beyond_ascii(file.parts or [file])))
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"--encoding takes a name such as utf-8, windows-1251, cp932 or gbk, not {quoted(encoding)}."
        ) from error
    return TextFile(file, codecs.lookup(encoding).name.removesuffix("-sig"))


def _detected_encoding(sample: bytes) -> str:
    if sample.decode(errors="ignore").encode() == sample:  # which saves loading the detector's models
        return "utf-8"
    import chardet

    found = chardet.detect(sample, include_encodings=DETECTED)
    if found["confidence"] <= SURE_ENOUGH and _KANA.search(sample):
        return "cp932"
    is_believed = found["confidence"] > SURE_ENOUGH or _WORD_OF_ANOTHER_SCRIPT.search(sample)
    return found["encoding"].lower() if found["encoding"] and is_believed else "windows-1252"


def _cells_beyond_ascii(parts: Iterable[File]) -> bytes:
    """Return the distinct cells that are not ASCII, from the first block that has any."""
    for part in parts:
        with part.path.open("rb") as stream:
            for block in iter(partial(stream.read, BLOCK_SIZE), b""):
                if not block.isascii():
                    cells = re.split(rb"[\r\n,;\t]", block + stream.readline(BLOCK_SIZE))
                    return b"\n".join(cell for cell in dict.fromkeys(cells) if not cell.isascii())
    return b""
