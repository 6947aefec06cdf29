"""`Cells`: the chosen columns of a table, held by DuckDB and handed over as arrays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recgraph.data import limits
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.roles import Column
from recgraph.data.formats.table import LineNumbers, Table
from recgraph.data.workspace import Workspace
from recgraph.stats.arrays import Bools, Floats
from recgraph.text import quoted

WHOLE, BLANK, SHORT, LONG = range(4)  # the shapes of a row
TOTAL_WORDS = "((grand|sub)[ -]?)?totals?:?|(sum|summe|gesamt|average|mean|count):?"
BATCH_ROWS = 4_000_000  # DuckDB holds a result twice while it hands it over


@dataclass(frozen=True)
class Cells:
    """A workspace holds the cells of one table at a time: those that were loaded last."""

    table: Table
    workspace: Workspace
    count: int
    lines: LineNumbers

    def with_shape(self, shape: int) -> Bools:
        """Mark the rows that are WHOLE, BLANK, SHORT or LONG."""
        return self._where(f"shape = {shape}")

    def start_with_total(self) -> Bools:
        """Mark the rows whose first cell is a word such as Total."""
        return self._where("starts_with_total")

    def matching(self, column: Column, pattern: str) -> Bools:
        """Mark the rows whose cell matches a regular expression of our own."""
        return self._where(f"regexp_full_match({_name_of(column)}, '{pattern}')")

    def coded(self, column: Column) -> Coded:
        """Return a column's texts, numbered in sorted order."""
        # A join, since DuckDB's ENUM is ten times slower once there are a million distinct texts.
        name = _name_of(column)
        self.workspace.rows(
            f"CREATE OR REPLACE TABLE texts AS SELECT DISTINCT {name} AS text FROM cells ORDER BY 1"
        )
        codes = np.empty(self.count, np.int32)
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

    def read_distinct(self, column: Column, rows: Bools, read: Callable[[list[str]], ArrayLike]) -> Floats:
        """Return the readings of the marked rows, which a plain expression could not read, as an array each.

        `read` takes the distinct cells of a batch, and gives a row of readings for each.
        """
        parts = []
        for batch, in_batch in self._batches():
            if rows[batch].any():
                places: dict[str, int] = {}
                texts = self._fetch(_name_of(column), in_batch)[rows[batch]]
                codes = [places.setdefault(text, len(places)) for text in texts]
                parts.append(np.array(read(list(places)))[codes])
        values = np.concatenate(parts).T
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

    def _where(self, condition: str) -> Bools:
        marked = np.zeros(self.count, np.bool_)
        marked[self._fetch("rowid", condition)] = True
        return marked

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
    limits.check_rows(count, table.name)
    chosen = sorted({f"{_text_of(column)} AS {_name_of(column)}" for column in (*needed, *optional)})
    shape, starts_with_total = _row_tests(table, needed)
    workspace.rows(f"""
        CREATE OR REPLACE TABLE cells AS
        SELECT {", ".join(chosen)}, {shape}::UTINYINT AS shape, {starts_with_total} AS starts_with_total
        FROM ({body.query})""")
    [(loaded,)] = workspace.rows("SELECT count(*) FROM cells")
    assert loaded == count, "each row has a line number"
    return Cells(table, workspace, count, body.lines)


def _row_tests(table: Table, needed: Sequence[Column]) -> tuple[str, str]:
    """Return the SQL for a row's shape, and for whether it starts with a word such as Total."""
    if table.is_typed:  # its rows are whole, and to mention a column would be to read it
        return str(WHOLE), "false"
    last_needed = max(column.clock or column.position for column in needed)
    every_cell = ", ".join(f"c{position}" for position in range(table.width + 1))
    # The comparisons with '!' and 'A' spare nearly every row a regular expression.
    shape = f"""CASE
        WHEN c0 IS NULL THEN {BLANK}
        WHEN CASE WHEN c0 < '!' THEN regexp_full_match(concat({every_cell}), '\\s*') END THEN {BLANK}
        WHEN c{last_needed} IS NULL THEN {SHORT}
        WHEN trim(c{table.width}) <> '' THEN {LONG}
        ELSE {WHOLE} END"""
    return shape, f"CASE WHEN c0 >= 'A' THEN regexp_full_match(c0, '{TOTAL_WORDS}', 'i') ELSE false END"


def _name_of(column: Column) -> str:
    """Name a column by its position, so that no text of the user's enters a query."""
    return f"cell{column.position}" + ("" if column.clock is None else "_with_clock")


def _text_of(column: Column) -> str:
    cell = f"coalesce(c{column.position}, '')"
    return cell if column.clock is None else f"{cell} || ' ' || coalesce(c{column.clock}, '')"
