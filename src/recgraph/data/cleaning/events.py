"""One table's events, in the file's own order, with an account of how they were read."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from recgraph.data.cleaning.left_out import LeftOut, Rows, rows_with_pairs
from recgraph.data.cleaning.values import DateOrder, read_numbers, read_times
from recgraph.data.columns.cells import load_cells
from recgraph.data.columns.ids import Coded, in_text_order, tidied, without_point, without_points
from recgraph.data.columns.roles import AS_ASKED, MAX_RATING, ROLES, SIDES, Columns
from recgraph.data.formats.table import Table
from recgraph.data.spelling.times import time_text
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.stats.arrays import Floats
from recgraph.text import counted, quoted

WeightUse: TypeAlias = Literal["none", "ratings", "named", "ignored"]

SHOWN_ROWS = 5
NULL_WORDS = frozenset(["NULL", "null", "NaN", "nan", "NA", "N/A", "n/a", "None", "undefined", "-1"])
_ROUNDED_ID = re.compile(r"\d[.,]\d+[eE]\+\d\d")


@dataclass(frozen=True)
class Account:
    """How one file was read. It holds rows and line numbers, so it is for the terminal only."""

    name: str
    format: str
    header: tuple[str, ...] | None
    width: int
    is_lists: bool
    columns: Columns
    weights: WeightUse
    time_spelling: str | None
    date_order: DateOrder | None
    events: int
    left_out: dict[str, LeftOut]
    first_rows: list[dict[str, str]]  # the line number, and each role as it was understood
    notes: tuple[str, ...]

    @property
    def roles(self) -> list[str]:
        """Those that the events were read from."""
        return [
            role for role in ROLES if role in self.columns and (role, self.weights) != ("weight", "ignored")
        ]


@dataclass
class Events:
    users: Coded
    items: Coded
    weights: Floats | None
    times: Floats | None
    titles: Coded | None


def read_pairs(table: Table, columns: Columns, workspace: Workspace) -> tuple[Rows, Coded, Coded]:
    """Every row's user and item, and the rows, less those without them."""
    for side in SIDES:
        sample = table.sample(columns[side].position)
        if sample and all(cell.startswith("[") and cell.endswith("]") for cell in sample):
            raise InputError(
                f"Column {columns[side].name} of {table.name} holds lists, such as {quoted(sample[0])}. "
                "Give each user and item a row of its own, as pandas' explode does."
            )
    cells = load_cells(table, columns, workspace)
    users, items = (tidied(cells.coded(side)) for side in SIDES)
    rows = rows_with_pairs(table, columns, cells, users, items)
    rows.require_majority()
    for ids in (users, items):
        if not ids.are_digits and (rounded := ids.rows_with(_ROUNDED_ID.fullmatch) & rows.kept).any():
            row = int(rounded.argmax())
            raise InputError(
                f"Line {cells.line(row)} of {table.name} has the id {quoted(ids.at(row))}, which was rounded "
                "when it was stored as a number. Export the log again with that column as text."
            )
    return rows, users, items


def read_events(
    table: Table, columns: Columns, workspace: Workspace, dates: DateOrder | None, log: Account | None = None
) -> tuple[Events, Account]:
    """`log` is given for a test file, whose weights are used if and only if the log's are."""
    rows, users, items = read_pairs(table, columns, workspace)
    times = read_times(rows, dates, log.date_order if log else None) if "time" in columns else None
    if times and not table.sample(columns["time"].position) and np.isnan(times.seconds).all():
        times, columns = None, {role: column for role, column in columns.items() if role != "time"}
    if times:
        rows.leave_out("no_time", np.isnan(times.seconds), "time")
    weights, use, weight_notes = _read_weights(rows, columns, is_test=log is not None)
    rows.require_majority()

    kept = rows.kept
    everything = slice(None) if kept.all() else kept  # a slice copies nothing
    events = Events(
        users=in_text_order(without_points(users.only(kept))),
        items=in_text_order(without_points(items.only(kept))),
        weights=None if weights is None else weights[everything],
        times=times.seconds[everything] if times else None,
        titles=rows.cells.coded("title").only(kept) if "title" in columns else None,
    )
    first_lines = map(rows.cells.line, np.flatnonzero(kept[:100_000])[:SHOWN_ROWS].tolist())
    account = Account(
        name=table.name,
        format=table.format,
        header=table.header,
        width=table.width,
        is_lists=table.is_lists,
        columns=columns,
        weights=use,
        time_spelling=times.spelling if times else None,
        date_order=times.order if times else None,
        events=len(events.users.codes),
        left_out=rows.left_out,
        first_rows=[_as_read(events, row, line) for row, line in enumerate(first_lines)],
        notes=(*table.notes, *weight_notes, *_doubts(events.users, "user"), *_doubts(events.items, "item")),
    )
    return events, account


def _read_weights(rows: Rows, columns: Columns, is_test: bool) -> tuple[Floats | None, WeightUse, list[str]]:
    if "weight" not in columns:
        return None, "none", []
    if is_test:
        # Nothing is trained on these, so a gap is no reason to lose a held-out edge.
        return np.nan_to_num(read_numbers(rows, "weight"), nan=1.0), "named", []
    if columns["weight"].why == AS_ASKED:
        weights = read_numbers(rows, "weight")
        rows.leave_out("no_weight", np.isnan(weights), "weight")
        return weights, "named", []
    weights = read_numbers(rows, "weight", useful_up_to=MAX_RATING)
    unlike_ratings = rows.kept & ~((weights > 0) & (weights <= MAX_RATING))
    if not unlike_ratings.any():
        return weights, "ratings", []
    row, name = int(unlike_ratings.argmax()), columns["weight"].name
    note = (
        f"Each event weighs 1: column {name} does not look like ratings (line {rows.cells.line(row)})."
        " Name it with --weight to use it as it is."
    )
    return None, "ignored", [note]


def _as_read(events: Events, row: int, line: int) -> dict[str, str]:
    cells = {"line": str(line), "user": events.users.at(row), "item": events.items.at(row)}
    if events.weights is not None:
        cells["weight"] = f"{events.weights[row]:.10g}"
    if events.times is not None:
        cells["time"] = time_text(events.times[row])
    return cells


def _doubts(ids: Coded, side: str) -> list[str]:
    """Ids that are kept as the text they are, though their owner may not mean them so."""
    rows = {
        word: int(ids.rows_with(word.__eq__).sum()) for word in sorted(NULL_WORDS.intersection(ids.texts))
    }
    notes = [
        f"A {side} that looks like a gap ({counted(count, 'row')}) is read as an id."
        for count in rows.values()
    ]
    spellings: dict[str, str] = {}
    for text in () if ids.are_digits else ids.texts:
        if spellings.setdefault(without_point(text).casefold(), text) != text:
            return [*notes, f"Some {side}s differ only in case or a final .0. Ids are text."]
    return notes
