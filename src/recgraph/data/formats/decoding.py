"""A file as text, in blocks of whole lines."""

import codecs
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TextIO

from rs_chardet import detect_rs_enc_name

from recgraph.data import limits
from recgraph.data.sources.archives import File
from recgraph.errors import InputError
from recgraph.text import quoted

BLOCK_SIZE = 1 << 18
WESTERN, NEARLY_WESTERN = "windows-1252", ("windows-1250", "windows-1257")  # those need one more character
LEAST_UNLIKE_WESTERN = 5  # characters. On fewer, the detector takes £ for Polish, and naïve for Latvian
# The detector uses the web's names, by which Python knows narrower encodings or none.
CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "gbk": "gb18030", "big5": "cp950", "windows-874": "cp874"}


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
        return TextFile(file, _detected_encoding(_first_block_beyond_ascii(file.parts or [file])))
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"--encoding takes a name such as utf-8, windows-1251, cp932 or gbk, not {quoted(encoding)}."
        ) from error
    return TextFile(file, codecs.lookup(encoding).name.removesuffix("-sig"))


def _detected_encoding(sample: bytes) -> str:
    """Return the encoding that the bytes declare or fit, or else the detector's if it has enough to go by."""
    declared = json.detect_encoding(sample).removesuffix("-sig")  # by a byte-order mark, or else UTF-8
    if declared != "utf-8" or sample.decode(errors="ignore").encode() == sample:
        return declared
    name = detect_rs_enc_name(sample + b"\n").lower()  # it judges a word once that has ended
    found = CODECS.get(name, name)
    unlike = set(sample.decode(WESTERN, "replace")) - set(sample.decode(found, "replace"))
    return found if len(unlike) >= LEAST_UNLIKE_WESTERN + (found in NEARLY_WESTERN) else WESTERN


def _first_block_beyond_ascii(parts: Iterable[File]) -> bytes:
    """Return the first block that can tell encodings apart, up to the end of a character."""
    for part in parts:
        with part.path.open("rb") as stream:
            for block in iter(partial(stream.read, BLOCK_SIZE), b""):
                if not block.isascii():
                    sample = block + stream.readline(BLOCK_SIZE)
                    return sample.rstrip(bytes(range(128, 256))) if stream.peek(1) else sample
    return b""
