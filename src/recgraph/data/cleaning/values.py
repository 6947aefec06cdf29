"""Columns of weights and times. A spelling with two readings is settled for the whole file, or refused."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.cells import Readings
from recgraph.data.spelling.numerals import PLAIN_NUMBER_SQL, read_number
from recgraph.data.spelling.times import PLAIN_TIME_SQL, in_seconds, read_time
from recgraph.errors import InputError
from recgraph.stats.arrays import Floats
from recgraph.text import quoted

DateOrder = Literal["dmy", "mdy"]
ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}


@dataclass(frozen=True)
class Times:
    seconds: Floats
    spelling: str
    order: DateOrder | None  # None where no date depends on it


@dataclass(frozen=True)
class _Evidence:
    """The first kept row that can be read only the first way, only the second, and both but differently."""

    only_first: int | None
    only_second: int | None
    both: int | None


def read_numbers(rows: Rows, role: str, useful_up_to: float = math.inf) -> Floats:
    """NaN where a cell is not a number. A column that goes past `useful_up_to` is never refused."""
    readings = rows.cells.readings(role, PLAIN_NUMBER_SQL, read_number)
    evidence = _evidence(readings, rows)
    has_comma, has_point = evidence.only_second is not None, evidence.only_first is not None
    if evidence.both is not None and has_comma == has_point:
        plain = np.delete(np.where(rows.kept, readings.first, np.nan), readings.rows)
        # 1.234 is a fraction, unless semicolons suggest a land of decimal commas.
        is_fraction = "." in rows.cells.text(role, evidence.both) and "semicolon" not in rows.table.format
        is_settled = not has_comma and (is_fraction or np.any(plain % 1 > 0))
        if not is_settled and not np.any(plain > useful_up_to):
            raise InputError(
                f"{_place(rows, role, evidence.both)} could be a fraction or a number in the thousands. "
                "Save the column with no thousands marks, and with other than three decimals."
            )
    # A cell that has only one reading takes it, whichever mark the other cells use.
    second = ~np.isnan(readings.second) if has_comma else np.isnan(readings.first[readings.rows])
    readings.first[readings.rows[second]] = readings.second[second]
    return readings.first


def read_times(rows: Rows, asked: DateOrder | None, assumed: DateOrder | None = None) -> Times:
    """NaN where a cell is not a time. `assumed` is the order to use where the file leaves it open."""
    readings = rows.cells.readings("time", PLAIN_TIME_SQL, read_time)
    evidence = _evidence(readings, rows)
    proofs: dict[DateOrder, int | None] = {"dmy": evidence.only_first, "mdy": evidence.only_second}
    proven = {order: row for order, row in proofs.items() if row is not None}
    if len(proven) == 2:
        raise InputError(
            f"{_place(rows, 'time', proven['dmy'])} has the day first, but "
            f"{_place(rows, 'time', proven['mdy'])} has the month first. Write all dates one way."
        )
    order = next(iter(proven), asked or assumed)
    if asked and order and order != asked:
        raise InputError(
            f"--dates says {asked}, but {_place(rows, 'time', proven[order])} has the "
            f"{ORDER_NAMES[order]}. Pass --dates {order}, or mend that date."
        )
    if order is None and evidence.both is not None:
        raise InputError(
            "Every date can be read both day-first and month-first, as in "
            f"{_place(rows, 'time', evidence.both)}. Say which with --dates dmy or --dates mdy."
        )
    if order == "mdy":
        readings.first[readings.rows] = readings.second
    readings.first[~rows.kept] = np.nan  # so that a line of totals has no say in the unit
    seconds, unit = in_seconds(readings.first)
    if order and len(readings.rows):
        return Times(seconds, f"dates, {ORDER_NAMES[order]}", order)
    in_words = np.isnan(read_number(rows.cells.text("time", int(rows.kept.argmax())))).all()
    return Times(seconds, "dates" if in_words else unit, None)


def _evidence(readings: Readings, rows: Rows) -> _Evidence:
    kept = rows.kept[readings.rows]
    no_first, no_second = np.isnan(readings.first[readings.rows]), np.isnan(readings.second)
    firsts = [
        int(readings.rows[(kind & kept).argmax()]) if (kind & kept).any() else None
        for kind in (no_second, no_first, ~no_first & ~no_second)
    ]
    return _Evidence(*firsts)


def _place(rows: Rows, role: str, row: int) -> str:
    return f"{quoted(rows.cells.text(role, row))} (line {rows.cells.line(row)} of {rows.table.name})"
