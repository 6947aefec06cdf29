"""`Table`: what a file of any format is reduced to before its columns are given a meaning."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TypeAlias

from recgraph.data.sources.archives import File
from recgraph.data.spelling.vocabulary import key_of
from recgraph.data.workspace import Workspace
from recgraph.stats.arrays import Ints
from recgraph.text import first_few, quoted, shortened

HEAD_ROWS = 1_000
JUDGED_CELLS = 50
AS_ASKED, BY_NAME, BY_CONTENT, BY_POSITION = "as asked", "by its name", "by its content", "by its position"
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
class Column:
    position: int  # from 0
    label: str  # in the header, or '' where there is none
    head: Sequence[Row] = field(compare=False, repr=False)  # the first rows of its table
    why: str = BY_NAME  # it was chosen
    clock: int | None = None  # the position of the times of day that go with a column of dates

    @property
    def name(self) -> str:
        """What messages call the column: its label, or else its position from 1."""
        return shortened(self.label, 60) or str(self.position + 1)

    def sample(self, most: int | None = None) -> list[str]:
        """Return the first cells that are not empty."""
        cells = (row[self.position].strip() for row in self.head if self.position < len(row))
        return list(islice(filter(None, cells), most))

    def mostly(self, holds: Callable[[str], object]) -> bool:
        """Tell whether most of the first cells pass a test."""
        cells = self.sample(JUDGED_CELLS)
        return 2 * sum(bool(holds(cell)) for cell in cells) > len(cells)


@dataclass(frozen=True)
class Table:
    """A table of text, of which only the first rows have been read."""

    name: str
    format: str  # in words, such as "comma-separated text"
    header: tuple[str, ...] | None
    width: int
    head: Sequence[Row]  # the first rows, by which columns are chosen
    body: Callable[[Workspace], Body]  # called once, when the columns are settled, so refusals come early
    encoding_remark: str = ""  # for the terminal, where a text is not in UTF-8: detection may be wrong
    is_lists: bool = False
    is_typed: bool = False  # Parquet or a DataFrame, where a column is read only if a query mentions it
    konect: frozenset[str] = frozenset()  # the words of KONECT's first line, such as "sym" and "dynamic"
    twin: File | None = None  # the file of titles that was packed with it
    first_line: int = 1  # of the body
    headings: tuple[int, ...] = ()  # the lines of titles or labels above the body

    @cached_property
    def columns(self) -> list[Column]:
        return [Column(at, label, self.head) for at, label in enumerate(self.header or [""] * self.width)]

    @property
    def columns_sentence(self) -> str:
        """A list of the columns for a message: by name, or else by position with a cell of each."""
        examples = (f"{column.name} (such as {quoted(''.join(column.sample(1)))})" for column in self.columns)
        return f"Its columns are: {first_few(self.header or examples, most=30)}."

    def besides(self, taken: Iterable[Column]) -> list[Column]:
        """Return the columns other than these."""
        positions = {position for column in taken for position in (column.position, column.clock)}
        return [column for column in self.columns if column.position not in positions]

    def called(self, name: str) -> list[Column]:
        """Return the columns that a typed name, or a position from 1, may mean."""
        name = name.strip()
        if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= self.width:
            return [self.columns[int(name) - 1]]
        exact = [column for column in self.columns if self.header and column.label == name]
        return exact or [column for column in self.columns if key_of(column.label) == key_of(name) != ""]


def filled_cells(row: Row) -> list[str]:
    """Return the cells that hold more than spaces."""
    return [cell for cell in row if cell.strip()]
