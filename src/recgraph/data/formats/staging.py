"""Handing rows to DuckDB, through a working copy that has a line for each row and no quoting.

DuckDB then has nothing to guess, and each row's line in the user's file is known.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from recgraph.data import limits
from recgraph.data.formats.table import Body, LineNumbers, NumberedRow
from recgraph.data.workspace import sql_path
from recgraph.errors import InputError

# Control characters that stand for something in the working copy.
CELL_BREAK = "\x1f"
LINE_BREAK = "\x1e"  # within a cell
NEVER_A_CELL = "\x18"  # DuckDB's spelling of NULL, which by default is an empty cell

ROWS_AT_ONCE = 2_000
MAX_LINE_BYTES = 4 * limits.MAX_LINE_CHARACTERS


def stage_lines(blocks: Iterable[str], first_line: int, separator: str, width: int, copy: Path) -> Body:
    """Copy blocks of whole lines, in which every separator ends a cell, and leave DuckDB to cut them."""
    end = first_line
    with copy.open("wb") as target:
        for block in blocks:
            end += _write(block, target)
    return Body(_query_for(copy, separator, width), [range(first_line, end)])


def stage_rows(rows: Iterable[NumberedRow], width: int, copy: Path) -> Body:
    """Copy rows that are already cut into cells, which may hold any text."""
    line_numbers: list[LineNumbers] = []
    has_line_breaks = False
    with copy.open("wb") as target:
        for lines, block in _blocks_of(rows):
            line_numbers.append(np.array(lines, np.uint32))
            has_line_breaks |= LINE_BREAK in block
            _write(block, target)
    query = _query_for(copy, CELL_BREAK, width)
    if has_line_breaks:
        cells = (f"replace(c{at}, '{LINE_BREAK}', '\n') AS c{at}" for at in range(width + 1))
        query = f"SELECT {', '.join(cells)} {query}"
    return Body(query, line_numbers)


def _blocks_of(rows: Iterable[NumberedRow]) -> Iterator[tuple[list[int], str]]:
    """Yield many rows at a time: their line numbers, and their text with a line for each."""
    remaining = iter(rows)
    while True:
        lines, texts = [], []
        for line, cells in islice(remaining, ROWS_AT_ONCE):
            text = CELL_BREAK.join(cells)
            if text.count(CELL_BREAK) >= len(cells):  # a cell holds one, which would shift those after it
                text = CELL_BREAK.join(cell.replace(CELL_BREAK, " ") for cell in cells)
            if len(text) > limits.MAX_LINE_CHARACTERS:
                raise InputError(
                    f"The row on line {line} is longer than the limit of {limits.MAX_LINE_CHARACTERS:,} "
                    "characters. Export the log without its long texts."
                )
            lines.append(line)
            texts.append(text.replace("\n", LINE_BREAK))
        if not lines:
            return
        yield lines, "\n".join(texts).replace("\r", LINE_BREAK) + "\n"


def _write(block: str, target: BinaryIO) -> int:
    """Write whole lines, with a space on each empty one, which DuckDB would skip. Return their number."""
    encoded = block.encode(errors="replace")
    is_line_end = np.frombuffer(encoded, np.uint8) == ord("\n")  # NumPy searches six times faster than str
    if is_line_end[0] or np.any(is_line_end[1:] & is_line_end[:-1]):
        encoded = b"".join((line or b" ") + b"\n" for line in encoded[:-1].split(b"\n"))
    target.write(encoded)
    return int(np.count_nonzero(is_line_end))


def _query_for(copy: Path, separator: str, width: int) -> str:
    columns = ", ".join(f"c{position}: 'VARCHAR'" for position in range(width + 1))
    return f"""FROM read_csv({sql_path(copy)}, columns = {{{columns}}}, auto_detect = false, header = false,
        delim = '{separator}', quote = '', escape = '', new_line = '\\n', nullstr = '{NEVER_A_CELL}',
        null_padding = true, strict_mode = false, hive_partitioning = false,
        max_line_size = {MAX_LINE_BYTES}, buffer_size = {2 * MAX_LINE_BYTES})"""
