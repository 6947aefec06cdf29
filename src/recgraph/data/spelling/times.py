"""Dates as people write them, in seconds since 1970. A time with no zone is taken as UTC."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from recgraph.data.spelling.numerals import any_number, is_number

DAY = 86_400

# For ISO dates. DuckDB's own cast alone would also take "21-10-28", and drop a "PM" or a zone.
_ISO = r"\d{{4}}[-/]\d\d[-/]\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?"
_ISO_ZONED = r"\d{{4}}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-][01]\d(:?[0-5]\d)?)"
PLAIN_DATE_SQL = f"""CASE
    WHEN regexp_full_match({{0}}, '{_ISO}') THEN epoch_us(TRY_CAST({{0}} AS TIMESTAMP))
    WHEN regexp_full_match({{0}}, '{_ISO_ZONED}') THEN epoch_us(TRY_CAST({{0}} AS TIMESTAMPTZ))
    END / 1e6"""

CLOCK = re.compile(
    r"""
    (?: (?<=\d)T | (?<=\d{4}): | (?<![\d:]) )  # after an ISO date, after a web server's, or by itself
    (?P<hour>\d\d?) : (?P<minute>\d\d) (?: : (?P<second>\d\d(?:[.,]\d+)?) )?
    \s* (?: (?P<half>[ap]) \.?m\.? )?
    \s* (?: Z | UTC | GMT )?
    \s* (?:
        (?P<sign>[+-]) (?P<zone_hour>\d\d?) :? (?P<zone_minute>[0-5]\d)?
        # Go, JavaScript and Java go on to name the zone, which adds nothing to its offset.
        (?: \s(?-i:[A-Z]{3,5}|[+-]\d+) (?:\sm=\S+)? \s*$ | \s\([^()]+\) | \[[^][]+\] )?
    )?
    """,
    re.IGNORECASE | re.VERBOSE,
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


def read_date(cell: str) -> tuple[float, float]:
    """Read a date with the day first, and with the month first. NaN stands where it cannot be so read."""
    if clock := CLOCK.search(cell):
        day_first, month_first = _read_day(f"{cell[: clock.start()]} {cell[clock.end() :]}")
        seconds = _seconds_into_day(clock)
        return day_first + seconds, month_first + seconds
    if _COMPACT_ISO.match(cell):
        return read_date(_COMPACT_ISO.sub(r"\1-\2-\3 \4:\5:\6", cell))
    return _read_day(cell)


def is_date(cell: str) -> bool:
    """Tell whether a cell is a date in words or with separators. A bare number may be anything."""
    return not is_number(cell) and not all(map(math.isnan, read_date(cell)))


def is_stamp(cell: str) -> bool:
    """Tell whether a cell is a number that, in some unit, is a time from 1990 to 2040."""
    number = any_number(cell)
    return 19_900_101 <= number <= 20_401_231 or any(
        6.3e8 < number / per_second < 2.3e9 for per_second in (1, 1e3, 1e6, 1e9)
    )


def is_undated(cell: str) -> bool:
    """Tell whether a cell plainly holds no date: it is a word, such as Weekend, or a time of day alone."""
    return not any(map(str.isdigit, cell)) or bool(CLOCK.fullmatch(cell))


def time_text(seconds: float) -> str:
    """Write a time as `2021-10-28 15:04:05`."""
    moment = datetime(1970, 1, 1) + timedelta(seconds=seconds)
    return moment.isoformat(" ", "seconds")


@lru_cache(maxsize=50_000)
def _read_day(text: str) -> tuple[float, float]:
    """Read a date that has no time of day, as `read_date` does."""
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
    """Return the seconds from that day's midnight in UTC, or NaN where there is no such time."""
    hour, minute, second, half, sign, zone_hour, zone_minute = clock.groups("")
    hours = int(hour) % 12 + 12 * (half in "pP") if half and int(hour) <= 12 else int(hour)
    start = "1970-01-02T00" if (hours, minute) == (24, "00") else f"1970-01-01T{hours:02}"
    zone = f"{sign or '+'}{zone_hour:0>2}:{zone_minute:0>2}"
    try:
        return datetime.fromisoformat(f"{start}:{minute}:{second or '00'}{zone}").timestamp()
    except ValueError:
        return math.nan
