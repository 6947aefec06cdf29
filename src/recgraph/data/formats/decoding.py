"""A file as text, in blocks of whole lines."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import TextIO

from charset_normalizer import from_bytes

from recgraph.data import limits
from recgraph.data.sources.archives import File
from recgraph.errors import InputError

ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]  # in order of preference
BLOCK_SIZE = 1 << 18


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
        with self._open() as stream:
            return stream.read(characters).lstrip("\ufeff")  # saving again may add a second mark

    def blocks(self, first_line: int = 1) -> Iterator[str]:
        """Yield the text in blocks that end with a line end."""
        with self._open() as stream:
            for _ in range(first_line - 1):
                stream.readline()
            while block := stream.read(BLOCK_SIZE):
                if not block.endswith("\n"):
                    block += stream.readline(limits.MAX_LINE_CHARACTERS).removesuffix("\n") + "\n"
                last_line_start = block.rfind("\n", 0, -1) + 1
                if len(block) - last_line_start > limits.MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"{self.name} has a line longer than the limit of {limits.MAX_LINE_CHARACTERS:,} "
                        "characters. A log has one event on each line."
                    )
                yield block

    def lines(self) -> Iterator[str]:
        """Yield the lines, without their ends."""
        return lines_in(self.blocks())

    @contextmanager
    def _open(self) -> Iterator[TextIO]:
        encoding = "utf_8_sig" if self.encoding == "utf_8" else self.encoding
        try:
            with self.file.path.open(encoding=encoding) as stream:
                yield stream
        except UnicodeError as error:
            raise InputError(f"{self.name} mixes text encodings. Save all of it as UTF-8.") from error


def as_text(file: File) -> TextFile:
    """Return the file with its encoding, or refuse it if it has none."""
    # A table of ids is not prose, so no amount of "mess" rules an encoding out.
    matches = from_bytes(
        _first_block_beyond_ascii(file), cp_isolation=ENCODINGS, threshold=100.0, preemptive_behaviour=False
    )
    if not matches:
        raise not_text(file.name)
    return TextFile(file, min((match.encoding for match in matches), key=ENCODINGS.index))


def lines_in(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the lines of blocks. `splitlines` would also break at form feeds, which titles may hold."""
    return chain.from_iterable(block[:-1].split("\n") for block in blocks)


def not_text(name: str) -> InputError:
    """Return the refusal of a binary file."""
    return InputError(
        f"{name} is not a table: it is a binary file, or text in an unknown encoding. "
        "Give delimited text in UTF-8, Parquet, JSON Lines or an Excel workbook."
    )


def _first_block_beyond_ascii(file: File) -> bytes:
    """Return the first block that can tell encodings apart, up to the end of a character."""
    with file.path.open("rb") as stream:
        while block := stream.read(BLOCK_SIZE):
            if not block.isascii():
                rest_of_line = stream.readline(BLOCK_SIZE)
                if b"\0" in block:  # UTF-16 has two bytes to a character
                    rest_of_line += stream.read(len(rest_of_line) % 2)
                elif len(rest_of_line) == BLOCK_SIZE:  # a longer line may be cut within a character
                    rest_of_line = rest_of_line.rstrip(bytes(range(128, 256)))
                return block + rest_of_line
    return b""
