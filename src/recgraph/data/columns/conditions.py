"""The conditions of --keep and --hits, such as `rating>=4`. They are data, and never reach a query."""

import csv
import re
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from recgraph.data.columns.ids import tidied_text
from recgraph.data.columns.roles import (
    AS_ASKED,
    ROLES,
    SIDES,
    Column,
    Columns,
    column_at,
    columns_sentence,
    positions_called,
    starts_mostly,
)
from recgraph.data.formats.table import Table
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.times import is_date, is_stamp, is_undated
from recgraph.errors import InputError
from recgraph.text import counted, one_line, quoted

Option: TypeAlias = Literal["keep", "hits"]
# "event weight" compares the weight that --events gives to the kind in a cell.
Scale: TypeAlias = Literal["text", "number", "time", "event weight"]

PUBLIC_ROLES = ("weight", "time", "event")  # a value of any other column may name a person
# A value starts with no operator, so that slips such as `==` and `=>` are not taken for text.
_CONDITION = re.compile(r"(?P<name>[^<>=]*[^<>=!])(?P<operator>[<>!]?=|[<>])\s*+(?![<>=])(?P<values>.*)")
# As in 2<rating<5 and `country!=UK and rating>3`. The path `Home > Garden` is a value.
_SECOND_COMPARISON = re.compile(
    r"^\w+\s*[<>]=?\s*[\d-]|(\s(and|or)\s|&&|\s[&|]\s)\s*\w+\s*[<>!=]", re.IGNORECASE
)
_FORM = "Write a column, one of = != < <= > >= and a value, as in rating>=4. Only = and != take a list."


@dataclass(frozen=True)
class Condition:
    option: Option
    operator: str
    values: tuple[str, ...]
    typed: str
    column: Column
    scale: Scale
    published: str  # as a report may show it: `rating>=4`, but `customer!=<2 values>`

    def error(self, table: Table, problem: str) -> InputError:
        return _error(self.option, self.typed, table, problem)


def read_condition(option: Option, typed: str, table: Table, roles: Columns, has_events: bool) -> Condition:
    """Parse a condition, and find its column by name, by position, or failing those by role."""
    match = _CONDITION.fullmatch(typed.strip())
    if not match:
        raise _error(option, typed, table, f"is not a condition. {_FORM}")
    name, operator = match["name"].strip(), match["operator"]
    try:
        cells = next(csv.reader([match["values"]], skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise _error(option, typed, table, f"has values that are not quoted as in CSV ({error}).") from error
    values = tuple(map(tidied_text, cells or [""]))
    is_ordering = operator not in ("=", "!=")
    if is_ordering and (len(values) > 1 or not values[0]):
        raise _error(option, typed, table, f"needs one value. {_FORM}")
    if _SECOND_COMPARISON.search(match["values"]) and not match["values"].startswith('"'):
        raise _error(option, typed, table, f"compares twice. Repeat --{option} for each, or quote the value.")

    positions = positions_called(table, name)
    role = name.lower()
    if len(positions) == 1:
        column = column_at(table, positions[0], AS_ASKED)
    elif not positions and role in ROLES and role in roles:
        column = roles[role]
    elif not positions and role == "weight" and has_events:
        return Condition(option, operator, values, typed, roles["event"], "event weight", one_line(typed))
    else:
        raise _error(option, typed, table, f"names {'several columns' if positions else 'no column'}.")
    role = _role_of(column, roles) or ""
    scale = _scale_of(table, column, role, values, is_ordering)
    published = typed if role in PUBLIC_ROLES else f"{name}{operator}<{counted(len(values), 'value')}>"
    return Condition(option, operator, values, typed, column, scale, one_line(published))


def moved_to(condition: Condition, table: Table, roles: Columns, log_roles: Columns) -> Condition | None:
    """Return a log's condition for a test file with other columns, or None if that lacks the one needed."""
    if (role := _role_of(condition.column, log_roles)) and role in roles:
        has_own_name = condition.column.why == AS_ASKED and condition.column != log_roles[role]
        return replace(condition, column=replace(roles[role], clock=None) if has_own_name else roles[role])
    positions = [] if condition.column.name.isdecimal() else positions_called(table, condition.column.name)
    columns = [column_at(table, position, AS_ASKED) for position in positions]
    return replace(condition, column=columns[0]) if len(columns) == 1 else None


def _role_of(column: Column, roles: Columns) -> str | None:
    return next((role for role, other in roles.items() if other.position == column.position), None)


def _scale_of(table: Table, column: Column, role: str, values: tuple[str, ...], is_ordering: bool) -> Scale:
    if role in SIDES and not is_ordering:
        return "text"  # the id 007 is not 7
    if role == "time":
        holds_times = not starts_mostly(table, column.position, is_undated)
    else:
        has_stamps = any(map(is_date, values)) and starts_mostly(table, column.position, is_stamp)
        holds_times = has_stamps or starts_mostly(table, column.position, is_date)
    if holds_times:
        return "time"
    return "number" if any(map(is_number, values)) else "text"


def _error(option: Option, typed: str, table: Table, problem: str) -> InputError:
    return InputError(
        f"--{option} {quoted(typed)} {problem} The file is {table.name}. {columns_sentence(table)}"
    )
