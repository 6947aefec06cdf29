"""What all claims share: the thresholds that the article quotes, and how a rule reads the numbers."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Literal, TypeAlias, TypeVar

from recgraph.findings import Claim, Number, Numbers
from recgraph.findings.numbers import CLOSE_SHARE, CONFIDENCE, FEW_USERS

# The article quotes these, so they are reported with the numbers, as `rules.NAME`.
QUOTED: dict[str, float] = {
    "least_users_hit": 30,
    "least_tail_span": 10,
    "narrow_span": 2,
    "few_users": FEW_USERS,
    "close_share": CLOSE_SHARE,
    # About the least and the greatest of nations' latest values in the World Bank's series SI.POV.GINI.
    # They move by a few hundredths from one revision to the next.
    "income_gini_low": 0.25,
    "income_gini_high": 0.6,
    "income_gini_year": 2026,  # when the series was last revised
}

Comparison: TypeAlias = Literal["better", "worse", "no different"]


class UndefinedError(Exception):
    """A rule needs a number that the log leaves undefined, so its claim is null."""


@dataclass(frozen=True)
class Facts:
    """The numbers under a prefix, as a rule reads them.

    A null number raises `UndefinedError`, which makes the claim null. A key that does not exist raises
    `KeyError`, which nothing catches: it means that the rule and the numbers have drifted apart.
    """

    numbers: Numbers
    prefix: str = ""

    def __getitem__(self, key: str) -> float:
        value = self.or_none(key)
        if value is None:
            raise UndefinedError(self.prefix + key)
        return value

    def __contains__(self, key: str) -> bool:
        """Whether the key exists, for one that only some splits have."""
        return self.prefix + key in self.numbers

    def or_none(self, key: str) -> Number:
        """The number, for a rule that has an answer even where it is null."""
        return self.numbers[self.prefix + key]

    def under(self, prefix: str) -> "Facts":
        return Facts(self.numbers, f"{self.prefix}{prefix}.")

    def names_under(self, group: str) -> list[str]:
        """The groups one level below a group, sorted: `names_under("sweep")` starts with `alpha_000`."""
        return sorted(self._subgroups.get(self.prefix + group, ()))

    @cached_property
    def _subgroups(self) -> dict[str, set[str]]:
        """The groups within each group. Many rules ask, so the keys are walked once."""
        subgroups = defaultdict(set)
        for group in {key.rpartition(".")[0] for key in self.numbers}:
            while "." in group:
                group, _, name = group.rpartition(".")
                subgroups[group].add(name)
        return subgroups

    def is_above_zero(self, difference: str, best_of: int = 1) -> bool:
        """Whether the whole interval of a paired difference lies above 0.

        For the best of several, the interval is widened so that all of theirs hold at once (Bonferroni).
        """
        tail, quantile = (1 - CONFIDENCE) / 2, NormalDist().inv_cdf
        return self[difference] > self[f"{difference}_margin"] * (quantile(tail / best_of) / quantile(tail))

    def is_ahead(self, score: str, other: str) -> bool:
        """Whether a score is measurably above one that owes nothing to it, so that their variances add."""
        return self[score] - self[other] > math.hypot(self[f"{score}_margin"], self[f"{other}_margin"])

    def is_below_zero(self, difference: str) -> bool:
        """Whether the whole interval of a paired difference lies below 0."""
        return self[difference] < -self[f"{difference}_margin"]

    def compared(self, gain: str) -> Comparison:
        """What a paired gain in accuracy shows."""
        if self.is_above_zero(gain):
            return "better"
        return "worse" if self.is_below_zero(gain) else "no different"


Rule: TypeAlias = Callable[[Facts], Claim]
Answer = TypeVar("Answer")


def decided(rule: Callable[[Facts], Answer], facts: Facts) -> Answer | None:
    """The rule's answer, or None where it needs a number that is null."""
    try:
        return rule(facts)
    except UndefinedError:
        return None


def is_clearly_more(value: float, other: float) -> bool:
    """Whether a number that has no interval, such as coverage, exceeds another by a tenth or more."""
    return value > other and value >= 1.1 * other


def nearly_widest(coverages: Mapping[str, float], baseline: float) -> list[str]:
    """The names that cover clearly more than a baseline, and gain two thirds of what the widest does."""
    gains = {name: each - baseline for name, each in coverages.items() if is_clearly_more(each, baseline)}
    return [name for name, gain in gains.items() if 3 * gain >= 2 * max(gains.values())]
