"""How numbers, lists and users' text are written, in prose, in figures and on the terminal alike.

No format rounds a value into a falsehood, such as 0.9964 into 100%.
"""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

UNDEFINED = "n/a"
# Not from strftime, whose names follow the locale.
_MONTHS = "January February March April May June July August September October November December"

# Control characters, lone surrogates, and the marks that reorder the text around them.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]+")
# Control characters but the line feed, lone surrogates, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


# Numbers


def fixed(value: float | None, decimals: int) -> str:
    """Write a number to that many decimals, with commas and a true minus sign: `−1,234.50`."""
    return UNDEFINED if value is None else f"{float(value):z,.{decimals}f}".replace("-", "−")


def truncated(value: float | None, decimals: int) -> str:
    """Write a number rounded down, for where the prose says that it is under a limit."""
    return fixed(value and math.floor(value * 10**decimals) / 10**decimals, decimals)


def count(value: float | None) -> str:
    """Write a count in full. A median of 123.5 stays 123.5."""
    return fixed(value, 1).removesuffix(".0")


def plain(value: float) -> str:
    """Write a setting as one would type it: `0.25`, `8,000`."""
    return f"{value:,.12g}"


def significant(value: float | None, digits: int = 3) -> str:
    """Write a number to that many significant digits, or more if it is large: `0.0447`, `12,345`."""
    if not value:
        return count(value)
    magnitude = math.floor(math.log10(abs(float(f"{value:.{digits}g}"))))
    return fixed(value, max(digits - 1 - magnitude, 0))


def brief(value: float | None) -> str:
    """Write a number as `significant` does, without its trailing zeros, as suits an axis: `0.3`, `96`."""
    written = significant(value)
    return written.rstrip("0").removesuffix(".") if "." in written else written


def score(value: float | None) -> str:
    """Write a metric between 0 and 1 to three decimals, or more where three would show a single digit."""
    if value and abs(value) < 0.00005:
        return significant(value, 1)
    return fixed(value, 4 if value and abs(value) < 0.01 else 3)


def with_margin(value: float, margin: float) -> str:
    """Write a value and its margin to the same decimals, enough to show the margin: `0.138 ± 0.005`."""
    decimals = max(len(score(each).partition(".")[2]) for each in (value, 10 * margin))
    if abs(value) != margin and fixed(abs(value), decimals) == fixed(margin, decimals):
        decimals += 1  # the two would look equal, which would hide whether the interval includes zero
    return f"{fixed(value, decimals)} ± {fixed(margin, decimals)}"


def mean_degree(value: float | None) -> str:
    """Write a mean degree, with a decimal only under 100."""
    return count(value) if value is None or abs(value) < 100 else fixed(value, 0)


def percent(share: float | None) -> str:
    """Write a share as a percentage, with decimals only near either end: `0.002%`, `7.6%`, `44%`, `99.6%`."""
    if share is None:
        return UNDEFINED
    if 0 < share < 0.0005:
        return f"{significant(100 * share, 1)}%"
    if 0.9995 <= share < 1:
        return f"{100 - float(significant(100 * (1 - share), 1)):.10g}%"
    return (count(100 * share) if share < 0.1 or share > 0.99 else fixed(100 * share, 0)) + "%"


def counted(value: float | None, noun: str, plural: str | None = None) -> str:
    """Write a count with its noun: `1 row`, `3,706 rows`."""
    written = count(value)
    return f"{written} {noun if written == '1' else plural or f'{noun}s'}"


def date(seconds: float | None) -> str:
    """Write seconds since 1970 as a day in UTC: `25 April 2000`."""
    if seconds is None:
        return UNDEFINED
    day = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


# Words and lists


def upper_first(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, leave the others alone."""
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    """Put the indefinite article before a noun: `an item`, `a user`."""
    return f"an {noun}" if re.match(r"(?i)(?!us[ae]|uni|eu|url)[aeiou]|hour", noun) else f"a {noun}"


def listed(parts: Iterable[str], conjunction: str = "and") -> str:
    """Join parts as `a, b and c`, with semicolons where they hold commas."""
    parts = list(parts)
    if len(parts) < 2:
        return "".join(parts)
    separator = "; " if any("," in part for part in parts) else ", "
    return f"{separator.join(parts[:-1])} {conjunction} {parts[-1]}"


def first_few(texts: Iterable[object], most: int = 12) -> str:
    """List users' texts for a message, shortened, and count those past the first few: `a, b and 3 more`."""
    shown = [shortened(text, 60) for text in texts]
    return ", ".join(shown[:most]) + (f" and {count(len(shown) - most)} more" if len(shown) > most else "")


# Users' text


def printable(text: str) -> str:
    """Write as escapes the characters that a terminal would act on, apart from line feeds."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: object) -> str:
    """Put text on one line, with a space for each run of blanks and control characters."""
    return _BLANKS.sub(" ", str(text)).strip()


def shortened(text: object, width: int = 40) -> str:
    """Put text on one line of at most `width` characters, which ends in an ellipsis if it had to be cut."""
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def quoted(text: object) -> str:
    """Quote a user's text in a message, shortened."""
    return f'"{shortened(text)}"'
