"""The chosen columns of a table, which DuckDB holds as `Cells` and hands over as arrays or `Coded` text."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recgraph.data import limits
from recgraph.data.formats.table import Column, LineNumbers, Table
from recgraph.data.interactions import renumbered
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools, Floats, Ints
from recgraph.text import quoted

TOTAL_WORDS = "((grand|sub)[ -]?)?totals?:?|(sum|summe|gesamt|average|mean|count):?"
BATCH_ROWS = 4_000_000  # DuckDB holds a result twice while it hands it over


@dataclass(frozen=True)
class Coded:
    """A column that holds each text once, in sorted order, so that Python looks at texts and not at rows."""

    codes: Ints
    texts: list[str]

    @cached_property
    def are_digits(self) -> bool:
        """Whether no text holds anything else. Such ids need no cleaning, which can save seconds."""
        return "".join(self.texts).isdecimal()

    @cached_property
    def has_decimals(self) -> bool:
        """Whether some text starts as 1.5 and 7,0 do. One search spares a look at each of millions."""
        return not self.are_digits and bool(re.search(r"\n-?\d+[.,]\d", "\n".join(["", *self.texts])))

    def at(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def rows_with(self, is_wanted: Callable[[str], object]) -> Bools:
        """Mark the rows whose text passes a test."""
        marks = np.fromiter(map(is_wanted, self.texts), np.bool_, len(self.texts))
        return marks[self.codes] if marks.any() else np.zeros(len(self.codes), np.bool_)

    def only(self, rows: Bools) -> "Coded":
        """Return the marked rows, with only the texts that they use."""
        if rows.all():
            return self
        used, codes = renumbered(self.codes[rows], len(self.texts))
        return Coded(codes, [self.texts[code] for code in used.tolist()])

    def respelled(self, texts: list[str]) -> "Coded":
        """Return the same rows with other texts in place of these, merged where equal, in sorted order."""
        if all(map(operator.lt, texts, islice(texts, 1, None))):
            return Coded(self.codes, texts)
        distinct = sorted(dict.fromkeys(texts))  # not a set, whose order would slow the sort
        numbers = {text: number for number, text in enumerate(distinct)}
        return Coded(np.array([numbers[text] for text in texts], np.int32)[self.codes], distinct)


@dataclass(frozen=True)
class Cells:
    """A workspace holds the cells of one table at a time: those that were loaded last."""

    table: Table
    workspace: Workspace
    count: int
    lines: LineNumbers

    def where(self, condition: str) -> Bools:
        """Mark the rows that meet an SQL condition: is_blank, is_short, is_long or says_total, for one."""
        marked = np.zeros(self.count, np.bool_)
        marked[self._fetch("rowid", condition)] = True
        return marked

    def matching(self, column: Column, pattern: str) -> Bools:
        """Mark the rows whose cell matches a regular expression of our own."""
        return self.where(f"regexp_full_match({_name_of(column)}, '{pattern}')")

    def coded(self, column: Column, unread_by: str = "NULL::DOUBLE") -> Coded:
        """Return a column's texts. With an expression, only those that `read_in_sql` makes no number of."""
        # A join, since DuckDB's ENUM is ten times slower once there are a million distinct texts.
        name = _name_of(column)
        self.workspace.run(f"""
            CREATE OR REPLACE TABLE texts AS SELECT DISTINCT {name} AS text FROM cells
            WHERE isfinite({unread_by.format(name)}) IS NOT true ORDER BY 1""")
        codes = np.zeros(self.count, np.int32)
        for _, in_batch in self._batches():
            found = self.workspace.arrays(f"""
                SELECT cells.rowid AS row, texts.rowid::INTEGER AS code
                FROM cells JOIN texts ON {name} = texts.text WHERE {in_batch}""")
            codes[found["row"]] = found["code"]
        return Coded(codes, list(self.workspace.arrays("FROM texts")["text"]))

    def read_in_sql(self, column: Column, expression: str) -> Floats:
        """Return what an expression makes of each cell, which stands for its `{0}`. NaN is no number."""
        values = np.empty(self.count)
        for batch, in_batch in self._batches():
            values[batch] = self._fetch(f"coalesce({expression.format(_name_of(column))}, 'NaN')", in_batch)
        values[np.isinf(values)] = np.nan
        return values

    def text(self, column: Column, row: int) -> str:
        return str(self._fetch(_name_of(column), f"rowid = {row}")[0])

    def line(self, row: int) -> int:
        """Return the number of the line on which a row starts."""
        return int(self.lines[row])

    def cited(self, column: Column, row: int) -> str:
        """Quote a cell for a message, with its line and its file."""
        return f"{quoted(self.text(column, row))} (line {self.line(row)} of {self.table.name})"

    def _batches(self) -> Iterator[tuple[slice, str]]:
        """Yield each batch of rows, as a slice and as a condition in SQL."""
        for start in range(0, self.count, BATCH_ROWS):
            stop = start + BATCH_ROWS
            yield slice(start, stop), f"cells.rowid BETWEEN {start} AND {stop - 1}"

    def _fetch(self, expression: str, condition: str) -> NDArray[Any]:
        return self.workspace.arrays(f"SELECT {expression} AS value FROM cells WHERE {condition}")["value"]


def load_cells(
    table: Table, workspace: Workspace, needed: Sequence[Column], optional: Iterable[Column] = ()
) -> Cells:
    """Copy the chosen columns of a table into the workspace.

    Spreadsheets drop a row's empty last cells, so a row is short only if it lacks one that is `needed`.
    """
    body = table.body(workspace)
    count = len(body.lines)
    if count > limits.MAX_ROWS:
        raise InputError(f"{table.name} has more rows than the limit of {limits.MAX_ROWS:,}. Take a sample.")
    chosen = {}
    for column in (*needed, *optional):
        clock = "" if column.clock is None else f" || ' ' || coalesce(c{column.clock}, '')"
        chosen[_name_of(column)] = f"coalesce(c{column.position}, ''){clock} AS {_name_of(column)}"
    [(loaded,)] = workspace.run(f"""
        CREATE OR REPLACE TABLE cells AS
        SELECT {", ".join(chosen.values())}, {_row_tests(table, needed)} FROM ({body.query})""")
    assert loaded == count, "each row has a line number"
    return Cells(table, workspace, count, body.lines)


def _row_tests(table: Table, needed: Sequence[Column]) -> str:
    """Return SQL for the columns that describe a row as a whole."""
    if table.is_typed:  # its rows are whole, and to mention a column would be to read it
        return "false AS is_blank, false AS is_short, false AS is_long, false AS says_total"
    every_cell = ", ".join(f"c{position}" for position in range(table.width + 1))
    # The comparisons with '!' and 'A' spare nearly every row a regular expression.
    return f"""
        if(c0 >= '!', false, regexp_full_match(concat({every_cell}), '\\s*')) AS is_blank,
        c{max(column.clock or column.position for column in needed)} IS NULL AS is_short,
        coalesce(trim(c{table.width}) <> '', false) AS is_long,
        if(c0 >= 'A', regexp_full_match(c0, '{TOTAL_WORDS}', 'i'), false) AS says_total"""


def _name_of(column: Column) -> str:
    """Name a column by its position, so that no text of the user's enters a query."""
    return f"cell{column.position}" + ("" if column.clock is None else "_with_clock")
