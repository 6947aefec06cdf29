"""Times as people write them, in seconds since 1970. A time with no zone is taken as UTC."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import numpy as np

from recgraph.data.spelling.numerals import any_number
from recgraph.stats.arrays import Floats

DAY = 86_400
# 1800 to 2200. Dates outside, such as 9999-12-31, stand for "unknown" and would wreck the decay.
FIRST_SECOND, LAST_SECOND = -5_364_662_400, 7_258_118_400
PAST_ANY_DATE = 2.6e11  # in seconds, past the year 9999; in milliseconds, 1978
SPREADSHEET_DAYS = 30_000, 60_000  # 1982 to 2064, counted from the end of 1899
SPREADSHEET_1970 = 25_569

# For numbers and ISO dates. DuckDB's own cast alone would also take "21-10-28", and drop a "PM" or a zone.
_ISO = r"\d{{4}}[-/]\d\d[-/]\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?"
_ISO_ZONED = r"\d{{4}}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)"
PLAIN_TIME_SQL = f"""coalesce(TRY_CAST({{0}} AS DOUBLE), CASE
    WHEN regexp_full_match({{0}}, '{_ISO}') THEN epoch_us(TRY_CAST({{0}} AS TIMESTAMP))
    WHEN regexp_full_match({{0}}, '{_ISO_ZONED}') THEN epoch_us(TRY_CAST({{0}} AS TIMESTAMPTZ))
    END / 1e6)"""

CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<=\d{4}):|(?<![\d:]))(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?)?",
    re.IGNORECASE,
)
_COMPACT_ISO = re.compile(r"(\d{4})(\d\d)(\d\d)[T ](\d\d)(\d\d)(\d\d)")
_YEAR_AT_EITHER_END = re.compile(r"\s*\d\d-\d\d-\d\d\b")
_DECORATION = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\bat\b|(?<=sep)t\b")
_WITH_MONTH_NAME = ("%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y", "%b %Y")
_ONE_READING = (
    "%Y %m %d",
    "%Y %m",
    *_WITH_MONTH_NAME,
    *(form.replace("b", "B") for form in _WITH_MONTH_NAME),
)


def read_time(cell: str) -> tuple[float, float]:
    """The time if days come first, and the time if months do. NaN where it cannot be so read."""
    clock = CLOCK.search(cell)
    if clock:
        day_first, month_first = _read_day(f"{cell[: clock.start()]} {cell[clock.end() :]}")
        seconds = _seconds_into_day(clock)
        return day_first + seconds, month_first + seconds
    if _COMPACT_ISO.match(cell):
        return read_time(_COMPACT_ISO.sub(r"\1-\2-\3 \4:\5:\6", cell))
    number = any_number(cell)
    return _read_day(cell) if math.isnan(number) else (number, number)


def is_date(cell: str) -> bool:
    """Whether the cell is a date in words or with separators. A bare number may be anything."""
    return math.isnan(any_number(cell)) and not all(map(math.isnan, read_time(cell)))


def is_stamp(cell: str) -> bool:
    """Whether the cell is a number that, in some unit, is a time from 1990 to 2040."""
    number = any_number(cell)
    return 19_900_101 <= number <= 20_401_231 or any(
        6.3e8 < number / per_second < 2.3e9 for per_second in (1, 1e3, 1e6, 1e9)
    )


def in_seconds(times: Floats) -> tuple[Floats, str]:
    """Numbers in any usual unit as seconds, in place where it can be, and the unit's name."""
    low, high = np.fmin.reduce(times), np.fmax.reduce(times)
    if SPREADSHEET_DAYS[0] <= low and high <= SPREADSHEET_DAYS[1]:
        return np.round((times - SPREADSHEET_1970) * DAY), "spreadsheet days"
    # A year, or a year and a month, stands for its first day. Only where every value is one: these are short.
    for unit, shift, first_day in (("YYYY", 10**10, 101 * 10**6), ("YYYYMM", 10**8, 10**6)):
        if low >= 1900e10 / shift and high < 2100e10 / shift:
            seconds = _from_digits(times * shift + first_day)
            if np.array_equal(np.isnan(seconds), np.isnan(times)):
                return seconds, unit
    for digits, unit in ((8, "YYYYMMDD"), (12, "YYYYMMDDhhmm"), (14, "YYYYMMDDhhmmss")):
        shift = 10 ** (14 - digits)
        sample = times[:: len(times) // 1000 + 1]
        if np.isfinite(_from_digits(sample * shift)).sum() > 0.75 * np.isfinite(sample).sum():
            return _from_digits(times * shift), unit
    unit = "seconds"
    # Each value by its own size, so that exports in different units can be joined.
    for name, per_second in (("nanoseconds", 1e9), ("microseconds", 1e6), ("milliseconds", 1e3)):
        if high >= (least := PAST_ANY_DATE * per_second / 1e3):
            np.divide(times, per_second, out=times, where=(in_unit := times >= least))
            unit = name if in_unit.any() else unit
    times[(times < FIRST_SECOND) | (times > LAST_SECOND)] = np.nan
    return times, unit


def time_text(seconds: float) -> str:
    moment = datetime(1970, 1, 1) + timedelta(seconds=seconds)
    return moment.isoformat(" ", "seconds")


def _from_digits(numbers: Floats) -> Floats:
    """20211028093000 as seconds, or NaN."""
    in_range = (numbers >= 1900e10) & (numbers < 2100e10)
    day_digits, clock = np.divmod(np.where(in_range, numbers, 0).astype(np.int64), 10**6)
    days, which = np.unique(day_digits, return_inverse=True)
    starts = np.array(
        [_read_day(f"{day // 10000} {day // 100 % 100} {day % 100}")[0] for day in days.tolist()]
    )
    hours, minutes, seconds = clock // 10000, clock // 100 % 100, clock % 100
    valid = in_range & (hours < 24) & (minutes < 60) & (seconds < 60)
    return np.where(valid, starts[which] + hours * 3600 + minutes * 60 + seconds, np.nan)


@lru_cache(maxsize=50_000)
def _read_day(text: str) -> tuple[float, float]:
    parts = re.findall(r"[^\W\d_]+|\d+", _DECORATION.sub("", text.lower()))
    if not 2 <= len(parts) <= 3 or _YEAR_AT_EITHER_END.match(text):
        return math.nan, math.nan
    words = " ".join(parts)
    only = _first_fit(words, _ONE_READING)
    if math.isnan(only):
        return _first_fit(words, ("%d %m %Y", "%d %m %y")), _first_fit(words, ("%m %d %Y", "%m %d %y"))
    return only, only


def _first_fit(words: str, forms: tuple[str, ...]) -> float:
    for form in forms:
        if form.count(" ") == words.count(" "):
            with suppress(ValueError):
                return datetime.strptime(words, form).replace(tzinfo=UTC).timestamp()
    return math.nan


def _seconds_into_day(clock: re.Match[str]) -> float:
    hour, minute, second, half, sign, zone_hour, zone_minute = clock.groups("")
    hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    if hours > 24 or int(minute) > 59:
        return math.nan
    zone = int(sign + zone_hour) * 60 + int(sign + (zone_minute or "0")) if sign else 0
    return (hours * 60 + int(minute) - zone) * 60 + float(second.replace(",", ".") or 0)
