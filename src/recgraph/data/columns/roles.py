"""`Column`, the roles that one can have, and how a user names one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from recgraph.data.formats.table import Table
from recgraph.data.spelling.vocabulary import key_of
from recgraph.errors import InputError
from recgraph.text import first_few, quoted

SIDES = ("user", "item")
ROLES = (*SIDES, "weight", "time", "event")
AS_ASKED, BY_NAME, BY_CONTENT, BY_POSITION = "as asked", "by its name", "by its content", "by its position"
JUDGED_CELLS = 50


@dataclass(frozen=True)
class Column:
    position: int  # from 0
    name: str  # the header's, or the position from 1
    why: str  # it was chosen
    clock: int | None = None  # the position of the times of day that go with a column of dates


Columns: TypeAlias = dict[str, Column]  # by role


class UnclearColumnsError(InputError):
    """A question about a table's columns. `cause` stands apart, since not every file has options."""

    def __init__(self, table: Table, problem: str, roles: Sequence[str]) -> None:
        self.cause = f"{table.name} {problem}. {columns_sentence(table)}"
        options = " and ".join(f"--{role}" for role in roles)
        none = "" if set(roles) & set(SIDES) else ", or none"
        super().__init__(f"{self.cause} Choose with {options}: a name, or a position from 1{none}.")


def column_at(table: Table, position: int, why: str) -> Column:
    return Column(position, table.column_name(position), why)


def positions_of(columns: Columns) -> list[int]:
    """Return the positions that have a role."""
    clocks = [column.clock for column in columns.values() if column.clock is not None]
    return [column.position for column in columns.values()] + clocks


def positions_called(table: Table, name: str) -> list[int]:
    """Return the positions that a typed name, or a position from 1, may mean."""
    name, header = name.strip(), table.header or ()
    if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= table.width:
        return [int(name) - 1]
    exact = [position for position, label in enumerate(header) if label == name]
    return exact or [position for position, label in enumerate(header) if key_of(label) == key_of(name) != ""]


def columns_sentence(table: Table) -> str:
    """List a table's columns for a message: by name, or else by position with a cell of each."""
    columns = table.header or [
        f"{position + 1} (such as {quoted(next(iter(table.sample(position)), ''))})"
        for position in range(table.width)
    ]
    return f"Its columns are: {first_few(columns, most=30)}."


def starts_mostly(table: Table, position: int, holds: Callable[[str], object]) -> bool:
    """Tell whether most of a column's first cells pass a test."""
    column = (row[position].strip() for row in table.head if position < len(row))
    cells = list(islice(filter(None, column), JUDGED_CELLS))
    return 2 * sum(bool(holds(cell)) for cell in cells) > len(cells)
