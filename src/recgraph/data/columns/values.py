"""Columns of weights and times. A spelling with two readings is settled for the whole file, or refused."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from recgraph.data.cleaning.left_out import Sieve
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


def read_numbers(sieve: Sieve, role: str, useful_up_to: float = math.inf) -> Floats:
    """NaN where a cell is not a number. A column that goes past `useful_up_to` is never refused."""
    readings = sieve.cells.readings(role, PLAIN_NUMBER_SQL, read_number)
    evidence = _evidence(readings, sieve)
    has_comma, has_point = evidence.only_second is not None, evidence.only_first is not None
    if evidence.both is not None and has_comma == has_point:
        plain = np.delete(np.where(sieve.kept, readings.first, np.nan), readings.rows)
        # 1.234 is a fraction, unless semicolons suggest a land of decimal commas.
        is_fraction = "." in sieve.cells.text(role, evidence.both) and "semicolon" not in sieve.table.format
        is_settled = not has_comma and (is_fraction or np.any(plain % 1 > 0))
        if not is_settled and not np.any(plain > useful_up_to):
            raise InputError(
                f"{_place(sieve, role, evidence.both)} could be a fraction or a number in the thousands. "
                "Save the column with no thousands marks, and with other than three decimals."
            )
    # A cell that has only one reading takes it, whichever mark the other cells use.
    second = ~np.isnan(readings.second) if has_comma else np.isnan(readings.first[readings.rows])
    readings.first[readings.rows[second]] = readings.second[second]
    return readings.first


def read_times(sieve: Sieve, asked: DateOrder | None, assumed: DateOrder | None = None) -> Times:
    """NaN where a cell is not a time. `assumed` is the order to use where the file leaves it open."""
    readings = sieve.cells.readings("time", PLAIN_TIME_SQL, read_time)
    evidence = _evidence(readings, sieve)
    proofs: dict[DateOrder, int | None] = {"dmy": evidence.only_first, "mdy": evidence.only_second}
    proven = {order: row for order, row in proofs.items() if row is not None}
    if len(proven) == 2:
        raise InputError(
            f"{_place(sieve, 'time', proven['dmy'])} has the day first, but "
            f"{_place(sieve, 'time', proven['mdy'])} has the month first. Write all dates one way."
        )
    order = next(iter(proven), asked or assumed)
    if asked and order and order != asked:
        raise InputError(
            f"--dates says {asked}, but {_place(sieve, 'time', proven[order])} has the "
            f"{ORDER_NAMES[order]}. Pass --dates {order}, or mend that date."
        )
    if order is None and evidence.both is not None:
        raise InputError(
            "Every date can be read both day-first and month-first, as in "
            f"{_place(sieve, 'time', evidence.both)}. Say which with --dates dmy or --dates mdy."
        )
    if order == "mdy":
        readings.first[readings.rows] = readings.second
    readings.first[~sieve.kept] = np.nan  # so that a line of totals has no say in the unit
    seconds, unit = in_seconds(readings.first)
    if order and len(readings.rows):
        return Times(seconds, f"dates, {ORDER_NAMES[order]}", order)
    in_words = np.isnan(read_number(sieve.cells.text("time", int(sieve.kept.argmax())))).all()
    return Times(seconds, "dates" if in_words else unit, None)


def _evidence(readings: Readings, sieve: Sieve) -> _Evidence:
    kept = sieve.kept[readings.rows]
    no_first, no_second = np.isnan(readings.first[readings.rows]), np.isnan(readings.second)
    rows = [
        int(readings.rows[(kind & kept).argmax()]) if (kind & kept).any() else None
        for kind in (no_second, no_first, ~no_first & ~no_second)
    ]
    return _Evidence(*rows)


def _place(sieve: Sieve, role: str, row: int) -> str:
    return f"{quoted(sieve.cells.text(role, row))} (line {sieve.cells.line(row)} of {sieve.table.name})"
