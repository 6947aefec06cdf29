"""Times that are written as bare numbers: which unit a column has, and its values in seconds since 1970."""

import numpy as np

from recgraph.data.spelling.times import DAY, FIRST_DAY, LAST_DAY
from recgraph.stats.arrays import Bools, Floats, Ints

# 1800 to 2200. Dates outside, such as 9999-12-31, stand for "unknown" and would wreck the decay.
FIRST_SECOND, LAST_SECOND = -5_364_662_400, 7_258_118_400
SMALL = 1e8  # as seconds, a number under this is within about three years of 1970
SAMPLE_SIZE = 1_000
SPREADSHEET_1970 = 25_569  # spreadsheets count days from the end of 1899
CALENDAR_UNITS = ("spreadsheet days", "YYYY", "YYYYMM", "YYYYMMDD", "YYYYMMDDhhmm", "YYYYMMDDhhmmss")
_PARTS_OF_SECONDS = {"nanoseconds": 1e9, "microseconds": 1e6, "milliseconds": 1e3}
_FIRST_IN_PARTS = 2.6e8  # a number is taken for such a unit if it is then a time from 1978 on


def in_seconds(numbers: Floats) -> tuple[Floats, str]:
    """Convert a column of numbers to seconds, in place where it can be, and name the unit that it had.

    The unit is the one that fits the column but for a few strays, and those become NaN.
    """
    present = numbers[~np.isnan(numbers)] if np.isnan(numbers).any() else numbers
    sample = np.unique(present[:: len(present) // SAMPLE_SIZE + 1])  # a stray such as 0 may be on many rows
    for unit in CALENDAR_UNITS:
        if _has_few_strays(np.isfinite(_from_calendar(sample, unit))):
            return _from_calendar(numbers, unit), unit
    sizes = np.abs(sample)
    reaches_the_seventies = np.any((sizes >= SMALL) & (sizes < 2 * SMALL))
    if _has_few_strays(sizes >= SMALL) and not reaches_the_seventies:
        numbers[(numbers > -SMALL) & (numbers < SMALL)] = np.nan  # such as 0 and -1
    return since_1970(numbers)


def since_1970(numbers: Floats) -> tuple[Floats, str]:
    """Convert seconds and parts of seconds to seconds, in place, and name the unit.

    Each value goes by its own size, so that exports in different units can be joined.
    """
    unit, highest = "seconds", np.fmax.reduce(numbers, initial=0)
    for name, per_second in _PARTS_OF_SECONDS.items():
        least = _FIRST_IN_PARTS * per_second
        if highest >= least and (has_unit := numbers >= least).any():
            numbers[has_unit] /= per_second
            unit = name
    return numbers, unit


def are_dates(seconds: Floats) -> bool:
    """Tell dates from times that count from a log's own start, which would pass for the early 1970s."""
    first, last = np.fmin.reduce(seconds), np.fmax.reduce(seconds)
    # A count of milliseconds runs on for decades. Real dates that start with 1970 have no time of day.
    runs_on = 0 <= first < DAY and np.any(seconds[(seconds >= SMALL) & (seconds < 2 * SMALL)] % DAY)
    return not (runs_on or max(-first, last) < SMALL)


def without_impossible(seconds: Floats) -> Floats:
    """Put NaN for the times before 1800 and after 2200, in place."""
    seconds[(seconds < FIRST_SECOND) | (seconds > LAST_SECOND)] = np.nan
    return seconds


def _has_few_strays(fits: Bools) -> bool:
    """Tell whether at most a quarter of the values do not fit. Where there are few, two may be that."""
    fitting = int(fits.sum())
    return fitting > 0 and len(fits) - fitting <= max(fitting / 3, min(fitting, 2))


def _from_calendar(numbers: Floats, unit: str) -> Floats:
    """Convert numbers such as 44497.63 or 20211028 to seconds, with NaN for those of another unit."""
    if unit == "spreadsheet days":
        is_plausible = (numbers >= FIRST_DAY) & (numbers <= LAST_DAY)
        return np.asarray(((np.where(is_plausible, numbers, np.nan) - SPREADSHEET_1970) * DAY).round())
    missing = "YYYY0101000000"[len(unit) :]
    with np.errstate(over="ignore"):
        digits = numbers * 10.0 ** len(missing) + int(missing or 0)
    in_range = (digits >= 1900e10) & (digits < 2100e10)
    date, clock = np.divmod(np.where(in_range, digits, 0).astype(np.int64), 10**6)
    year, month, day = date // 10000, date // 100 % 100, date % 100
    hour, minute, second = clock // 10000, clock // 100 % 100, clock % 100
    months = 12 * (year - 1970) + month - 1
    days = _first_days(months) + day - 1
    is_date = in_range & (month >= 1) & (month <= 12) & (day >= 1) & (days < _first_days(months + 1))
    is_valid = is_date & (hour < 24) & (minute < 60) & (second < 60)
    return np.where(is_valid, days * DAY + hour * 3600 + minute * 60 + second, np.nan)


def _first_days(months: Ints) -> Ints:
    """Return the day on which each month starts, with both counted from January 1970."""
    return months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
