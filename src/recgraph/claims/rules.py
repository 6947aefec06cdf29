"""What all claims share: their thresholds, and how they read the numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from recgraph.findings import Claim, Numbers
from recgraph.numbers import CLOSE_SHARE, FEW_USERS

WIDER = 1.1  # coverage has no interval, so a gain in it counts from a tenth up

# The article quotes these, so they are reported with the numbers, as `rules.NAME`.
QUOTED: dict[str, float] = {
    "least_users_hit": 30,
    "least_tail_span": 10,
    "narrow_span": 2,
    "few_users": FEW_USERS,
    "close_share": CLOSE_SHARE,
    "income_gini_low": 0.25,  # the World Bank's Gini of national incomes runs from about this
    "income_gini_high": 0.63,  # to South Africa's
}

Comparison: TypeAlias = Literal["better", "worse", "no different"]


class UndefinedError(Exception):
    """A rule needs a number that the data does not define, so its claim is null."""


@dataclass(frozen=True)
class Facts:
    """The numbers whose keys start with a prefix."""

    numbers: Numbers
    prefix: str = ""

    def __getitem__(self, key: str) -> float:
        value = self.get(key)
        if value is None:
            raise UndefinedError(key)
        return value

    def get(self, key: str) -> float | None:
        return self.numbers.get(self.prefix + key)

    def under(self, prefix: str) -> "Facts":
        return Facts(self.numbers, f"{self.prefix}{prefix}.")

    @property
    def all(self) -> "Facts":
        return Facts(self.numbers)

    def compared(self, key: str) -> Comparison:
        """On which side of 0 the whole interval of a paired difference lies, if on either."""
        if abs(self[key]) <= self[f"{key}_margin"]:
            return "no different"
        return "better" if self[key] > 0 else "worse"


Rule: TypeAlias = Callable[[Facts], Claim]


def decided(rule: Rule, facts: Facts) -> Claim:
    try:
        return rule(facts)
    except UndefinedError:
        return None
