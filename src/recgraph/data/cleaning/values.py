"""Columns of numbers and of times. A spelling with two readings is settled for the whole file, or refused."""

import math

import numpy as np

from recgraph.data.cleaning.account import Rows
from recgraph.data.formats.parsing import rows_body
from recgraph.data.formats.table import Column
from recgraph.data.spelling.numerals import PLAIN_NUMBER_SQL, any_number, read_number
from recgraph.data.spelling.time_units import SMALL, in_seconds, since_1970, without_impossible
from recgraph.data.spelling.times import DATES_SQL, PLAIN_DATE_SQL, DateOrder
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools, Floats

_NUMBER_SQL = "TRY_CAST({0} AS DOUBLE)"
ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}


def read_numbers(rows: Rows, column: Column, useful_up_to: float = math.inf) -> Floats:
    """Read the kept rows' numbers, with NaN where a cell has none.

    A column that goes past `useful_up_to` is never refused, since its caller will not use it.
    """
    cells = rows.cells
    numbers = cells.read_in_sql(column, PLAIN_NUMBER_SQL)
    is_unread = rows.kept & np.isnan(numbers)
    if not is_unread.any():
        return numbers
    unread = cells.coded(column, PLAIN_NUMBER_SQL)
    with_point, with_comma = np.array(list(map(read_number, unread.texts)))[unread.codes[is_unread]].T
    point_row, comma_row, open_row = _telling_rows(is_unread, with_point, with_comma)
    has_comma, plain = comma_row is not None, numbers[rows.kept]
    if open_row is not None and (point_row is not None) == has_comma:
        # 1.234 is a fraction, unless semicolons suggest a land of decimal commas.
        is_fraction = "." in cells.text(column, open_row) and "semicolon" not in cells.table.format
        is_settled = not has_comma and (is_fraction or np.any(plain % 1 > 0))
        if not is_settled and not np.any(plain > useful_up_to):
            raise InputError(
                f"{cells.cited(column, open_row)} could be a fraction or a number in the thousands. "
                "Save the column with no thousands marks, and with other than three decimals."
            )
    usual, other = (with_comma, with_point) if has_comma else (with_point, with_comma)
    numbers[is_unread] = np.where(np.isnan(usual), other, usual)
    return numbers


def read_times(
    rows: Rows, column: Column, asked: DateOrder | None, assumed: DateOrder | None, are_steps: bool = False
) -> tuple[Floats, str, DateOrder | None]:
    """Return the kept rows' seconds or NaN, their spelling in words, and any order that a date depends on.

    The order of day and month is the one that the file proves, or else that `asked`, or else that `assumed`.
    Numbers that `are_steps` are taken as they are, even if they look like years or a spreadsheet's days.
    """
    numbers = rows.cells.read_in_sql(column, _NUMBER_SQL)
    numbers[~rows.kept] = np.nan  # so that a line of totals has no say in the unit
    if not (rows.kept & np.isnan(numbers)).any():
        seconds, spelling = (numbers, "seconds") if are_steps else in_seconds(numbers)
        return without_impossible(seconds), spelling, None

    dates = rows.cells.read_in_sql(column, PLAIN_DATE_SQL)
    is_unread = rows.kept & np.isnan(numbers) & np.isnan(dates)
    order = None
    if is_unread.any():
        unread = rows.cells.coded(column, f"coalesce({_NUMBER_SQL}, {PLAIN_DATE_SQL})")
        others = np.array([math.nan if ":" in text else any_number(text) for text in unread.texts])
        readings = read_dates(unread.texts, rows.cells.workspace)
        readings[~np.isnan(others)] = np.nan  # 2021,10 is a number
        numbers[is_unread] = others[unread.codes[is_unread]]
        day_first, month_first = readings[unread.codes[is_unread]].T
        telling_rows = _telling_rows(is_unread, day_first, month_first)
        cited = ["" if row is None else rows.cells.cited(column, row) for row in telling_rows]
        order = _date_order(cited, asked, assumed)
        dates[is_unread] = month_first if order == "mdy" else day_first

    is_date, is_number = ~np.isnan(dates), ~np.isnan(numbers)
    if np.count_nonzero(is_date) >= np.count_nonzero(is_number):
        numbers[np.abs(numbers) < SMALL] = np.nan  # among dates, 81 is a slip
        numbers, spelling = since_1970(numbers)[0], f"dates, {ORDER_NAMES[order]}" if order else "dates"
    else:
        numbers, spelling = in_seconds(numbers)
    dates[is_number] = numbers[is_number]
    return without_impossible(dates), spelling, order


def read_dates(texts: list[str], workspace: Workspace) -> Floats:
    """Return each text's seconds with the day first and with the month first, or NaN."""
    body = rows_body(enumerate(zip(texts)), 1, workspace)
    return np.column_stack(list(workspace.arrays(f"WITH texts AS ({body.query}), {DATES_SQL}").values()))


def _date_order(cited: list[str], asked: DateOrder | None, assumed: DateOrder | None) -> DateOrder | None:
    """Settle by the cells of `_telling_rows` whether the day comes first. None: no date depends on it."""
    day_first, month_first, either = cited
    if day_first and month_first:
        raise InputError(
            f"{day_first} has the day first, but {month_first} has the month first. Write all dates one way."
        )
    if proof := day_first or month_first:
        order: DateOrder = "dmy" if day_first else "mdy"
        if asked and asked != order:
            raise InputError(f"--dates says {asked}, but {proof} is {order}. Change the option or that date.")
        return order
    if either and not asked and not assumed:
        raise InputError(
            f"Every date can be read both day-first and month-first, as in {either}. "
            "Say which with --dates dmy or --dates mdy."
        )
    return (asked or assumed) if either else None


def _telling_rows(were_read: Bools, first: Floats, second: Floats) -> list[int | None]:
    """Return the first row that can be read only the first way, only the second, and both but differently.

    Each of the two readings has a value for every row that `were_read` marks.
    """
    rows, has_first, has_second = np.flatnonzero(were_read), ~np.isnan(first), ~np.isnan(second)
    kinds = has_first & ~has_second, has_second & ~has_first, has_first & has_second & (first != second)
    return [int(rows[marked.argmax()]) if marked.any() else None for marked in kinds]
