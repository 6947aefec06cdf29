"""Can lists from another system have been trained on this split? docs/own-lists.md gives the reasoning."""

import math
from typing import Literal, TypeAlias

from recgraph.claims.rules import QUOTED, Facts

ENOUGH = QUOTED["least_users_hit"]

Verdict: TypeAlias = Literal["measured", "saw held-out edges", "avoids held-out edges", "other split"]


def verdict(lists: Facts) -> Verdict:
    """Whether the lists are measured or, if not, what they appear to have been trained on."""
    if lists["chance_hits"] >= ENOUGH and lists["hits"] < lists["chance_hits"] / 2:
        return "other split" if lists["given.seen"] >= ENOUGH else "avoids held-out edges"
    if lists["hits"] - lists["built_in_hits"] >= max(ENOUGH, _telling_lead(lists)):
        return "saw held-out edges"
    is_far_behind = lists["hits"] < lists["built_in_hits"] / 2
    return (
        "other split" if is_far_behind and _is_blind_to_split(lists) and _is_personal(lists) else "measured"
    )


def _telling_lead(lists: Facts) -> float:
    """The lead in hits over the built-in models that a fair model would not have."""
    built_in = lists["built_in_hits"]
    room = lists["possible_hits"] - built_in
    if "fading" in lists:  # a split by time, on which order and side data leave a fair model much to gain
        return 0.9 * room if _fades(lists) else min(max(room / 4, built_in / 2), 0.9 * room)
    has_leaning = "leaning" in lists and lists.or_none("leaning_margin") is not None
    is_even_handed = has_leaning and not lists.is_above_zero("leaning")
    return built_in / 10 if is_even_handed or _is_blind_to_split(lists) else room / 4


def _fades(lists: Facts) -> bool:
    """Whether the lists recall users' earlier held-out edges half as well again, by the whole interval."""
    margin = lists.or_none("fading_margin")
    return margin is not None and lists["fading"] - margin > lists["late_recall"] / 2


def _is_blind_to_split(lists: Facts) -> bool:
    """Whether the edges that the lists name fall on the two sides about as all edges do."""
    seen, held_out = lists["given.seen"], lists["given.held_out"]
    return seen >= ENOUGH and 0.5 <= held_out / (seen + held_out) / lists["given.held_out_base"] <= 1.5


def _is_personal(lists: Facts) -> bool:
    """Whether they depend on users' histories. One list for all, with seen items left in, does no harm."""
    named, by_chance = lists["given.seen"] + lists["given.held_out"], lists["given.chance_edges"]
    return abs(named - by_chance) > 3 * math.sqrt(by_chance)
