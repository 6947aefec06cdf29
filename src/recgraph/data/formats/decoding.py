"""A file as text, in blocks of whole lines."""

from collections.abc import Iterator
from itertools import chain

from charset_normalizer import from_bytes

from recgraph.data import limits
from recgraph.data.sources.archives import File
from recgraph.errors import InputError

ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]  # in order of preference
BLOCK_SIZE = 1 << 18


def encoding_of(file: File) -> str:
    """Judged on the first block that is not ASCII, since only such a block can tell."""
    with file.path.open("rb") as stream:
        sample = next(
            (block for block in iter(lambda: stream.read(BLOCK_SIZE), b"") if not block.isascii()), b""
        )
        # End on a whole character, in UTF-8 and UTF-16 alike.
        while sample and (len(sample) % 2 or sample[-1] > 127) and len(sample) < 2 * BLOCK_SIZE:
            if not (byte := stream.read(1)):
                break
            sample += byte
    # A table of ids is not prose, so no amount of "mess" rules an encoding out.
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=100.0, preemptive_behaviour=False)
    if not matches:
        raise not_text(file)
    return min((match.encoding for match in matches), key=ENCODINGS.index)


def blocks_of(file: File, encoding: str) -> Iterator[str]:
    """Each block ends with a line end, and every line end is \\n."""
    try:
        with file.path.open(encoding="utf_8_sig" if encoding == "utf_8" else encoding) as stream:
            while block := stream.read(BLOCK_SIZE):
                rest = "" if block.endswith("\n") else stream.readline(limits.MAX_LINE_CHARACTERS)
                if len(block) - block.rfind("\n") + len(rest) > limits.MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"{file.name} has a line longer than the limit of {limits.MAX_LINE_CHARACTERS:,} "
                        "characters. A log has one event on each line."
                    )
                block += rest
                yield block if block.endswith("\n") else block + "\n"
    except UnicodeError as error:
        raise InputError(f"{file.name} mixes text encodings. Save all of it as UTF-8.") from error


def lines_in(blocks: Iterator[str]) -> Iterator[str]:
    # Not splitlines, which also breaks at form feeds and other characters that titles may hold.
    return chain.from_iterable(block[:-1].split("\n") for block in blocks)


def not_text(file: File) -> InputError:
    return InputError(
        f"{file.name} is not a table: it is a binary file, or text in an unknown encoding. "
        "Give delimited text in UTF-8, Parquet, JSON Lines or an Excel workbook."
    )
