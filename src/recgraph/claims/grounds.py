"""Claims on the test itself: whom it covers, and whether it can bear a verdict on models."""

from typing import Literal

from recgraph.claims.rules import QUOTED, Facts, Rule, UndefinedError
from recgraph.claims.shape import is_complete


def basis(facts: Facts) -> Literal["no users", "nothing to get wrong", "no hits", "thin", "enough"]:
    """How much evidence the top score rests on."""
    if not facts["evaluation.users"]:
        return "no users"
    if is_complete(facts):
        return "nothing to get wrong"
    users_hit = facts["evaluation.leader_users_hit"]
    if users_hit >= QUOTED["least_users_hit"]:
        return "enough"
    return "thin" if users_hit else "no hits"


def require_enough(facts: Facts) -> None:
    """Makes the claim null unless the test can bear a verdict on models."""
    if basis(facts) != "enough":
        raise UndefinedError


def covers_minority(facts: Facts) -> bool:
    return facts["evaluation.skipped_users"] > facts["evaluation.eligible_users"]


def is_sampled(facts: Facts) -> bool:
    return facts["evaluation.users"] < facts["evaluation.eligible_users"]


def is_often_cold(facts: Facts) -> bool:
    """Whether many held-out edges lead to items that no model has seen."""
    return facts["evaluation.cold_share"] >= 0.1


def has_tail(facts: Facts) -> bool:
    return facts["evaluation.head_items"] < facts["evaluation.training_items"]


def needs_filling(facts: Facts) -> bool:
    """Whether, for many users, a walk of three steps reaches too few items for a whole list."""
    require_enough(facts)
    walk = facts.under("models.common_neighbors")
    return walk["short_lists"] + walk["empty_lists"] >= facts["evaluation.users"] / 10


def reason_for_split(
    facts: Facts,
) -> Literal["one cut", "a cut for each user", "too few by time", "one time", "no times"]:
    """Why `--split auto` chose as it did. Null where another split was asked for."""
    if not facts["auto.asked"]:
        raise UndefinedError
    if facts.or_none("dates.span") is None:
        return "no times"
    if not facts["dates.span"]:
        return "one time"
    least_users = facts["rules.least_auto_users"]
    if facts["auto.global_time_users"] >= least_users:
        return "one cut"
    return "a cut for each user" if facts["auto.user_time_users"] >= least_users else "too few by time"


def has_stray_dates(facts: Facts) -> bool:
    """Whether the first and last dates alone would misstate the period that the log covers."""
    dates = facts.under("dates")
    return dates["last"] - dates["first"] > 2 * (dates["most_to"] - dates["most_from"])


def was_tuned(facts: Facts) -> bool:
    """Whether the tuning split had enough users to choose values on."""
    return facts["tuning.users"] >= facts["rules.least_tuning_users"]


RULES: dict[str, Rule] = {
    "dates.has_strays": has_stray_dates,
    "auto.reason": reason_for_split,
    "tuning.enough": was_tuned,
    "evaluation.basis": basis,
    "evaluation.minority": covers_minority,
    "evaluation.sampled": is_sampled,
    "evaluation.often_cold": is_often_cold,
    "evaluation.has_tail": has_tail,
    "evaluation.needs_filling": needs_filling,
}
