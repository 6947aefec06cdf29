"""Numbers as they are reported: under dotted keys, to seven significant digits."""

import math

from recgraph.findings import Number, Numbers

DIGITS = 7


def prefixed(prefix: str, numbers: Numbers) -> Numbers:
    return {f"{prefix}.{key}": number for key, number in numbers.items()}


def rounded(numbers: Numbers) -> Numbers:
    """Claims are decided on rounded numbers, so anyone can check them from numbers.json."""
    return {key: _rounded(number) for key, number in numbers.items()}


def _rounded(number: Number) -> Number:
    if not isinstance(number, float):
        return number
    return float(f"{number:.{DIGITS}g}") + 0.0 if math.isfinite(number) else None  # −0.0 + 0.0 is 0.0
