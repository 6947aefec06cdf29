"""`Plan`: every column that reading a log will look at, and the conditions of --keep and --hits on them.

It is settled from the first rows and the settings. A condition is data, and is never part of a query.
"""

import csv
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from recgraph.data.columns import choosing
from recgraph.data.columns.choosing import ROLES, SIDES, Columns, UnclearColumnsError
from recgraph.data.columns.ids import tidied_text
from recgraph.data.formats.header import names_user_and_item
from recgraph.data.formats.table import BY_CONTENT, BY_NAME, PROSE_LENGTH, Column, Table
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.times import is_date, is_stamp, is_undated
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.settings import Settings
from recgraph.text import counted, one_line, quoted

MOST_KINDS = 50  # among the first rows. With more, a column called "event" holds ids or free text

Option: TypeAlias = Literal["keep", "hits"]
# "weights" compares the weight that --events gives to the kind in a cell.
Scale: TypeAlias = Literal["text", "number", "time", "weights"]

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
    role: str  # of the column, or ''
    scale: Scale
    published: str  # as a report may show it: `rating>=4`, but `customer!=<2 values>`

    def error(self, table: Table, problem: str) -> InputError:
        return _error(self.option, self.typed, table, problem)


@dataclass(frozen=True)
class Plan:
    table: Table
    roles: Columns
    conditions: Sequence[Condition]
    titles: Sequence[Column]  # those that may hold titles, the likeliest first
    flags: Sequence[Column]  # those that may say with 0 or 1 whether the user chose the item
    quantity: Column | None  # below 0, it marks a return
    unfiltered: Sequence[str] = ()  # the names of the filters' columns that a test file lacks


def asked_columns(settings: Settings) -> dict[str, str]:
    """Return what the user typed for each role."""
    return {role: str(name) for role in ROLES if (name := getattr(settings, role)) is not None}


def plan_for_log(table: Table, settings: Settings) -> Plan:
    if not settings.item and not settings.layout and choosing.is_matrix(table):
        raise InputError(
            f"{table.name} seems to be a matrix, with a column for each item or each user. A log has a row "
            "for each event: melt it, as pandas' melt does, and drop the empty cells and the zeros. "
            "If it is a log, name its columns with --user and --item."
        )
    asked = asked_columns(settings)
    sought = [*SIDES, "time"] if settings.events else [*SIDES, "weight", "time"]
    roles = choosing.choose_columns(table, asked, sought)
    if "event" not in asked:
        roles |= _event_role(table, roles, settings.events)
    if settings.events and "event" not in roles:
        raise UnclearColumnsError(table, "has no column of kinds of event, which --events needs", ["event"])
    conditions = [
        _read_condition(option, typed, table, roles, has_events=bool(settings.events))
        for option in get_args(Option)
        for typed in dict.fromkeys(getattr(settings, option))
    ]
    return _completed(table, roles, conditions, settings)


def plan_for_test_file(table: Table, log: Plan, settings: Settings) -> Plan:
    """Plan to read a test file as its log is read: by the same positions, or else by its own header."""
    names_both_sides = names_user_and_item(table.header or ())
    has_own_header = table.header not in (None, log.table.header) and (log.table.header or names_both_sides)
    if table.width == log.table.width and not has_own_header:
        return replace(log, table=table)

    labels = {role: column.label for role, column in log.roles.items() if column.label}
    shared = {role: label for role, label in labels.items() if table.header and len(table.called(label)) == 1}
    roles = choosing.choose_columns(table, shared, list(log.roles))
    unfiltered = [log.roles["event"].name] if settings.events and "event" not in roles else []
    conditions = []
    for condition in log.conditions:
        if moved := _moved_to(condition, table, roles):
            conditions.append(moved)
        elif condition.option == "keep":
            unfiltered.append(condition.column.name)
        else:
            raise condition.error(table, "needs a column that the test file lacks.")
    return replace(_completed(table, roles, conditions, settings), unfiltered=list(dict.fromkeys(unfiltered)))


