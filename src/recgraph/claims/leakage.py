"""Can lists from another system have been trained on this split? docs/own-lists.md gives the reasoning."""

import math
from typing import Literal, TypeAlias

from recgraph.claims.rules import QUOTED, Facts

ENOUGH = QUOTED["least_users_hit"]

Verdict: TypeAlias = Literal["measured", "saw held-out edges", "avoids held-out edges", "other split"]


def verdict(lists: Facts) -> Verdict:
    hits, built_in = lists["hits"], lists["built_in_hits"]
    if lists["chance_hits"] >= ENOUGH and hits < lists["chance_hits"] / 2:
        return "other split" if lists["given.seen"] >= ENOUGH else "avoids held-out edges"
    is_blind = _is_blind_to_split(lists)
    has_leaning = "leaning" in lists and lists.or_none("leaning_margin") is not None
    is_even_handed = has_leaning and not lists.is_above_zero("leaning")
    telling_lead = built_in / 10 if is_blind or is_even_handed else (lists["possible_hits"] - built_in) / 4
    if hits - built_in >= max(ENOUGH, telling_lead):
        return "saw held-out edges"
    return "other split" if is_blind and _is_personal(lists) and hits < built_in / 2 else "measured"


def _is_blind_to_split(lists: Facts) -> bool:
    """Whether the edges that the lists name fall on the two sides about as all edges do."""
    seen, held_out = lists["given.seen"], lists["given.held_out"]
    return seen >= ENOUGH and 0.5 <= held_out / (seen + held_out) / lists["given.held_out_base"] <= 1.5


def _is_personal(lists: Facts) -> bool:
    """Whether they depend on users' histories. One list for all, with seen items left in, does no harm."""
    named, by_chance = lists["given.seen"] + lists["given.held_out"], lists["given.chance_edges"]
    return abs(named - by_chance) > 3 * math.sqrt(by_chance)
