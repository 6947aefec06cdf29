"""Events: read in a table's own order, with an account of how, and then sorted into `Interactions`."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from recgraph.data.cleaning.account import Account, Note, Rows
from recgraph.data.cleaning.pairs import check_sides, read_pairs
from recgraph.data.cleaning.people import items_are_people
from recgraph.data.cleaning.selection import keep_rows, mark_hits, weigh_kinds
from recgraph.data.cleaning.titles import Titles, title_columns, titles_in_log, with_names_for_missing_ids
from recgraph.data.cleaning.values import read_times
from recgraph.data.cleaning.weights import leave_out_non_events, read_weights
from recgraph.data.columns.cells import Coded, load_cells
from recgraph.data.columns.ids import gaps_among, joined, tidied, without_points
from recgraph.data.columns.plan import Plan
from recgraph.data.interactions import OPTIONAL_FIELDS, Interactions
from recgraph.data.spelling.time_units import are_dates
from recgraph.data.spelling.times import is_undated, time_text
from recgraph.data.workspace import Workspace
from recgraph.findings.reading import Doubt
from recgraph.settings import Settings
from recgraph.stats.arrays import Bools, Floats, Ints, changes_in

SHOWN_ROWS = 5


@dataclass(frozen=True)
class Events:
    users: Coded
    items: Coded
    kinds: Coded | None
    values: dict[str, NDArray[Any]]  # any weights, times, is_hit and in_test_file, as `Interactions` has them
    items_are_people: bool
    titles: Titles
    titles_column: str
    all_users: list[str]  # with those that a filter took, whom a report may not name either
    gaps: dict[str, set[str]]  # by side: the ids that marked none


def read_events(
    plan: Plan, settings: Settings, workspace: Workspace, earlier: tuple[Events, Account] | None = None
) -> tuple[Events, Account]:
    """Read the events of a log, or those of a test file, which follows the `earlier` log where in doubt."""
    log, log_account = earlier or (None, None)
    needed = [column for role, column in plan.roles.items() if role != "event"]
    optional = [*plan.roles.values(), plan.quantity, *plan.flags, *(each.column for each in plan.conditions)]
    cells = load_cells(plan.table, workspace, needed, [*filter(None, optional), *title_columns(plan)])
    plan = plan if log else with_names_for_missing_ids(plan, cells)
    rows, users, items = read_pairs(cells, plan.roles)
    account = Account(plan, dict(plan.roles), rows.left_out, log_account.date_order if log_account else None)
    account.notes += [Note(Doubt("test_unfiltered", name, cells.count)) for name in plan.unfiltered]

    # A filter may leave too few rows to judge a column by, so whatever is judged comes first.
    gaps = log.gaps if log else {"user": set(), "item": set()}  # a test file adds to those of its log
    gaps["user"] |= gaps_among(users, "user", rows.kept, log.users if log else None)
    rows.leave_out("no_user", users.rows_with(gaps["user"].__contains__), plan.roles["user"])
    all_users = users.only(rows.kept).texts
    gaps["item"] |= gaps_among(items, "item", rows.kept, log.items if log else None)
    lacks_item = items.rows_with(gaps["item"].__contains__)
    is_pair = rows.kept & ~lacks_item
    pairs = users.only(is_pair), items.only(is_pair)
    if not log:
        check_sides(*pairs, rows, plan)
    are_people = not log and items_are_people(*pairs, plan)
    titles_column, titles = titles_in_log(plan, cells, is_pair, *pairs)
    del pairs  # they may be a copy of a large log
    times = _read_event_times(rows, is_pair, account, settings, log)
    if not ("time" in plan.roles or settings.time or log) and set(account.unused_columns) - {titles_column}:
        account.notes.append(Note("No times were found. If a column holds them, name it with --time."))
    rows.require_enough()

    # Rows that the user does not want may lack an item or a weight, and are then no fault of the file.
    hits = keep_rows(rows, account, settings)
    kinds = without_points(tidied(cells.coded(plan.roles["event"]))) if "event" in plan.roles else None
    kind_weights = weigh_kinds(kinds, settings.events, rows, account, is_test_file=bool(log))
    rows.leave_out("no_item", lacks_item, plan.roles["item"])
    leave_out_non_events(rows, account)
    weights, account.weights = read_weights(rows, users, items, account, log_account)
    rows.require_enough()
    if kind_weights is not None:
        weights, account.weights = kind_weights if weights is None else kind_weights * weights, "named"

    users, items = users.only(rows.kept), items.only(rows.kept)
    bare_users, bare_items = without_points(users), without_points(items)
    account.remark_on_spelling("user", rows.saved_ids["user"].only(rows.kept), bare_users)
    account.remark_on_spelling("item", rows.saved_ids["item"].only(rows.kept), bare_items)
    values = {"weights": weights, "times": times, "is_hit": mark_hits(hits, rows, account)}
    kept = slice(None) if rows.kept.all() else rows.kept  # a slice makes no copy
    events = Events(
        users=users if log else bare_users,  # a test file's ids are first matched as they stand
        items=items if log else bare_items,
        kinds=kinds.only(rows.kept) if kinds else None,
        values={name: array[kept] for name, array in values.items() if array is not None},
        items_are_people=are_people,
        titles=titles,
        titles_column=titles_column,
        all_users=all_users,
        gaps=gaps,
    )
    account.events = len(users.codes)
    first_lines = map(cells.line, islice(compress(range(cells.count), rows.kept), SHOWN_ROWS))
    account.first_rows = [_as_read(events, row, line) for row, line in enumerate(first_lines)]
    return events, account


def _read_event_times(
    rows: Rows, is_pair: Bools, account: Account, settings: Settings, log: Events | None
) -> Floats | None:
    """Read the times, and leave out the rows without one, unless the column holds no dates at all."""
    if not (column := account.columns.get("time")):
        return None
    are_steps = log is not None and "times" in log.values and not are_dates(log.values["times"])
    times, spelling, order = read_times(rows, column, settings.dates, account.date_order, are_steps)
    is_missing, sample = np.isnan(times), account.plan.table.columns[column.position].sample()
    if is_missing.all() and (not sample or (not settings.time and all(map(is_undated, sample)))):
        evidence = rows.cells.cited(column, int(rows.kept.argmax()))
        account.notes.append(Note(Doubt("not_times", column.name, rows.cells.count), evidence))
        del account.columns["time"]
        return None
    rows.leave_out("no_time", is_missing & is_pair, column)
    account.time_spelling, account.date_order = spelling, order or account.date_order
    return times


def _as_read(events: Events, row: int, line: int) -> dict[str, str]:
    cells = {"line": str(line), "user": events.users.at(row), "item": events.items.at(row)}
    if "weights" in events.values:
        cells["weight"] = f"{events.values['weights'][row]:.10g}"
    if "times" in events.values:
        cells["time"] = time_text(events.values["times"][row])
    if events.kinds:
        cells["event"] = events.kinds.at(row)
    return cells


def with_test_events(log: Events, test: Events) -> Events:
    """Append a test file's events. Where it lacks a column, they weigh 1 and come at the log's last time."""
    count = len(test.users.codes)
    defaults = {"weights": 1.0, "times": np.max(log.values.get("times", 0.0)), "is_hit": True}
    values = {"in_test_file": np.repeat([False, True], [len(log.users.codes), count])}
    for name, ours in log.values.items():
        values[name] = np.concatenate([ours, test.values.get(name, np.full(count, defaults[name]))])
    of_no_kind = Coded(np.zeros(count, np.int32), [""])
    return replace(
        log,
        users=joined(log.users, test.users),
        items=joined(log.items, test.items),
        kinds=joined(log.kinds, test.kinds or of_no_kind) if log.kinds else None,
        values=values,
        titles={**test.titles, **log.titles} if log.titles else {},
        all_users=log.all_users + test.all_users,
    )


def sort_into_interactions(events: Events, has_named_weights: bool) -> Interactions:
    """Sort the events, in place: a second copy of a large log would double the memory."""
    values: dict[str, Any] = dict(events.values)
    if events.kinds and len(events.kinds.texts) > 1:
        values["kinds"] = events.kinds.codes
    tie_breakers = [values[name] for name in OPTIONAL_FIELDS if name in values]
    order = _event_order(events.users.codes, events.items.codes, tie_breakers)
    for array in (events.users.codes, events.items.codes, *tie_breakers):
        array[:] = array[order]
        if array.dtype.kind == "f":
            array += 0.0  # -0.0 becomes 0.0, so that equal events have equal bytes
    return Interactions(
        user_ids=np.array(events.users.texts, np.object_),
        item_ids=np.array(events.items.texts, np.object_),
        users=events.users.codes,
        items=events.items.codes,
        times_are_dates="times" in values and are_dates(values["times"]),
        has_named_weights=has_named_weights,
        items_are_people=events.items_are_people,
        **values,
    )


def fingerprint(log: Interactions) -> str:
    """Hash the events as used. Titles, row order and the file's format have no part in it."""
    digest = hashlib.sha256(msgspec.json.encode([log.user_ids.tolist(), log.item_ids.tolist()]))
    for values in (log.users, log.items, log.weights, log.times, log.in_test_file):
        digest.update(b"-" if values is None else b"+")
        if values is not None:
            digest.update(values.data)
    if log.is_hit is not None:  # a report may not hold the values of --hits, so only this shows a change
        digest.update(log.is_hit.data)
    return digest.hexdigest()[:16]


def _event_order(users: Ints, items: Ints, tie_breakers: Sequence[NDArray[Any]]) -> Ints:
    """Order events by one sort of the pairs, then a slower one of only the events that share a pair."""
    pairs = users.astype(np.int64)
    pairs <<= 32
    pairs |= items
    order = np.argsort(pairs)
    if tie_breakers:
        pairs.sort()
        tied = ~changes_in(pairs)
        tied[:-1] |= tied[1:]
        pairs, rows = pairs[tied], order[tied]
        order[tied] = rows[np.lexsort([*(values[rows] for values in reversed(tie_breakers)), pairs])]
    return order
