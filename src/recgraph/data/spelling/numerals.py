"""Numbers as people write them: 3.5, 3,5, 1,234.5, 1.234,5, 1 234."""

import math
import re
import unicodedata

# For cells that can mean only one thing. 1.234 is left to `read_number`: it may be a thousand and more.
PLAIN_NUMBER_SQL = "CASE WHEN {0} NOT LIKE '%.___' THEN TRY_CAST({0} AS DOUBLE) END"
MAX_RATING = 10
EXACT_BELOW = 2**53  # from here on, a float skips whole numbers
FRACTION = re.compile(r"-?\d+[.,]0*[1-9]\d*")  # a number with decimals other than zeros

_WITH_POINT = re.compile(r"[+-]?([1-9]\d{0,2}(,\d{3})+|\d+|(?=\.\d))(\.\d*)?([eE][+-]?\d+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
_GROUPING_SPACE = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")


def read_number(cell: str) -> tuple[float, float]:
    """Read a cell with a decimal point, and with a decimal comma. NaN stands where it cannot be so read."""
    text = _GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", cell).strip().replace("−", "-"))
    return _with_point(text), _with_point(text.translate(_SWAP_MARKS))


def any_number(cell: str) -> float:
    """Read a cell with a decimal point if it can be, and else with a decimal comma."""
    with_point, with_comma = read_number(cell)
    return with_comma if math.isnan(with_point) else with_point


def is_number(cell: str) -> bool:
    return cell.isdecimal() or not math.isnan(any_number(cell))


def _with_point(text: str) -> float:
    number = float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else math.nan
    return number if math.isfinite(number) else math.nan
