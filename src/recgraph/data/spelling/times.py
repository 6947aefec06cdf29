"""Dates as people write them. DuckDB parses them, and a time with no zone is taken as UTC."""

import re
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from recgraph.data.spelling.numerals import any_number, is_number

DAY = 86_400
FIRST_DAY, LAST_DAY = 30_000, 60_000  # of a spreadsheet, that a number is taken for: 1982 to 2064
DateOrder: TypeAlias = Literal["dmy", "mdy"]

# For ISO dates. DuckDB's own cast alone would also take "21-10-28", and drop a "PM" or a zone.
_ISO = r"\d{{4}}[-/]\d\d[-/]\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?"
_ISO_ZONED = r"\d{{4}}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-][01]\d(:?[0-5]\d)?)"
PLAIN_DATE_SQL = f"""CASE
    WHEN regexp_full_match({{0}}, '{_ISO}') THEN epoch_us(TRY_CAST({{0}} AS TIMESTAMP))
    WHEN regexp_full_match({{0}}, '{_ISO_ZONED}') THEN epoch_us(TRY_CAST({{0}} AS TIMESTAMPTZ))
    END / 1e6"""

# DuckDB runs these too, so they keep to the syntax that it shares with Python.
CLOCK = re.compile(
    r"(?i)(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(?:([ap])\.?m\.?)?\s*(?:z|utc|gmt)?\s*"
    r"(?:([+-])([01]?\d):?([0-5]\d)?"
    # Go, JavaScript and Java go on to name the zone, which adds nothing to its offset.
    r"(?:\s(?:[a-z]{3,5}|[+-]\d+)(?:\sm=\S+)?\s*$|\s\([^()]+\)|\[[^\]]+\])?)?"
)
_DECORATION = r"(?i)\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bat\b|(\d|sep)(?:st|nd|rd|th|t)\b"
_UNCLEAR_YEAR = r"\s*(\d\d-\d\d-\d\d|\d\d?[-./]\d\d?[-./]\d)(\D|$)"  # at either end, or of one digit

_WITH_NAME = ["%d-%b-%y", "%d-%b-%Y", "%b-%d-%y", "%b-%d-%Y", "%Y-%b-%d", "%b-%Y"]
_ONE_READING = ["%Y-%m-%d", "%Y-%m", *_WITH_NAME, *(form.replace("b", "B") for form in _WITH_NAME)]
# Reads the column c0 of `texts` in seconds, with the day first and with the month first. The time of day is
# cut out, so that each distinct day is parsed once.
DATES_SQL = rf"""
    cut AS (
        SELECT row_number() OVER () AS place,
            regexp_replace(c0, '^(\d\d\d\d)(\d\d)(\d\d)[T ](\d\d)(\d\d)', '\1-\2-\3 \4:\5:') AS text,
            regexp_extract(text, '^(|.*?(?:\d\d\d\d:|[^\d:])){CLOCK.pattern}(.*)',
                ['before', 'clock', 'half', 'sign', 'hours', 'minutes', 'after']) AS part
        FROM texts),
    timed AS (
        SELECT place, if(part.clock = '', text, part.before || ' ' || part.after) AS day,
            if(part.clock = '', 0, epoch(TRY_CAST(replace(part.clock, ',', '.') AS TIME))) AS clock,
            ('0' || part.hours)::INT * 3600 + ('0' || part.minutes)::INT * 60 AS zone_size,
            if(part.sign = '-', -zone_size, zone_size) AS zone,
            if(part.half = '' OR clock >= 13 * 3600, clock,
                clock % (12 * 3600) + if(lower(part.half) = 'p', 12 * 3600, 0)) - zone AS seconds
        FROM cut),
    days AS (
        SELECT day, regexp_extract_all(regexp_replace(day, '{_DECORATION}', '\1', 'g'), '\pL+|\d+') AS words,
            try_strptime(array_to_string(words, '-'), {["%d-%m-%y", "%d-%m-%Y", *_ONE_READING]}) AS dmy,
            try_strptime(array_to_string(words, '-'), {["%m-%d-%y", "%m-%d-%Y", *_ONE_READING]}) AS mdy
        FROM (SELECT DISTINCT day FROM timed) WHERE NOT regexp_matches(day, '^{_UNCLEAR_YEAR}'))
    -- strptime would take the 13 of 13/10/21 for the year 13.
    SELECT coalesce(if(year(dmy) >= 1000, epoch(dmy), NULL) + seconds, 'NaN') AS day_first,
        coalesce(if(year(mdy) >= 1000, epoch(mdy), NULL) + seconds, 'NaN') AS month_first
    FROM timed LEFT JOIN days USING (day) ORDER BY place"""

_NAME = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t?ember|ober)?"
_DAY, _MONTH = r"(0?[1-9]|[12]\d|3[01])", rf"(0?[1-9]|1[0-2]|{_NAME})"
_LIKE_A_DATE = re.compile(
    rf"\d{{4}} {_MONTH}( {_DAY})?|({_DAY} {_MONTH}|{_MONTH} {_DAY}) (\d\d){{1,2}}|{_NAME} \d{{4}}"
    r"|\d{8}( t)? \d{6}\b.*"
)


def is_date(cell: str) -> bool:
    """Tell whether a cell looks like a date in words or with separators. A bare number may be anything."""
    if is_number(cell) or re.match(_UNCLEAR_YEAR, cell):
        return False
    day = re.sub(_DECORATION, r"\1", CLOCK.sub(" ", re.sub(r"(?<=\b\d{4}):", " ", cell)))
    return bool(_LIKE_A_DATE.fullmatch(" ".join(re.findall(r"[^\W\d_]+|\d+", day.lower()))))


def is_stamp(cell: str) -> bool:
    """Tell whether a cell is a number that, in some unit, is a time from 1990 to 2040."""
    number = any_number(cell)
    is_since_1970 = any(6.3e8 < number / per_second < 2.3e9 for per_second in (1, 1e3, 1e6, 1e9))
    return is_since_1970 or 19_900_101 <= number <= 20_401_231


def is_spreadsheet_day(cell: str) -> bool:
    return FIRST_DAY <= any_number(cell) <= LAST_DAY


def is_undated(cell: str) -> bool:
    """Tell whether a cell plainly holds no date: it is a word, such as Weekend, or a time of day alone."""
    return not any(map(str.isdigit, cell)) or bool(CLOCK.fullmatch(cell))


def time_text(seconds: float) -> str:
    """Write a time as `2021-10-28 15:04:05`."""
    return (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat(" ", "seconds")
