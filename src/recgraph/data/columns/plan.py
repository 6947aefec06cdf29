"""`Plan`: every column that reading a log will look at, settled from its first rows and the settings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from recgraph.data.columns.choosing import choose_columns
from recgraph.data.columns.conditions import Condition, Option, moved_to, read_condition
from recgraph.data.columns.roles import (
    BY_CONTENT,
    BY_NAME,
    BY_POSITION,
    ROLES,
    SIDES,
    Column,
    Columns,
    UnclearColumnsError,
    column_at,
    positions_called,
    positions_of,
    starts_mostly,
)
from recgraph.data.formats.table import PROSE_LENGTH, Table
from recgraph.data.spelling.vocabulary import all_named, best_named, is_event_word
from recgraph.settings import Settings
from recgraph.text import listed

MOST_KINDS = 50  # among the first rows. With more, a column called "event" holds ids or free text


@dataclass(frozen=True)
class Plan:
    table: Table
    roles: Columns
    conditions: Sequence[Condition]
    titles: Sequence[Column]  # those that may hold titles, the likeliest first
    flags: Sequence[Column]  # those that may say with 0 or 1 whether the user chose the item
    quantity: Column | None  # below 0, it marks a return
    unfiltered: Sequence[str] = ()  # the names of the filters' columns that a test file lacks

    @property
    def needed(self) -> list[Column]:
        """The columns without which a row is cut short."""
        return [column for role, column in self.roles.items() if role != "event"]

    @property
    def optional(self) -> list[Column]:
        """The other columns that bear on which rows are events."""
        tested = [condition.column for condition in self.conditions]
        return [column for column in (self.roles.get("event"), self.quantity, *self.flags, *tested) if column]


def asked_columns(settings: Settings) -> dict[str, str]:
    """Return what the user typed for each role."""
    return {role: str(name) for role in ROLES if (name := getattr(settings, role)) is not None}


def plan_for_log(table: Table, settings: Settings) -> Plan:
    asked = asked_columns(settings)
    sought = [*SIDES, "time"] if settings.events else [*SIDES, "weight", "time"]
    roles = choose_columns(table, asked, sought)
    if "event" not in asked:
        roles |= _event_role(table, roles, settings.events)
    if settings.events and "event" not in roles:
        raise UnclearColumnsError(table, "has no column of kinds of event, which --events needs", ["event"])
    given: dict[Option, Sequence[str]] = {"keep": settings.keep, "hits": settings.hits}
    conditions = [
        read_condition(option, typed, table, roles, has_events=bool(settings.events))
        for option, texts in given.items()
        for typed in dict.fromkeys(texts)
    ]
    return _completed(table, roles, conditions, settings)


def plan_for_test_file(table: Table, log: Plan, settings: Settings) -> Plan:
    """Plan to read a test file as its log is read: by the same positions, or else by its own header."""
    names_both_sides = all(best_named(table.header or (), side) for side in SIDES)
    has_own_header = table.header not in (None, log.table.header) and (log.table.header or names_both_sides)
    if table.width == log.table.width and not has_own_header:
        return replace(log, table=table)

    asked = {}
    if table.header and log.table.header:
        names = {role: column.name for role, column in log.roles.items()}
        asked = {role: name for role, name in names.items() if len(positions_called(table, name)) == 1}
    roles = choose_columns(table, asked, list(log.roles))
    unfiltered = [log.roles["event"].name] if settings.events and "event" not in roles else []
    conditions = []
    for condition in log.conditions:
        if moved := moved_to(condition, table, roles, log.roles):
            conditions.append(moved)
        elif condition.option == "keep":
            unfiltered.append(condition.column.name)
        else:
            raise condition.error(table, "needs a column that the test file lacks.")
    return replace(_completed(table, roles, conditions, settings), unfiltered=list(dict.fromkeys(unfiltered)))


def _event_role(table: Table, roles: Columns, named_kinds: Collection[str]) -> Columns:
    """Find the column of the kinds of event: by its name, or else by cells such as `view`."""

    def is_kind(cell: str) -> bool:
        return is_event_word(cell) or (cell in named_kinds and not cell.isdecimal())

    taken = positions_of(roles)
    found, why = best_named(table.header or (), "event", taken), BY_NAME
    if not found:
        free = [position for position in range(table.width) if position not in taken]
        found, why = [position for position in free if starts_mostly(table, position, is_kind)], BY_CONTENT
    found = [position for position in found if len(set(table.sample(position))) <= MOST_KINDS]
    if named_kinds and len(found) > 1:
        names = listed(map(table.column_name, found))
        raise UnclearColumnsError(table, f"has several columns that could be the event: {names}", ["event"])
    return {"event": column_at(table, found[0], why)} if found else {}


def _completed(table: Table, roles: Columns, conditions: Sequence[Condition], settings: Settings) -> Plan:
    """Add the columns that have no role, yet bear on the events: titles, flags and quantities."""

    def named(role: str, taken: Sequence[int]) -> list[Column]:
        positions = all_named(table.header or (), role, taken)
        return [column_at(table, at, BY_NAME) for at in positions if not starts_mostly(table, at, _is_prose)]

    # The user has said what these mean, so a 0 or a negative number in them marks nothing.
    spoken_for = [condition.column.position for condition in conditions]
    spoken_for += [column.position for role, column in roles.items() if role != "weight" or settings.weight]
    quantities = named("quantity", spoken_for)
    if "dynamic" in table.konect and table.width > 2 and 2 not in spoken_for:
        quantities = [column_at(table, 2, BY_POSITION)]  # +1 adds an edge and -1 removes it: no weight
        roles = {role: column for role, column in roles.items() if column.position != 2}
    flags = named("label", spoken_for)
    # Beside ratings or kinds of event, or once the user has chosen rows, an outcome is only a detail.
    if not conditions and not roles.keys() & {"weight", "event"}:
        flags += named("outcome", spoken_for)
    return Plan(
        table=table,
        roles={role: roles[role] for role in ROLES if role in roles},
        conditions=conditions,
        titles=[] if settings.items else named("title", positions_of(roles)),
        flags=flags,
        quantity=quantities[0] if quantities else None,
    )


def _is_prose(cell: str) -> bool:
    return len(cell) >= PROSE_LENGTH
