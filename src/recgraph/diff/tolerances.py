"""How far a number may move and still count as the same."""

import math
from collections.abc import Callable
from typing import TypeAlias

from recgraph.errors import InputError

# Given a key, its old value and its new value, says whether the two count as the same.
Agreement: TypeAlias = Callable[[str, float, float], bool]

# Numbers that rest on ranked lists.
RANKED = (
    "models.",
    "recs.",
    "sweep.",
    "versus.",
    "decay.",
    "floored_lift.",
    "at_random.",
    "again.",
    "filled.",
    "replay.",
    "reach.hit_",
    "reach.plain_hit_",
    "showcase.",
    "twin.models.",
    "twin.real.models.",
)


def within(rtol: float, atol: float) -> Agreement:
    """Return a test that either tolerance is met. The relative one is of the larger of the two values."""
    for name, tolerance in (("rtol", rtol), ("atol", atol)):
        if not tolerance >= 0:
            raise InputError(f"{name} must be 0 or more, not {tolerance}.")
    return lambda key, old, new: math.isclose(old, new, rel_tol=rtol, abs_tol=atol)


def across_machines(key: str, old: float, new: float) -> bool:
    """Return whether --check allows a move. Another processor rounds differently, and reorders near-ties."""
    if isinstance(old, int) and isinstance(new, int):
        return old == new
    if ".weights." in key:
        rtol, atol = 0.0, 0.011  # a step in the last of the two decimals kept
    elif key.startswith(RANKED):
        metric = key.rpartition(".")[2].partition("_")[0]  # arp_margin goes with arp
        rtol, atol = {"arp": (1e-3, 0), "coverage": (0, 2e-3), "ratio": (5e-3, 0)}.get(metric, (0, 2e-4))
    elif key.endswith(".tail.alpha"):
        rtol, atol = 0, 1e-3
    else:
        rtol, atol = 1e-6, 1e-6  # the relative one is a step in the last of the seven digits kept
    return math.isclose(old, new, rel_tol=rtol, abs_tol=atol)
