"""`Table`: what a file of any format is reduced to before its columns are given a meaning."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

import numpy as np

from recgraph.data import limits
from recgraph.data.workspace import Workspace, sql_path
from recgraph.stats.arrays import Ints
from recgraph.text import shortened

HEAD_ROWS = 1_000
UNIT_SEPARATOR = "\x1f"
RUN_ROWS = 20_000

Record: TypeAlias = tuple[int, Sequence[str]]  # the line that a row starts on, and its cells
LineNumbers: TypeAlias = range | Ints
Run: TypeAlias = tuple[LineNumbers, str]  # rows as lines of cells joined by UNIT_SEPARATOR, with no quoting


@dataclass(frozen=True)
class Body:
    """A query for the rows: text columns c0, c1 ... and one more for cells beyond the last column.

    An empty cell is '', and a cell that a short row lacks is NULL.
    """

    query: str
    lines: Sequence[LineNumbers]  # end to end, the line number of each row


@dataclass(frozen=True)
class Table:
    name: str
    format: str  # in words, such as "comma-separated text"
    header: tuple[str, ...] | None
    width: int
    head: Sequence[Sequence[str]]  # the first rows, by which columns are chosen
    body: Callable[[Workspace], Body]  # called once the columns are settled, so that refusals come at once
    is_lists: bool = False
    notes: tuple[str, ...] = ()
    konect: frozenset[str] = frozenset()  # the words of KONECT's first line, such as "sym" and "dynamic"

    def column_name(self, position: int) -> str:
        return (self.header and shortened(self.header[position], 60)) or str(position + 1)

    def sample(self, position: int) -> list[str]:
        """The column's first cells that are not empty."""
        return [cell for row in self.head if position < len(row) and (cell := row[position].strip())]


def runs_of(records: Iterable[Record]) -> Iterator[Run]:
    """Line breaks within cells become spaces, so that each row is one line."""
    remaining = iter(records)
    while True:
        lines, rows = [], []
        for line, cells in islice(remaining, RUN_ROWS):
            lines.append(line)
            rows.append(UNIT_SEPARATOR.join(cells).replace("\n", " "))
        if not rows:
            return
        yield np.array(lines, np.uint32), "\n".join(rows).replace("\r", " ") + "\n"


def body_of(runs: Iterable[Run], width: int, workspace: Workspace, delimiter: str = UNIT_SEPARATOR) -> Body:
    """Every format that is read as text reaches DuckDB in this one dialect, so it has nothing to guess."""
    path, lines = workspace.new_file(), []
    with path.open("w", encoding="utf_8", errors="replace", newline="\n") as target:
        for numbers, text in runs:
            lines.append(numbers)
            # DuckDB skips empty lines, which would throw the line numbers off. It keeps a line of a space.
            while text.rfind("\n\n") >= 0:  # twice as quick as `in`
                text = text.replace("\n\n", "\n \n")
            target.write(" " + text if text.startswith("\n") else text)
    columns = ", ".join(f"c{position}: 'VARCHAR'" for position in range(width + 1))
    longest = 4 * limits.MAX_LINE_CHARACTERS  # in bytes
    query = f"""FROM read_csv({sql_path(path)}, columns = {{{columns}}}, auto_detect = false, header = false,
        delim = '{delimiter}', quote = '', escape = '', new_line = '\\n', nullstr = '\x1e',
        null_padding = true, strict_mode = false, hive_partitioning = false,
        max_line_size = {longest}, buffer_size = {2 * longest})"""
    return Body(query, lines)
