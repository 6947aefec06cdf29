"""Which column has which role: by option, then by name, and by position only where there is no header."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeAlias

from recgraph.data.formats.header import is_data, names_user_and_item
from recgraph.data.formats.table import (
    AS_ASKED,
    BY_CONTENT,
    BY_NAME,
    BY_POSITION,
    ENOUGH_ROWS,
    Column,
    Row,
    Table,
)
from recgraph.data.spelling.numerals import FRACTION, MAX_RATING, any_number, is_number
from recgraph.data.spelling.times import CLOCK, is_date, is_spreadsheet_day, is_stamp
from recgraph.data.spelling.vocabulary import fit_of, gives_way, is_id_of, is_known_name, is_name_of, key_of
from recgraph.errors import InputError
from recgraph.text import listed, quoted

SIDES = ("user", "item")
ROLES = (*SIDES, "weight", "time", "event")
MAX_UNNAMED_COLUMNS = 8
FLAGS = {"0": 0, "0.0": 0, "false": 0, "": 0, "na": 0, "nan": 0, "1": 1, "1.0": 1, "true": 1}

Columns: TypeAlias = dict[str, Column]  # by role


class UnclearColumnsError(InputError):
    """A question about a table's columns. `cause` stands apart, since not every file has options."""

    def __init__(self, table: Table, problem: str, roles: Sequence[str] = SIDES) -> None:
        self.cause = f"{table.name} {problem}. {table.columns_sentence}"
        options = " and ".join(f"--{role}" for role in roles)
        none = "" if set(roles) & set(SIDES) else ", or none"
        super().__init__(f"{self.cause} Choose with {options}: a name, or a position from 1{none}.")


def choose_columns(table: Table, asked: Mapping[str, str], sought: Sequence[str]) -> Columns:
    """Return the columns that were `asked` for by role, and those found for the other roles `sought`.

    A role that no column fills, or that was asked to be "none", is missing from the result.
    """
    roles: Columns = {}
    for role, name in asked.items():
        if role in SIDES or name.lower() != "none":
            roles[role] = _as_asked(table, role, name, roles)
    add_roles = _add_by_name if table.header else _add_by_position
    add_roles(table, roles, [role for role in sought if role not in asked])
    if "time" in roles:
        roles["time"] = _with_clock(roles["time"], table.besides(roles.values()))
    return roles


def all_named(columns: Iterable[Column], role: str) -> list[Column]:
    """Return the columns whose names fit the role, from the best fit down."""
    fitting = [column for column in columns if is_name_of(column.label, role)]
    return sorted(fitting, key=lambda column: -fit_of(column.label, role))


def best_named(columns: Iterable[Column], role: str) -> list[Column]:
    """Return the columns whose names fit the role best. `movie` gives way to `movie_id`."""
    named = all_named(columns, role)
    best = [column for column in named if fit_of(column.label, role) == fit_of(named[0].label, role)]
    return [column for column in best if not any(is_id_of(other.label, column.label) for other in best)]


def only_one(table: Table, role: str, candidates: Sequence[Column], why: str) -> Columns:
    """Give the role to the one candidate, if there is any. Between several, ask."""
    if len(candidates) > 1:
        names = listed(column.name for column in candidates)
        raise UnclearColumnsError(table, f"has several columns that could be the {role}: {names}", [role])
    return {role: replace(candidates[0], why=why)} if candidates else {}


def is_matrix(table: Table) -> bool:
    """Tell whether all but the first column are flags or, under no usual names, ratings or sparse counts."""
    labels, *rows = [table.header, *table.head] if table.header else table.head
    rows = [row for row in rows if is_data(row)]
    if table.width < 3 or len(rows) < 2:
        return False
    if len(rows) >= ENOUGH_ROWS and _are_flags(rows):
        return True
    # Where the items are numbers, their row is not taken for a header, and only the corner marks it.
    is_labelled = table.header or not "".join(labels[:1]).strip() or is_known_name(labels[0])
    if not is_labelled or names_user_and_item(labels) or table.width == 3:
        return False
    cells = Counter(cell.strip().lower() for row in rows for cell in row[1:])
    values = {cell: FLAGS[cell] if cell in FLAGS else any_number(cell) for cell in cells}
    is_sparse = 2 * sum(cells[cell] for cell, value in values.items() if value == 0) > cells.total()
    have_that_range = all(value >= 0 and (is_sparse or value <= MAX_RATING) for value in values.values())
    return have_that_range and len({row[0] for row in rows}) == len(rows)


def _are_flags(rows: Sequence[Row]) -> bool:
    """Tell whether all columns but the first are flags, in no order. A log sorted by item has 0s, then 1s."""
    _, *columns = zip_longest(*rows, fillvalue="")
    flags = [[FLAGS.get(cell.strip().lower(), -1) for cell in column] for column in columns]
    return not any(-1 in column for column in flags) and sum(column != sorted(column) for column in flags) > 1


