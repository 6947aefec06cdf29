"""`Table`: what a file of any format is reduced to before its columns are given a meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from recgraph.data.workspace import Workspace
from recgraph.stats.arrays import Ints
from recgraph.text import shortened

HEAD_ROWS = 1_000
ENOUGH_ROWS = 30  # to doubt a column on its content
PROSE_LENGTH = 200  # a column of such cells holds no titles or flags, and may be most of the file

Row: TypeAlias = Sequence[str]
NumberedRow: TypeAlias = tuple[int, Row]  # with the line that it starts on
LineNumbers: TypeAlias = Sequence[int] | Ints


@dataclass(frozen=True)
class Body:
    """A query for the rows: text columns c0, c1 ... and one more for cells beyond the last column.

    An empty cell is '', and a cell that a short row lacks is NULL.
    """

    query: str
    lines: LineNumbers  # on which the rows start


@dataclass(frozen=True)
class Table:
    """A table of text, of which only the first rows have been read."""

    name: str
    format: str  # in words, such as "comma-separated text"
    header: tuple[str, ...] | None
    width: int
    head: Sequence[Row]  # the first rows, by which columns are chosen
    body: Callable[[Workspace], Body]  # called once the columns are settled, so that refusals come at once
    encoding: str | None = None  # of a text that is not in UTF-8
    is_lists: bool = False
    is_typed: bool = False  # Parquet or a DataFrame, where a column is read only if a query mentions it
    konect: frozenset[str] = frozenset()  # the words of KONECT's first line, such as "sym" and "dynamic"
    first_line: int = 1  # of the body
    headings: tuple[int, ...] = ()  # the lines of titles or labels above the body

    @property
    def encoding_remark(self) -> str:
        """What the terminal adds to the file's name, since a detected encoding may be wrong."""
        return f", as {self.encoding}, which --encoding can change" if self.encoding else ""

    def column_name(self, position: int) -> str:
        """Return the column's name for messages, or its position from 1 if it has none."""
        name = shortened(self.header[position], 60) if self.header else ""
        return name or str(position + 1)

    def sample(self, position: int) -> list[str]:
        """Return the column's first cells that are not empty."""
        return [cell for row in self.head if position < len(row) and (cell := row[position].strip())]


def filled_cells(row: Row) -> list[str]:
    """Return the cells that hold more than spaces."""
    return [cell for cell in row if cell.strip()]
