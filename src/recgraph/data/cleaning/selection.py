"""The rows that the user chose: those that meet conditions, and those of some kinds of event."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from recgraph.data.cleaning.left_out import Rows
from recgraph.data.cleaning.values import DateOrder, Times, read_numbers, read_times
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.conditions import Condition
from recgraph.data.columns.ids import numbers_among, tidied, tidied_text
from recgraph.data.columns.roles import Column
from recgraph.data.interactions import Interactions
from recgraph.data.spelling.numerals import EXACT_BELOW, any_number, is_number
from recgraph.data.spelling.time_units import SMALL, in_seconds
from recgraph.data.spelling.times import read_date
from recgraph.errors import InputError
from recgraph.settings import Settings
from recgraph.stats.arrays import Bools, Floats
from recgraph.text import first_few, quoted

ORDERINGS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def rows_meeting(condition: Condition, rows: Rows, settings: Settings, order: DateOrder | None) -> Bools:
    """Mark the rows that meet a condition. A cell that cannot be compared is unequal, and in no order.

    `order` is that of the log's own dates.
    """
    if condition.scale == "text":
        return _meeting_as_text(condition, rows)
    if condition.scale == "time":
        times = read_times(rows, condition.column, settings.dates, order)
        order = times.order or settings.dates or order
        cells = times.seconds
        values = [_time_of(value, condition, rows, times, order) for value in condition.values]
    elif condition.scale == "event weight":
        cells = weights_of_kinds(tidied(rows.cells.coded(condition.column)), settings.events)
        values = [any_number(value) for value in condition.values]
        if any(map(math.isnan, values)):
            raise condition.error(rows.cells.table, "needs a number.")
    else:
        cells = read_numbers(rows, condition.column)
        values = [any_number(value) for value in condition.values]
    if condition.is_ordering:
        return np.asarray(ORDERINGS[condition.operator](cells, values[0]))

    # What is no number, or has more digits than a float holds, is compared as text.
    is_exact = [abs(value) < EXACT_BELOW for value in values]
    is_listed = np.isin(cells, np.array(values)[is_exact])
    if texts := [text for text, exact in zip(condition.values, is_exact, strict=True) if not exact]:
        is_listed |= _holding(tidied(rows.cells.coded(condition.column)), texts)
    return is_listed if condition.operator == "=" else ~is_listed


def keep_rows(condition: Condition, meets: Bools, rows: Rows) -> int:
    """Leave out the rows that do not meet a condition, and return how many. Refuse to leave none."""
    if rows.first_kept(meets) is None:
        example = rows.cells.cited(condition.column, int(rows.kept.argmax()))
        others = " that the conditions before it kept" if "not_kept" in rows.left_out else ""
        raise InputError(
            f"--keep {quoted(condition.typed)} leaves nothing: no row{others} meets it. "
            f"Column {condition.column.name} has cells such as {example}."
        )
    return rows.leave_out("not_kept", ~meets)


def require_hits(log: Interactions) -> None:
    """Refuse --hits where no event that could be held out meets it."""
    if log.is_hit is None:
        return
    if not (log.is_hit if log.in_test_file is None else log.is_hit & log.in_test_file).any():
        where = "" if log.in_test_file is None else " of the test file"
        raise InputError(
            f"--hits leaves nothing to predict: no event{where} meets it. Loosen its conditions."
        )


def weights_of_kinds(kinds: Coded, weights: Mapping[str, float]) -> Floats:
    """Return the weight of each row's kind, or NaN where `weights` does not name it."""
    places = numbers_among(kinds.texts, list(map(tidied_text, weights)))
    return np.array([*weights.values(), math.nan])[places][kinds.codes]  # -1 picks the NaN


def refuse_misspelt_kinds(kinds: Coded, column: Column, named: Sequence[str], rows: Rows) -> None:
    """Refuse --events where it names a kind that the log lacks, while it leaves out one that the log has."""
    places = numbers_among(kinds.texts, list(map(tidied_text, named))).tolist()
    absent = [kind for place, kind in enumerate(named) if place not in places]
    if absent and -1 in places:
        raise InputError(
            f"--events names {quoted(absent[0])}, but no row of {rows.cells.table.name} has that kind. "
            f"The kinds in column {column.name} are: {first_few(filter(None, kinds.texts))}."
        )


def _meeting_as_text(condition: Condition, rows: Rows) -> Bools:
    cells = tidied(rows.cells.coded(condition.column))
    if not condition.is_ordering:
        is_listed = _holding(cells, condition.values)
        return is_listed if condition.operator == "=" else ~is_listed
    if all(map(is_number, filter(None, cells.only(rows.kept).texts))):
        raise condition.error(rows.cells.table, "needs a number, since its column holds numbers.")
    compare = ORDERINGS[condition.operator]
    return cells.rows_with(lambda text: text != "" and compare(text, condition.values[0]))


def _holding(cells: Coded, values: Sequence[str]) -> Bools:
    return (numbers_among(cells.texts, values) >= 0)[cells.codes]


def _time_of(value: str, condition: Condition, rows: Rows, times: Times, order: DateOrder | None) -> float:
    """Read a condition's value as seconds. An empty one gives NaN, and so stands for an empty cell."""
    if is_number(value):
        # Beside real times 2021 is a year, but not in a column that only counts steps.
        are_steps = times.spelling == "seconds" and not np.any(times.seconds >= SMALL)
        return any_number(value) if are_steps else float(in_seconds(np.array([any_number(value)]))[0][0])
    day_first, month_first = read_date(value)
    readings = {reading for reading in (day_first, month_first) if not math.isnan(reading)}
    if len(readings) == 2 and order:
        return day_first if order == "dmy" else month_first
    if len(readings) != 1 and value:
        raise condition.error(rows.cells.table, "needs a time, written like 2021-10-28 or 2021-10-28T15:04.")
    return next(iter(readings), math.nan)