def _as_asked(table: Table, role: str, name: str, roles: Columns) -> Column:
    columns = table.called(name)
    if len(columns) != 1:
        amount = "several columns" if columns else "no column"
        raise UnclearColumnsError(table, f"has {amount} called {quoted(name)}", [role])
    for other, column in roles.items():
        if column.position == columns[0].position:
            raise UnclearColumnsError(table, f"cannot have one column as {other} and {role}", [other, role])
    return replace(columns[0], why=AS_ASKED)


def _add_by_name(table: Table, roles: Columns, sought: Sequence[str]) -> None:
    details = [column for column in table.columns if gives_way(column.label, table.header or ())]
    for role in sought:
        roles |= only_one(table, role, best_named(table.besides([*roles.values(), *details]), role), BY_NAME)
    if missing := [side for side in SIDES if side not in roles]:
        raise UnclearColumnsError(table, f"has no column named like the {' or the '.join(missing)}", missing)
    if "time" in sought and "time" not in roles:
        times = list(filter(_holds_times, table.besides([*roles.values(), *details])))
        roles |= only_one(table, "time", times, BY_CONTENT)


def _add_by_position(table: Table, roles: Columns, sought: Sequence[str]) -> None:
    """Take user, item, weight and time in that order, as MovieLens has them. Dates may be anywhere."""
    sides = [side for side in SIDES if side in sought]
    if sides and table.width > MAX_UNNAMED_COLUMNS:
        raise UnclearColumnsError(table, "has many columns and no header (a matrix must first be melted)")
    free = [replace(column, why=BY_POSITION) for column in table.besides(roles.values()) if column.sample(1)]
    dates = [column for column in free if column.mostly(is_date)]
    rest = [column for column in free if column not in dates]
    if len(rest) < len(sides):
        raise UnclearColumnsError(table, "has no header, and too few columns of ids", sides)
    for side in sides:
        roles[side] = rest.pop(0)
        if roles[side].mostly(FRACTION.fullmatch):
            raise UnclearColumnsError(table, f"has no header, and fractions where the {side} would be")

    stamps = [column for column in rest if column.mostly(is_stamp)]
    numbers = [column for column in rest if column.mostly(is_number) and column not in stamps]
    if "time" in sought:
        roles |= only_one(table, "time", dates or stamps, BY_CONTENT)
    if "weight" in sought and numbers:
        roles["weight"] = numbers.pop(0)
    is_last_of_four = bool(numbers) and numbers[-1].position == 3 == table.width - 1
    if "time" in sought and is_last_of_four and numbers[-1].mostly(str.isdecimal):
        roles.setdefault("time", numbers[-1])
    if len(sides) == 2 and rest and _may_start_otherwise(roles, third=rest[0]):
        raise UnclearColumnsError(table, "has no header, and may not start with the user and the item")


def _with_clock(time: Column, free: Sequence[Column]) -> Column:
    """Join the next column to one of bare dates, if it holds the time of day, as in a till's export."""
    for column in free:
        is_named_so = not column.label or key_of(column.label).endswith(("time", "zeit"))
        if column.position == time.position + 1 and is_named_so and column.mostly(CLOCK.fullmatch):
            are_bare = all(is_date(cell) and not CLOCK.search(cell) for cell in time.sample(20))
            return replace(time, clock=column.position) if are_bare else time
    return time


def _holds_times(column: Column) -> bool:
    """Tell whether a column has the events' dates. Numbers may be ids, so their name must hint at it."""
    if is_name_of(column.label, "created") and column.mostly(is_spreadsheet_day):
        return True
    has_stamps = is_name_of(column.label, "time hint") and column.mostly(is_stamp)
    return not is_name_of(column.label, "other date") and (has_stamps or column.mostly(is_date))


def _may_start_otherwise(roles: Columns, third: Column) -> bool:
    """Tell whether row numbers, times or ratings come first, while the third column could be ids."""
    first, second, others = roles["user"].sample(), roles["item"].sample(), set(third.sample())
    is_time = "time" in roles and roles["time"].position == third.position
    could_be_ids = len(others) >= 5 and not is_time and not _are_ratings(set(filter(is_number, others)))
    if len(first) < ENOUGH_ROWS or not could_be_ids:
        return False
    are_times = "time" not in roles and all(map(is_stamp, first))
    are_row_numbers = any(first == [str(start + row) for row in range(len(first))] for start in (0, 1))
    # The first ids of a sorted log are small numbers too, but are in order.
    are_ratings = any(_are_ratings(ids) and ids != sorted(ids, key=any_number) for ids in (first, second))
    return are_times or are_row_numbers or are_ratings


def _are_ratings(cells: Collection[str]) -> bool:
    return bool(cells) and all(0 <= any_number(cell) <= MAX_RATING for cell in set(cells))
