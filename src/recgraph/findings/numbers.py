"""Numbers as they are reported: under dotted keys, to seven significant digits."""

import math
from collections.abc import Iterable

from recgraph.findings import Number, Numbers

DIGITS = 7
CONFIDENCE = 0.95  # of every interval
QUARTERS = 4  # of the replay's moments, in each of which the blend may be ahead
FEW_USERS = 10  # an item with fewer is counted in `items.under_ten`
CLOSE_SHARE = 0.25  # of the smaller audience, for two items to count as close


def prefixed(prefix: str, numbers: Numbers) -> Numbers:
    return {f"{prefix}.{key}": number for key, number in numbers.items()}


def rounded(numbers: Numbers) -> Numbers:
    """Claims are decided on rounded numbers, so anyone can check them from numbers.json."""
    return {key: _rounded(number) for key, number in numbers.items()}


def leader(numbers: Numbers, models: Iterable[str], metric: str = "ndcg") -> str | None:
    """The model with the highest mean, ties to the first. It need not be significantly ahead."""
    means = {model: numbers.get(f"models.{model}.{metric}") for model in models}
    defined = {model: mean for model, mean in means.items() if mean is not None}
    return max(defined, key=defined.__getitem__, default=None)


def plain_list_in(numbers: Numbers) -> str:
    """The list to show everyone: trending, unless there is none or popularity is measurably ahead of it.

    Where the two tie in a test, trending more often does better on what follows.
    """
    gain, margin = (numbers.get(f"models.trending.gain_on_popularity{part}") for part in ("", "_margin"))
    return "popularity" if gain is None or gain < -(margin or 0) else "trending"


def _rounded(number: Number) -> Number:
    if not isinstance(number, float):
        return number
    return float(f"{number:.{DIGITS}g}") + 0.0 if math.isfinite(number) else None  # −0.0 + 0.0 is 0.0