def _event_role(table: Table, roles: Columns, named_kinds: Collection[str]) -> Columns:
    """Find the column of the kinds of event: by its name, or else by cells such as `view`."""

    def is_kind(cell: str) -> bool:
        return is_name_of(cell, "kind of event") or (cell in named_kinds and not cell.isdecimal())

    free = table.besides(roles.values())
    named = choosing.best_named(free, "event")
    found = named or [column for column in free if column.mostly(is_kind)]
    found = [column for column in found if len(set(column.sample())) <= MOST_KINDS]
    # Only --events makes the choice between two such columns matter.
    candidates = found if named_kinds else found[:1]
    return choosing.only_one(table, "event", candidates, BY_NAME if named else BY_CONTENT)


def _completed(table: Table, roles: Columns, conditions: Sequence[Condition], settings: Settings) -> Plan:
    """Add the columns that have no role, yet bear on the events: titles, flags and quantities."""

    def named(role: str, taken: Collection[Column]) -> list[Column]:
        columns = choosing.all_named(table.besides(taken), role)
        return [column for column in columns if not column.mostly(lambda cell: len(cell) >= PROSE_LENGTH)]

    # The user has said what these mean, so a 0 or a negative number in them marks nothing.
    spoken_for = [condition.column for condition in conditions]
    spoken_for += [column for role, column in roles.items() if role != "weight" or settings.weight]
    quantities = named("quantity", spoken_for)
    if "dynamic" in table.konect and table.width > 2 and table.columns[2] in table.besides(spoken_for):
        quantities = [table.columns[2]]  # +1 adds an edge and -1 removes it: no weight
        roles = {role: column for role, column in roles.items() if column.position != 2}
    flags = named("label", spoken_for)
    # Beside ratings or kinds of event, or once the user has chosen rows, an outcome is only a detail.
    if not conditions and not roles.keys() & {"weight", "event"}:
        flags += named("outcome", spoken_for)
    return Plan(
        table=table,
        roles={role: roles[role] for role in ROLES if role in roles},
        conditions=conditions,
        titles=[] if settings.items else named("title", roles.values()),
        flags=flags,
        quantity=quantities[0] if quantities else None,
    )


def _read_condition(option: Option, typed: str, table: Table, roles: Columns, has_events: bool) -> Condition:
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

    columns, role = table.called(name), name.lower()
    if len(columns) == 1:
        column = columns[0]
    elif not columns and role in roles:
        column = roles[role]
    elif not columns and role == "weight" and has_events and all(map(is_number, values)):
        return Condition(option, operator, values, typed, roles["event"], "event", "weights", one_line(typed))
    else:
        raise _error(option, typed, table, f"names {'several columns' if columns else 'no column'}.")
    role = next((role for role, other in roles.items() if other.position == column.position), "")
    scale = _scale_of(column, role, values, is_ordering)
    published = typed if role in PUBLIC_ROLES else f"{name}{operator}<{counted(len(values), 'value')}>"
    return Condition(option, operator, values, typed, column, role, scale, one_line(published))


def _moved_to(condition: Condition, table: Table, roles: Columns) -> Condition | None:
    """Return a log's condition for a test file with other columns, or None if that lacks the one needed."""
    if column := roles.get(condition.role):
        return replace(condition, column=column if condition.column.clock else replace(column, clock=None))
    columns = [] if condition.column.name.isdecimal() else table.called(condition.column.label)
    return replace(condition, column=columns[0]) if len(columns) == 1 else None


def _scale_of(column: Column, role: str, values: tuple[str, ...], is_ordering: bool) -> Scale:
    if role in SIDES and not is_ordering:
        return "text"  # the id 007 is not 7
    if role == "time":
        holds_times = not column.mostly(is_undated)
    else:
        has_stamps = any(map(is_date, values)) and column.mostly(is_stamp)
        holds_times = has_stamps or column.mostly(is_date)
    if holds_times:
        return "time"
    return "number" if any(map(is_number, values)) else "text"


def _error(option: Option, typed: str, table: Table, problem: str) -> InputError:
    return InputError(
        f"--{option} {quoted(typed)} {problem} The file is {table.name}. {table.columns_sentence}"
    )
