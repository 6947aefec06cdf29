"""Which column has which role: by option, then by name, and by position only where there is no header."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from recgraph.data.columns.roles import (
    AS_ASKED,
    BY_CONTENT,
    BY_NAME,
    BY_POSITION,
    SIDES,
    Columns,
    UnclearColumnsError,
    column_at,
    positions_called,
    positions_of,
    starts_mostly,
)
from recgraph.data.formats.table import ENOUGH_ROWS, Table
from recgraph.data.spelling.numerals import MAX_RATING, any_number, is_fraction, is_number
from recgraph.data.spelling.time_units import FIRST_DAY, LAST_DAY
from recgraph.data.spelling.times import CLOCK, is_date, is_stamp
from recgraph.data.spelling.vocabulary import (
    best_named,
    giving_way,
    hints_at_time,
    is_name_of,
    key_of,
    may_be_event_time,
)
from recgraph.text import listed, quoted

MAX_UNNAMED_COLUMNS = 8


def choose_columns(table: Table, asked: Mapping[str, str], sought: Sequence[str]) -> Columns:
    """Return the columns that were `asked` for by role, and those found for the other roles `sought`.

    A role that no column fills, or that was asked to be "none", is missing from the result.
    """
    declined = [role for role, name in asked.items() if name.lower() == "none" and role not in SIDES]
    chooser = _Chooser(table, [role for role in sought if role not in declined], {})
    for role, name in asked.items():
        if role not in declined:
            chooser.take_as_asked(role, name)
    if table.header:
        chooser.take_by_name(table.header)
    else:
        chooser.take_by_position()
    chooser.join_clock()
    return chooser.columns


@dataclass(frozen=True)
class _Chooser:
    """Fills `columns`, one role at a time. A column that has a role is not offered for another."""

    table: Table
    sought: Sequence[str]
    columns: Columns

    def take_as_asked(self, role: str, name: str) -> None:
        positions = positions_called(self.table, name)
        if len(positions) != 1:
            amount = "several columns" if positions else "no column"
            raise self._unclear(f"has {amount} called {quoted(name)}", [role])
        for other, column in self.columns.items():
            if column.position == positions[0]:
                raise self._unclear(f"cannot have one column as {other} and {role}", [other, role])
        self._take(role, positions, AS_ASKED)

    def take_by_name(self, header: Sequence[str]) -> None:
        details = giving_way(header)
        for role in self._unfilled(*self.sought):
            self._take(role, best_named(header, role, positions_of(self.columns) + details), BY_NAME)
        if missing := self._unfilled(*SIDES):
            raise self._unclear(f"has no column named like the {' or the '.join(missing)}", missing)
        if self._unfilled("time"):
            times = [at for at in self._free() if at not in details and self._holds_times(at, header[at])]
            self._take("time", times, BY_CONTENT)

    def take_by_position(self) -> None:
        """Take user, item, weight and time in that order, as MovieLens has them. Dates may be anywhere."""
        sides = self._unfilled(*SIDES)
        if sides and self.table.width > MAX_UNNAMED_COLUMNS:
            raise self._unclear(
                "has many columns and no header (a user-by-item matrix must first be melted into rows)", SIDES
            )
        dates = self._free(is_date)
        rest = [position for position in self._free() if position not in dates]
        if len(rest) < len(sides):
            raise self._unclear("has no header, and too few columns of ids", sides)
        for side in sides:
            position = rest.pop(0)
            if starts_mostly(self.table, position, is_fraction):
                raise self._unclear(f"has no header, and fractions where the {side} would be", SIDES)
            self._take(side, [position], BY_POSITION)
        self._take_unnamed_weight_and_time(dates)
        if len(sides) == 2 and rest and self._may_start_otherwise(third=rest[0]):
            raise self._unclear("has no header, and may not start with the user and the item", SIDES)

    def join_clock(self) -> None:
        """Join the next column to one of bare dates, if it holds the time of day, as in a till's export."""
        time, header = self.columns.get("time"), self.table.header
        if not time or (after := time.position + 1) not in self._free(CLOCK.fullmatch):
            return
        are_bare = all(
            is_date(cell) and not CLOCK.search(cell) for cell in self.table.sample(time.position)[:20]
        )
        if are_bare and (not header or key_of(header[after]).endswith(("time", "zeit"))):
            self.columns["time"] = replace(time, clock=after)

    def _take_unnamed_weight_and_time(self, dates: Sequence[int]) -> None:
        stamps = self._free(is_stamp)
        if self._unfilled("time"):
            self._take("time", dates or stamps, BY_CONTENT)
        if self._unfilled("weight"):
            numbers = [position for position in self._free(is_number) if position not in stamps]
            self._take("weight", numbers[:1], BY_POSITION)
        if self._unfilled("time") and self.table.width == 4 and 3 in self._free(str.isdecimal):
            self._take("time", [3], BY_POSITION)

    def _may_start_otherwise(self, third: int) -> bool:
        """Tell whether row numbers, times or ratings come first, while the third column could be ids."""
        first, second = (self.table.sample(self.columns[side].position) for side in SIDES)
        others, time = self.table.sample(third), self.columns.get("time")
        could_be_ids = (
            len(set(others)) >= 5 and not _are_ratings(others) and not (time and time.position == third)
        )
        if len(first) < ENOUGH_ROWS or not could_be_ids:
            return False
        are_times = not time and all(map(is_stamp, first))
        return are_times or _are_row_numbers(first) or any(map(_are_shuffled_ratings, (first, second)))

    def _holds_times(self, position: int, name: str) -> bool:
        """Tell whether a column has the events' dates. Numbers may be ids, so their name must hint at it."""
        if is_name_of(name, "created") and starts_mostly(self.table, position, _is_spreadsheet_day):
            return True
        has_stamps = hints_at_time(name) and starts_mostly(self.table, position, is_stamp)
        return may_be_event_time(name) and (has_stamps or starts_mostly(self.table, position, is_date))

    def _take(self, role: str, candidates: Sequence[int], why: str) -> None:
        """Give the role to the one candidate, if there is any. Between several, ask."""
        if len(candidates) > 1:
            names = listed(map(self.table.column_name, candidates))
            raise self._unclear(f"has several columns that could be the {role}: {names}", [role])
        if candidates:
            self.columns[role] = column_at(self.table, candidates[0], why)

    def _unfilled(self, *roles: str) -> list[str]:
        return [role for role in roles if role in self.sought and role not in self.columns]

    def _free(self, holds: Callable[[str], object] = bool) -> list[int]:
        """Return the positions that have no role yet, and whose first cells mostly pass a test."""
        taken = positions_of(self.columns)
        positions = [position for position in range(self.table.width) if position not in taken]
        return [position for position in positions if starts_mostly(self.table, position, holds)]

    def _unclear(self, problem: str, roles: Sequence[str]) -> UnclearColumnsError:
        return UnclearColumnsError(self.table, problem, roles)


def _is_spreadsheet_day(cell: str) -> bool:
    return FIRST_DAY <= any_number(cell) <= LAST_DAY


def _are_row_numbers(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(start + row) for row in range(len(cells))] for start in (0, 1))


def _are_ratings(cells: Sequence[str]) -> bool:
    values = [any_number(cell) for cell in set(cells) if is_number(cell)]
    return bool(values) and all(0 <= value <= MAX_RATING for value in values)


def _are_shuffled_ratings(cells: Sequence[str]) -> bool:
    """Tell ratings from the first ids of a sorted log, which are small numbers too, but are in order."""
    if not _are_ratings(cells) or not all(map(is_number, cells)):
        return False
    values = list(map(any_number, cells))
    return values != sorted(values)
