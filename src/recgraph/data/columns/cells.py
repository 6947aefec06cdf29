"""The chosen columns of a table, from DuckDB into arrays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recgraph.data import limits
from recgraph.data.columns.ids import Coded
from recgraph.data.columns.roles import Columns
from recgraph.data.formats.table import LineNumbers, Table
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools, Floats, Ints

WHOLE, BLANK, SHORT, LONG = range(4)
TOTAL_WORDS = "((grand|sub)[ -]?)?totals?:?|(sum|summe|gesamt|average|mean|count):?"
BATCH_ROWS = 4_000_000


@dataclass(frozen=True)
class Readings:
    """A column of values, some of which may be spelled in two ways."""

    first: Floats
    rows: Ints  # those that the two ways read differently
    second: Floats  # for those rows


@dataclass(frozen=True)
class Cells:
    workspace: Workspace
    count: int
    lines: Sequence[LineNumbers]

    def shapes(self) -> Ints:
        """WHOLE, BLANK, SHORT or LONG for each row."""
        return self._array("shape", np.uint8)

    def say_total(self) -> Bools:
        """Whether each row's first cell is a word such as Total."""
        return self._array("says_total", np.bool_)

    def coded(self, role: str) -> Coded:
        # A join, since DuckDB's ENUM is ten times slower once there are a million distinct texts.
        self.workspace.run(
            f"CREATE OR REPLACE TABLE texts AS SELECT DISTINCT cells.{role} AS text FROM cells ORDER BY 1"
        )
        codes = np.empty(self.count, np.int32)
        for _, condition in self._batches():
            found = self.workspace.arrays(f"""
                SELECT cells.rowid AS row, texts.rowid::INTEGER AS code
                FROM cells JOIN texts ON cells.{role} = texts.text WHERE {condition}""")
            codes[found["row"]] = found["code"]
        return Coded(codes, list(self.workspace.arrays("FROM texts")["text"]))

    def readings(self, role: str, plain_sql: str, read: Callable[[str], tuple[float, float]]) -> Readings:
        """SQL reads the plain cells. Python reads the others, each distinct one once in a batch."""
        first = self._array(f"coalesce({plain_sql.format(f'cells.{role}')}, 'NaN')", np.float64)
        rows, second = [np.empty(0, np.int64)], [np.empty(0)]
        for batch, condition in self._batches():
            odd = np.flatnonzero(np.isnan(first[batch]))
            if len(odd):
                texts = self._fetch(f"cells.{role}", condition)[odd]
                numbers: dict[str, int] = {}
                which = [numbers.setdefault(text, len(numbers)) for text in texts]
                one, other = np.array([read(text) for text in numbers])[which].T
                first[batch][odd] = one
                differ = (one != other) & ~(np.isnan(one) & np.isnan(other))
                rows.append(odd[differ] + batch.start)
                second.append(other[differ])
        first[np.isinf(first)] = np.nan
        return Readings(first, np.concatenate(rows), np.concatenate(second))

    def text(self, role: str, row: int) -> str:
        return str(self._fetch(f"cells.{role}", f"rowid = {row}")[0])

    def line(self, row: int) -> int:
        for numbers in self.lines:
            if row < len(numbers):
                return int(numbers[row])
            row -= len(numbers)
        raise IndexError(row)

    def _array(self, expression: str, dtype: type[np.generic]) -> NDArray[Any]:
        """In batches, since DuckDB holds a whole result twice while it hands it over."""
        values = np.empty(self.count, dtype)
        for batch, condition in self._batches():
            values[batch] = self._fetch(expression, condition)
        return values

    def _batches(self) -> Iterator[tuple[slice, str]]:
        for start in range(0, self.count, BATCH_ROWS):
            yield (
                slice(start, start + BATCH_ROWS),
                f"cells.rowid BETWEEN {start} AND {start + BATCH_ROWS - 1}",
            )

    def _fetch(self, expression: str, condition: str) -> NDArray[Any]:
        return self.workspace.arrays(f"SELECT {expression} AS value FROM cells WHERE {condition}")["value"]


def load_cells(table: Table, columns: Columns, workspace: Workspace) -> Cells:
    """Copies the chosen columns into the table `cells`, each under the name of its role."""
    body = table.body(workspace)
    count = sum(map(len, body.lines))
    if count > limits.MAX_ROWS:
        raise InputError(
            f"{table.name} has more rows than the limit of {limits.MAX_ROWS:,}. Take a sample of users."
        )
    chosen = {role: f"coalesce(c{column.position}, '')" for role, column in columns.items()}
    if clock := chosen.pop("clock", None):
        chosen["time"] += f" || ' ' || {clock}"
    # Spreadsheets drop a row's empty last cells, so a row is short only if it lacks one that is needed.
    last_needed = max(column.position for role, column in columns.items() if role not in ("title", "genres"))
    every_cell = ", ".join(f"c{position}" for position in range(table.width + 1))
    workspace.run(f"""
        CREATE OR REPLACE TABLE cells AS SELECT
            {", ".join(f'{cell} AS "{role}"' for role, cell in chosen.items())},
            CASE
                WHEN CASE WHEN c0 < '!' THEN regexp_full_match(concat({every_cell}), '\\s*') END THEN {BLANK}
                WHEN c{last_needed} IS NULL THEN {SHORT}
                WHEN trim(c{table.width}) <> '' THEN {LONG}
                ELSE {WHOLE}
            END::UTINYINT AS shape,
            CASE WHEN c0 >= 'A' THEN regexp_full_match(c0, '{TOTAL_WORDS}', 'i') ELSE false END AS says_total
        FROM ({body.query})""")
    [(loaded,)] = workspace.rows("SELECT count(*) FROM cells")
    assert loaded == count, "each row has a line number"
    return Cells(workspace, count, body.lines)
