"""Columns of numbers and of times. A spelling with two readings is settled for the whole file, or refused."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.roles import Column
from recgraph.data.spelling.numerals import PLAIN_NUMBER_SQL, any_number, read_number
from recgraph.data.spelling.time_units import blank_impossible, blank_small, in_seconds, since_1970
from recgraph.data.spelling.times import PLAIN_DATE_SQL, read_date
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools, Floats

DateOrder: TypeAlias = Literal["dmy", "mdy"]
ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}


@dataclass(frozen=True)
class Times:
    seconds: Floats
    spelling: str  # in words, such as "milliseconds"
    order: DateOrder | None  # None where no date depends on it


@dataclass(frozen=True)
class _Evidence:
    """The first row that can be read only the first way, only the second, and both ways but differently."""

    only_first: int | None
    only_second: int | None
    both: int | None


def read_numbers(rows: Rows, column: Column, useful_up_to: float = math.inf) -> Floats:
    """Read the kept rows' numbers, with NaN where a cell has none.

    A column that goes past `useful_up_to` is never refused, since its caller will not use it.
    """
    cells = rows.cells
    numbers = cells.read_in_sql(column, PLAIN_NUMBER_SQL)
    is_unread = rows.kept & np.isnan(numbers)
    if not is_unread.any():
        return numbers
    with_point, with_comma = cells.read_in_python(column, is_unread, read_number)
    evidence = _evidence(is_unread, with_point, with_comma)
    has_point, has_comma = evidence.only_first is not None, evidence.only_second is not None
    if evidence.both is not None and has_point == has_comma:
        plain = numbers[rows.kept]
        # 1.234 is a fraction, unless semicolons suggest a land of decimal commas.
        is_fraction = "." in cells.text(column, evidence.both) and "semicolon" not in cells.table.format
        is_settled = not has_comma and (is_fraction or np.any(plain % 1 > 0))
        if not is_settled and not np.any(plain > useful_up_to):
            raise InputError(
                f"{cells.cited(column, evidence.both)} could be a fraction or a number in the thousands. "
                "Save the column with no thousands marks, and with other than three decimals."
            )
    usual, other = (with_comma, with_point) if has_comma else (with_point, with_comma)
    numbers[is_unread] = np.where(np.isnan(usual), other, usual)
    return numbers


def read_times(rows: Rows, column: Column, asked: DateOrder | None, assumed: DateOrder | None) -> Times:
    """Read the kept rows' times, with NaN where a cell has none.

    The order of day and month is the one that the file proves, or else that `asked`, or else that `assumed`.
    """
    numbers = rows.cells.read_in_sql(column, "TRY_CAST({0} AS DOUBLE)")
    numbers[~rows.kept] = np.nan  # so that a line of totals has no say in the unit
    if (rows.kept & np.isnan(numbers)).any():
        times = _read_dates_and_numbers(rows, column, numbers, asked, assumed)
    else:
        times = Times(*in_seconds(numbers), None)
    blank_impossible(times.seconds)
    return times


def _read_dates_and_numbers(
    rows: Rows, column: Column, numbers: Floats, asked: DateOrder | None, assumed: DateOrder | None
) -> Times:
    """Read the cells that are not plain `numbers`, and put the two kinds together."""
    dates = rows.cells.read_in_sql(column, PLAIN_DATE_SQL)
    is_unread = rows.kept & np.isnan(numbers) & np.isnan(dates)
    numbers[is_unread], day_first, month_first = rows.cells.read_in_python(column, is_unread, _number_or_date)
    evidence = _evidence(is_unread, day_first, month_first)
    order = _date_order(evidence, rows, column, asked, assumed)
    dates[is_unread] = month_first if order == "mdy" else day_first

    is_date, is_number = ~np.isnan(dates), ~np.isnan(numbers)
    if np.count_nonzero(is_date) >= np.count_nonzero(is_number):
        blank_small(numbers)  # among dates, 81 is a slip
        numbers, spelling = since_1970(numbers)[0], f"dates, {ORDER_NAMES[order]}" if order else "dates"
    else:
        numbers, spelling = in_seconds(numbers)
    dates[is_number] = numbers[is_number]
    return Times(dates, spelling, order)


def _number_or_date(cell: str) -> tuple[float, float, float]:
    """Read a cell as a number, or else as a date with the day first and with the month first."""
    number = math.nan if ":" in cell else any_number(cell)
    return (number, *read_date(cell)) if math.isnan(number) else (number, math.nan, math.nan)


def _date_order(
    evidence: _Evidence, rows: Rows, column: Column, asked: DateOrder | None, assumed: DateOrder | None
) -> DateOrder | None:
    """Settle whether the day or the month comes first. Return None where no date depends on it."""
    proofs: dict[DateOrder, int | None] = {"dmy": evidence.only_first, "mdy": evidence.only_second}
    proven = {order: rows.cells.cited(column, row) for order, row in proofs.items() if row is not None}
    if len(proven) == 2:
        raise InputError(
            f"{proven['dmy']} has the day first, but {proven['mdy']} has the month first. "
            "Write all dates one way."
        )
    if proven:
        [(order, proof)] = proven.items()
        if asked and asked != order:
            raise InputError(
                f"--dates says {asked}, but {proof} has the {ORDER_NAMES[order]}. "
                f"Pass --dates {order}, or mend that date."
            )
        return order
    if evidence.both is None:
        return None
    if not asked and not assumed:
        raise InputError(
            "Every date can be read both day-first and month-first, as in "
            f"{rows.cells.cited(column, evidence.both)}. Say which with --dates dmy or --dates mdy."
        )
    return asked or assumed


def _evidence(were_read: Bools, first: Floats, second: Floats) -> _Evidence:
    """Compare two readings, which each have a value for every row that `were_read` marks."""
    rows = np.flatnonzero(were_read)
    has_first, has_second = ~np.isnan(first), ~np.isnan(second)

    def first_row(marked: Bools) -> int | None:
        return int(rows[marked.argmax()]) if marked.any() else None

    return _Evidence(
        only_first=first_row(has_first & ~has_second),
        only_second=first_row(has_second & ~has_first),
        both=first_row(has_first & has_second & (first != second)),
    )
