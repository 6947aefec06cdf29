"""Which column is the user, the item, the weight and the time: by option, by name, then by content."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from recgraph.data.formats.table import Table
from recgraph.data.spelling.numerals import any_number, is_number
from recgraph.data.spelling.times import CLOCK, is_date, is_stamp
from recgraph.data.spelling.vocabulary import best_named, key_of, may_be_event_time
from recgraph.errors import InputError
from recgraph.text import first_few, quoted

SIDES = ("user", "item")
ROLES = (*SIDES, "weight", "time")
AS_ASKED, BY_NAME, BY_CONTENT, BY_POSITION = "as asked", "by its name", "by its content", "by its position"
MAX_RATING = 10
MAX_UNNAMED_COLUMNS = 8
ENOUGH_ROWS = 30  # to doubt a column on its content


@dataclass(frozen=True)
class Column:
    position: int
    name: str
    why: str


Columns: TypeAlias = dict[str, Column]


class UnclearColumnsError(InputError):
    """`cause` stands apart, since not every file has options that could settle it."""

    def __init__(self, table: Table, problem: str, roles: Sequence[str]) -> None:
        columns = table.header or [
            f"{position + 1} (such as {quoted(next(iter(table.sample(position)), ''))})"
            for position in range(table.width)
        ]
        self.cause = f"{table.name} {problem}. Its columns are: {first_few(columns, most=30)}."
        options = " and ".join(f"--{role}" for role in roles)
        none = "" if set(roles) & set(SIDES) else ", or none"
        super().__init__(f"{self.cause} Choose with {options}: a name, or a position from 1{none}.")


def choose_columns(table: Table, asked: Mapping[str, str], roles: Sequence[str] = ROLES) -> Columns:
    """`asked` has the options that were given. Roles that no column fills are missing from the result."""
    declined = [role for role, name in asked.items() if name.lower() == "none" and role not in SIDES]
    columns: Columns = {}
    for role, name in asked.items():
        if role not in declined:
            position = _position_of(table, role, name)
            if other := next((other for other in columns if columns[other].position == position), None):
                raise UnclearColumnsError(
                    table, f"cannot have one column as {other} and {role}", [other, role]
                )
            columns[role] = Column(position, table.column_name(position), AS_ASKED)
    chooser = _Chooser(table, columns, [role for role in roles if role not in declined])
    if table.header:
        chooser.by_name(table.header)
    else:
        chooser.by_position()
    return {role: columns[role] for role in (*roles, "clock") if role in columns}


def find_position(table: Table, name: str) -> list[int]:
    """The columns that a typed name or position may mean."""
    header = table.header or ()
    exact = [position for position, label in enumerate(header) if label == name.strip()]
    if name.strip().isdecimal() and len(name) < 10 and 1 <= int(name) <= table.width:
        return [int(name) - 1]
    return exact or [position for position, label in enumerate(header) if key_of(label) == key_of(name) != ""]


def _position_of(table: Table, role: str, name: str) -> int:
    positions = find_position(table, name)
    if len(positions) != 1:
        amount = "several columns" if positions else "no column"
        raise UnclearColumnsError(table, f"has {amount} called {quoted(name)}", [role])
    return positions[0]


@dataclass(frozen=True)
class _Chooser:
    table: Table
    columns: Columns
    roles: Sequence[str]

    def by_name(self, header: Sequence[str]) -> None:
        for role in self._open(self.roles):
            self._take_only(role, best_named(header, role, self._taken()), BY_NAME, is_needed=role != "title")
        missing = self._open(SIDES)
        if self._open(["time"]):
            self._take_only("time", self._times_by_content(header), BY_CONTENT)
        rest = [position for position in self._free() if header[position]]
        if len(missing) == len(rest) == 1:
            self._take(missing[0], rest[0], BY_POSITION)
        elif missing:
            raise UnclearColumnsError(
                self.table, f"has no column named like the {' or the '.join(missing)}", missing
            )
        self._join_clock(header)

    def by_position(self) -> None:
        """User, item, weight, time, as MovieLens and KONECT have them. A column of dates may be anywhere."""
        if self.table.width > MAX_UNNAMED_COLUMNS and self._open(SIDES):
            raise UnclearColumnsError(
                self.table,
                "has many columns and no header (a user-by-item matrix must first be melted into rows)",
                SIDES,
            )
        dates = [position for position in self._free() if self._mostly(is_date, position)]
        free = [position for position in self._free() if position not in dates]
        guessed = self._open(SIDES)
        if len(free) < len(guessed):
            raise UnclearColumnsError(self.table, "has no header, and too few columns of ids", guessed)
        for role in guessed:
            self._take(role, free.pop(0), BY_POSITION)
        numeric = [position for position in free if self._mostly(is_number, position)]
        stamps = [position for position in numeric if self._mostly(is_stamp, position)]
        if self._open(["time"]):
            self._take_only("time", dates or stamps, BY_CONTENT)
        if self._open(["weight"]) and (rest := [position for position in numeric if position not in stamps]):
            self._take("weight", rest[0], BY_POSITION)
        if (
            self._open(["time"])
            and self.table.width == 4
            and 3 in self._free()
            and self._mostly(str.isdecimal, 3)
        ):
            self._take("time", 3, BY_POSITION)
        if len(guessed) == 2 and free and self._order_is_doubtful(free[0]):
            raise UnclearColumnsError(
                self.table, "has no header, and may not start with the user and the item", SIDES
            )
        self._join_clock(())

    def _order_is_doubtful(self, third: int) -> bool:
        """Row numbers, times or ratings come first, and the third column could be ids."""
        first, second = (self.table.sample(self.columns[side].position) for side in SIDES)
        others = self.table.sample(third)
        if len(first) < ENOUGH_ROWS or _are_ratings(others) or len(set(others)) < 5:
            return False
        if "time" in self.columns and self.columns["time"].position == third:
            return False
        numbered = first[0] in ("0", "1") and first == [str(int(first[0]) + row) for row in range(len(first))]
        stamped = "time" not in self.columns and all(map(is_stamp, first))
        return numbered or stamped or _are_shuffled_ratings(first) or _are_shuffled_ratings(second)

    def _times_by_content(self, header: Sequence[str]) -> list[int]:
        """Dates under any name. Numbers may be ids, so those need a hint in the name too."""
        return [
            position
            for position in self._free()
            if may_be_event_time(name := header[position])
            and (
                self._mostly(is_date, position)
                or (self._mostly(is_stamp, position) and _hints_at_time(key_of(name)))
            )
        ]

    def _join_clock(self, header: Sequence[str]) -> None:
        """Tills and spreadsheets keep the time of day in the column after the date."""
        if time := self.columns.get("time"):
            days, after = self.table.sample(time.position)[:20], time.position + 1
            only_days = all(is_date(cell) and not CLOCK.search(cell) for cell in days)
            named = not header or (after < len(header) and key_of(header[after]).endswith(("time", "zeit")))
            if only_days and named and after in self._free() and self._mostly(CLOCK.fullmatch, after):
                self._take("clock", after, BY_CONTENT)

    def _take_only(self, role: str, positions: Sequence[int], why: str, is_needed: bool = True) -> None:
        if len(positions) > 1 and is_needed:
            names = " and ".join(self.table.column_name(position) for position in positions)
            raise UnclearColumnsError(
                self.table, f"has several columns that could be the {role}: {names}", [role]
            )
        if positions:
            self._take(role, positions[0], why)

    def _take(self, role: str, position: int, why: str) -> None:
        self.columns[role] = Column(position, self.table.column_name(position), why)

    def _open(self, roles: Sequence[str]) -> list[str]:
        return [role for role in roles if role in self.roles and role not in self.columns]

    def _taken(self) -> list[int]:
        return [column.position for column in self.columns.values()]

    def _free(self) -> list[int]:
        taken = self._taken()
        return [at for at in range(self.table.width) if at not in taken and self.table.sample(at)]

    def _mostly(self, holds: Callable[[str], object], position: int) -> bool:
        cells = self.table.sample(position)[:50]
        return 2 * sum(bool(holds(cell)) for cell in cells) > len(cells)


def _are_ratings(cells: Sequence[str]) -> bool:
    values = [any_number(cell) for cell in set(cells) if is_number(cell)]
    return bool(values) and all(0 <= value <= MAX_RATING for value in values)


def _are_shuffled_ratings(cells: Sequence[str]) -> bool:
    """The first ids of a sorted log are small numbers too, but they are in order."""
    values = list(map(any_number, cells))
    return _are_ratings(cells) and all(map(is_number, cells)) and values != sorted(values)


def _hints_at_time(key: str) -> bool:
    return "time" in key or key.endswith(("at", "ts", "when", "day", "created", "ms", "on"))
