"""One table's events, in the file's own order, with an account of how they were read."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress, islice
from typing import TypeVar

import numpy as np

from recgraph.data.cleaning.account import Account, Note
from recgraph.data.cleaning.gaps import gaps_among
from recgraph.data.cleaning.id_checks import check_sides
from recgraph.data.cleaning.left_out import Rows
from recgraph.data.cleaning.log_titles import Titles, title_columns, titles_in_log, with_names_for_missing_ids
from recgraph.data.cleaning.non_events import leave_out_non_events
from recgraph.data.cleaning.pairs import read_pairs
from recgraph.data.cleaning.people import items_are_people
from recgraph.data.cleaning.selection import keep_rows, mark_hits, weigh_kinds
from recgraph.data.cleaning.values import read_times
from recgraph.data.cleaning.weights import read_weights
from recgraph.data.columns.cells import load_cells
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import tidied, without_points
from recgraph.data.columns.plan import Plan
from recgraph.data.spelling.time_units import are_dates
from recgraph.data.spelling.times import is_undated, time_text
from recgraph.data.workspace import Workspace
from recgraph.findings.reading import Doubt
from recgraph.settings import Settings
from recgraph.stats.arrays import Bools, Floats

SHOWN_ROWS = 5
Values = TypeVar("Values", Floats, Bools)


@dataclass(frozen=True)
class Events:
    users: Coded
    items: Coded
    weights: Floats | None
    times: Floats | None
    kinds: Coded | None
    is_hit: Bools | None
    items_are_people: bool
    titles: Titles
    titles_column: str
    all_users: list[str]  # with those that a filter took, whom a report may not name either
    gaps: Mapping[str, frozenset[str]]  # by side: the ids that marked none
    in_test_file: Bools | None = None


def read_events(
    plan: Plan, settings: Settings, workspace: Workspace, earlier: tuple[Events, Account] | None = None
) -> tuple[Events, Account]:
    """Read the events of a log, or those of a test file, which follows the `earlier` log where in doubt."""
    log, log_account = earlier or (None, None)
    cells = load_cells(plan.table, workspace, plan.needed, [*plan.optional, *title_columns(plan)])
    plan = plan if log else with_names_for_missing_ids(plan, cells)
    rows, users, items = read_pairs(cells, plan.roles)
    account = Account(plan, dict(plan.roles), rows.left_out, log_account.date_order if log_account else None)
    account.notes += [Note(Doubt("test_unfiltered", name, cells.count)) for name in plan.unfiltered]

    # A filter may leave too few rows to judge a column by, so whatever is judged comes first.
    gaps = {"user": _gaps_in(users, "user", rows, log)}
    rows.leave_out("no_user", users.rows_with(gaps["user"].__contains__), plan.roles["user"])
    all_users = users.only(rows.kept).texts
    gaps["item"] = _gaps_in(items, "item", rows, log)
    lacks_item = items.rows_with(gaps["item"].__contains__)
    is_pair = rows.kept & ~lacks_item
    pairs = users.only(is_pair), items.only(is_pair)
    if not log:
        check_sides(*pairs, rows, plan)
    are_people = not log and items_are_people(*pairs, plan)
    titles_column, titles = titles_in_log(plan, cells, is_pair, *pairs)
    del pairs  # they may be a copy of a large log
    times = _read_event_times(rows, is_pair, account, settings, log)
    if (
        "time" not in plan.roles
        and set(account.unused_columns) - {titles_column}
        and not (settings.time or log)
    ):
        account.remarks["No times were found. If a column holds them, name it with --time."] = ""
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
    events = Events(
        users=users if log else bare_users,  # a test file's ids are first matched as they stand
        items=items if log else bare_items,
        weights=_only(weights, rows.kept),
        times=_only(times, rows.kept),
        kinds=kinds.only(rows.kept) if kinds else None,
        is_hit=_only(mark_hits(hits, rows, account), rows.kept),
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


def _gaps_in(ids: Coded, side: str, rows: Rows, log: Events | None) -> frozenset[str]:
    """Return the ids that stand for no user, or for no item. A test file agrees with its log."""
    if not log:
        return gaps_among(ids, side, rows.kept)
    known_ids = (log.users if side == "user" else log.items).texts
    return log.gaps[side] | gaps_among(ids, side, rows.kept, known_ids)


def _read_event_times(
    rows: Rows, is_pair: Bools, account: Account, settings: Settings, log: Events | None
) -> Floats | None:
    """Read the times, and leave out the rows without one, unless the column holds no dates at all."""
    if not (column := account.columns.get("time")):
        return None
    are_steps = log is not None and log.times is not None and not are_dates(log.times)
    times = read_times(rows, column, settings.dates, account.date_order, are_steps)
    is_missing, sample = np.isnan(times.seconds), account.plan.table.sample(column.position)
    if is_missing.all() and (not sample or (not settings.time and all(map(is_undated, sample)))):
        evidence = rows.cells.cited(column, int(rows.kept.argmax()))
        account.notes.append(Note(Doubt("not_times", column.name, rows.cells.count), evidence))
        del account.columns["time"]
        return None
    rows.leave_out("no_time", is_missing & is_pair, column)
    account.time_spelling, account.date_order = times.spelling, times.order or account.date_order
    return times.seconds


def _only(values: Values | None, kept: Bools) -> Values | None:
    """Return the kept values, with no copy where that is all of them."""
    return values if values is None or kept.all() else values[kept]


def _as_read(events: Events, row: int, line: int) -> dict[str, str]:
    cells = {"line": str(line), "user": events.users.at(row), "item": events.items.at(row)}
    if events.weights is not None:
        cells["weight"] = f"{events.weights[row]:.10g}"
    if events.times is not None:
        cells["time"] = time_text(events.times[row])
    if events.kinds:
        cells["event"] = events.kinds.at(row)
    return cells
