"""One table's events, in the file's own order, with an account of how they were read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from recgraph.data.cleaning.account import Account, Note, WeightUse
from recgraph.data.cleaning.gaps import gaps_among
from recgraph.data.cleaning.id_checks import refuse_event_as_header, refuse_kinds_as_ids
from recgraph.data.cleaning.left_out import Rows
from recgraph.data.cleaning.log_titles import may_hold_titles, titles_in_column
from recgraph.data.cleaning.non_events import leave_out_returns, leave_out_unchosen
from recgraph.data.cleaning.pairs import read_pairs
from recgraph.data.cleaning.people import items_are_people
from recgraph.data.cleaning.selection import keep_rows, refuse_misspelt_kinds, rows_meeting, weights_of_kinds
from recgraph.data.cleaning.values import DateOrder, Times, read_numbers, read_times
from recgraph.data.columns.cells import load_cells
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.conditions import Condition
from recgraph.data.columns.ids import tidied, without_points
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import AS_ASKED, UnclearColumnsError, positions_of
from recgraph.data.spelling.numerals import MAX_RATING
from recgraph.data.spelling.times import is_undated, time_text
from recgraph.data.spelling.vocabulary import all_named, is_name_of
from recgraph.data.workspace import Workspace
from recgraph.findings.reading import Doubt, Filter
from recgraph.settings import Settings, option_texts
from recgraph.stats.arrays import Bools, Floats
from recgraph.text import one_line

SHOWN_ROWS = 5
Values = TypeVar("Values", Floats, Bools)


@dataclass(frozen=True)
class Events:
    users: Coded
    items: Coded
    weights: Floats | None = None
    times: Floats | None = None
    kinds: Coded | None = None
    is_hit: Bools | None = None
    in_test_file: Bools | None = None
    items_are_people: bool = False
    titles: Mapping[str, str] = field(default_factory=dict)  # by item id, from a column of the log
    titles_column: str = ""
    gaps: Mapping[str, frozenset[str]] = field(default_factory=dict)  # by side: the ids that marked none


def read_events(
    plan: Plan, settings: Settings, workspace: Workspace, log: tuple[Events, Account] | None = None
) -> tuple[Events, Account]:
    """Read the events of a log, or those of a test file, which follows the `log` where it is in doubt."""
    candidates = [column for column in plan.titles if may_hold_titles(plan.table, plan.roles["item"], column)]
    plan = replace(plan, titles=candidates)
    rows, users, items = read_pairs(load_cells(plan.table, workspace, plan.needed, plan.optional), plan.roles)
    reader = _Reader(plan, settings, rows, log)

    # A filter may leave too few rows to judge a column by, so whatever is judged comes first.
    rows.leave_out("no_user", reader.gaps_in(users, "user"), plan.roles["user"])
    reader.check_users_against_sessions()
    lacks_item = reader.gaps_in(items, "item")
    is_pair = rows.kept & ~lacks_item
    are_people = not log and reader.check_sides(users.only(is_pair), items.only(is_pair))
    titles_column, titles = ("", {}) if are_people else reader.titles(items, is_pair)
    times = reader.times(is_pair)
    rows.require_enough()

    # Rows that the user does not want may lack an item or a weight, and are then no fault of the file.
    hits = reader.apply_conditions(times.order if times else None)
    kinds, kind_weights = reader.kinds()
    rows.leave_out("no_item", lacks_item, plan.roles["item"])
    reader.leave_out_non_events()
    weights, weight_use = reader.weights()
    rows.require_enough()
    if kind_weights is not None:
        weights, weight_use = kind_weights if weights is None else kind_weights * weights, "named"

    users, items = users.only(rows.kept), items.only(rows.kept)
    if not log:  # a test file's ids are first matched against the log's, as they stand
        users, items = without_points(users), without_points(items)
    events = Events(
        users=users,
        items=items,
        weights=_only(weights, rows.kept),
        times=_only(times.seconds if times else None, rows.kept),
        kinds=kinds.only(rows.kept) if kinds else None,
        is_hit=_only(reader.are_hits(hits), rows.kept),
        items_are_people=are_people,
        titles=titles,
        titles_column=titles_column,
        gaps=reader.gaps,
    )
    return events, reader.account(events, weight_use, times)


class _Reader:
    """The steps of `read_events`. Each leaves rows out, and records what the account is to say of it."""

    def __init__(
        self, plan: Plan, settings: Settings, rows: Rows, log: tuple[Events, Account] | None
    ) -> None:
        self.plan, self.settings, self.rows, self.cells = plan, settings, rows, rows.cells
        self.log_events = log[0] if log else None
        self.log_account = log[1] if log else None
        self.columns = dict(plan.roles)  # less those that turn out to be of no use
        self.gaps: dict[str, frozenset[str]] = {}
        self.filters: dict[tuple[str, str], Filter] = {}
        self.notes = [Note(Doubt("test_unfiltered", name, rows.cells.count)) for name in plan.unfiltered]

    def gaps_in(self, ids: Coded, side: str) -> Bools:
        """Mark the rows whose id stands for no user, or for no item. A test file agrees with its log."""
        if log := self.log_events:
            known_ids = (log.users if side == "user" else log.items).texts
            gaps = log.gaps[side] | gaps_among(ids, side, self.rows.kept, known_ids)
        else:
            gaps = gaps_among(ids, side, self.rows.kept)
        self.gaps[side] = gaps
        return ids.rows_with(gaps.__contains__) if gaps else np.zeros(self.cells.count, np.bool_)

    def check_users_against_sessions(self) -> None:
        """Ask where most rows have no user, yet a column of sessions could stand in."""
        table, lacking = self.plan.table, self.rows.left_out.get("no_user")
        if self.log_events or self.columns["user"].why == AS_ASKED or not lacking:
            return
        sessions = all_named(table.header or (), "session", positions_of(self.columns))
        if sessions and lacking.count > np.count_nonzero(self.rows.kept):
            problem = (
                f"has no {self.columns['user'].name} on most rows ({lacking.count:,}), "
                f"so {table.column_name(sessions[0])} could be the user instead"
            )
            raise UnclearColumnsError(table, problem, ["user"])

    def check_sides(self, users: Coded, items: Coded) -> bool:
        """Ask where the users or the items are not what they seem. Return whether the items are people."""
        refuse_event_as_header(users, self.plan)
        refuse_kinds_as_ids(users, items, self.plan)
        return items_are_people(users, items, self.plan)

    def titles(self, items: Coded, is_pair: Bools) -> tuple[str, dict[str, str]]:
        """Return the name of the first column that holds titles, and its titles by item id."""
        for column in self.plan.titles:
            if titles := titles_in_column(items.only(is_pair), self.cells.coded(column).only(is_pair)):
                return column.name, titles
        return "", {}

    def times(self, is_pair: Bools) -> Times | None:
        """Read the times, and leave out the rows without one, unless the column holds no dates at all."""
        if not (column := self.columns.get("time")):
            return None
        order_of_log = self.log_account.date_order if self.log_account else None
        times = read_times(self.rows, column, self.settings.dates, order_of_log)
        is_missing = np.isnan(times.seconds)
        if is_missing.all():
            sample = self.plan.table.sample(column.position)
            if not sample or (not self.settings.time and all(map(is_undated, sample))):
                evidence = self.cells.cited(column, int(self.rows.kept.argmax()))
                self.notes.append(Note(Doubt("not_times", column.name, self.cells.count), evidence))
                del self.columns["time"]
                return None
        self.rows.leave_out("no_time", is_missing & is_pair, column)
        return times

    def apply_conditions(self, order: DateOrder | None) -> list[tuple[Condition, Bools]]:
        """Leave out the rows that fail --keep. Return each condition of --hits with the rows that meet it."""
        order = order or (self.log_account.date_order if self.log_account else None)
        met = [(each, rows_meeting(each, self.rows, self.settings, order)) for each in self.plan.conditions]
        for condition, meets in met:
            if condition.option == "keep":
                self._record(condition, keep_rows(condition, meets, self.rows))
        return [(condition, meets) for condition, meets in met if condition.option == "hits"]

    def kinds(self) -> tuple[Coded | None, Floats | None]:
        """Return each row's kind of event, and its weight under --events, whose other kinds are left out."""
        if not (column := self.columns.get("event")):
            return None, None
        kinds, named = without_points(tidied(self.cells.coded(column))), self.settings.events
        if not named:
            return kinds, None
        if not self.log_events:
            refuse_misspelt_kinds(kinds, column, list(named), self.rows)
        weights = weights_of_kinds(kinds, named)
        others = self.rows.leave_out("other_kind", np.isnan(weights), column)
        [text] = option_texts("events", named)
        self.filters["events", text] = Filter("events", one_line(text), others)
        return kinds, weights

    def leave_out_non_events(self) -> None:
        if self.plan.quantity:
            leave_out_returns(self.rows, self.plan.quantity)
        label, weight = leave_out_unchosen(self.rows, self.plan.flags), self.columns.get("weight")
        if label and weight and weight.position == label.position:
            del self.columns["weight"]  # only its ones are left

    def weights(self) -> tuple[Floats | None, WeightUse]:
        """Read the weights: as they are if the user named them, and otherwise only if they are ratings."""
        if not (column := self.columns.get("weight")):
            return None, "none"
        if self.log_account:
            if "weight" not in self.log_account.roles:
                return None, "ignored"
            # Nothing is trained on these, so a gap is no reason to lose a held-out edge.
            return np.nan_to_num(read_numbers(self.rows, column), nan=1.0), "named"
        if column.why == AS_ASKED:
            weights = read_numbers(self.rows, column)
            self.rows.leave_out("no_weight", np.isnan(weights), column)
            return weights, "named"
        is_unlike = self.rows.kept
        if not is_name_of(column.name, "count"):  # a quantity of 1 is no low rating
            weights = read_numbers(self.rows, column, useful_up_to=MAX_RATING)
            is_unlike = self.rows.kept & ~((weights > 0) & (weights <= MAX_RATING))
            if not is_unlike.any():
                return weights, "ratings"
        doubt = Doubt("not_ratings", column.name, int(is_unlike.sum()))
        self.notes.append(Note(doubt, self.cells.cited(column, int(is_unlike.argmax()))))
        return None, "ignored"

    def are_hits(self, hits: list[tuple[Condition, Bools]]) -> Bools | None:
        """Mark the kept rows that meet every condition of --hits, or return None if there is none."""
        if not hits:
            return None
        is_hit = self.rows.kept.copy()
        for condition, meets in hits:
            self._record(condition, int(np.count_nonzero(is_hit & ~meets)))
            is_hit &= meets
        return is_hit

    def account(self, events: Events, weight_use: WeightUse, times: Times | None) -> Account:
        table = self.plan.table
        first_lines = map(self.cells.line, self.rows.first_few_kept(SHOWN_ROWS))
        return Account(
            name=table.name,
            format=table.format,
            header=table.header,
            width=table.width,
            is_lists=table.is_lists,
            columns=self.columns,
            weights=weight_use,
            time_spelling=times.spelling if times else None,
            date_order=times.order if times else None,
            events=len(events.users.codes),
            left_out=self.rows.left_out,
            filters=self.filters,
            notes=self.notes,
            first_rows=[_as_read(events, row, line) for row, line in enumerate(first_lines)],
        )

    def _record(self, condition: Condition, failing: int) -> None:
        self.filters[condition.option, condition.typed] = Filter(
            condition.option, condition.published, failing
        )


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
