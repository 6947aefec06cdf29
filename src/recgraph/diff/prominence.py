"""Which moves to show first."""

import re
from collections import defaultdict
from collections.abc import Callable

from recgraph.diff.tolerances import RANKED
from recgraph.store.record import Record

NEAR_ZERO = 0.01  # below this, a change relative to the number itself is mostly noise
# What a reader would quote. A move in any other number must be many times as large to be shown first.
QUOTABLE = re.compile(
    r"graph\.(density|components|giant_share)"
    r"|(users|items)\.(gini|median|max|ccdf_slope|bottom_half_share|top_tenth_share)"
    r"|neighbors\.\w+\.modularity"
    r"|models\.(?!random\.)[^.]+\.(ndcg|arp|coverage)"
    r"|replay\.\w+\.ndcg"
)
VOLATILE = ("_margin", ".p", ".z")  # margins and test statistics swing at the least change
QUOTABLE_WEIGHT, DETAIL_WEIGHT, VOLATILE_WEIGHT = 1.0, 0.02, 0.001


def prominence_between(old: Record, new: Record) -> Callable[[str], float]:
    """Return a function from a number's key to the size of its move, weighted by the number's interest.

    A move is relative to the largest value of its family: an nDCG that doubles from 0.0004 has hardly
    moved beside one of 0.4.
    """
    largest: dict[str, float] = defaultdict(lambda: NEAR_ZERO)
    for key, number in (*old.numbers.items(), *new.numbers.items()):
        largest[_family(key)] = max(largest[_family(key)], abs(number or 0))

    def prominence(key: str) -> float:
        before, after = old.numbers[key], new.numbers[key]
        if before is None or after is None:
            return _weight(key)
        return _weight(key) * abs(after - before) / largest[_family(key)]

    return prominence


def _family(key: str) -> str:
    """Return the group that shares the number's scale, such as all nDCGs. Most numbers are on their own."""
    return key.rpartition(".")[2] if key.startswith(RANKED) else key


def _weight(key: str) -> float:
    if QUOTABLE.fullmatch(key):
        return QUOTABLE_WEIGHT
    return VOLATILE_WEIGHT if key.endswith(VOLATILE) else DETAIL_WEIGHT
