"""Can lists from another system have been trained on this split? docs/own-lists.md gives the reasoning."""

from typing import Literal

from recgraph.claims.rules import QUOTED, Facts

ENOUGH = QUOTED["least_users_hit"]


def verdict(
    lists: Facts,
) -> Literal["measured", "saw held-out edges", "avoids held-out edges", "other split"]:
    hits, built_in = lists["hits"], lists["built_in_hits"]
    if lists["chance_hits"] >= ENOUGH and hits < lists["chance_hits"] / 2:
        return "other split" if lists["given.seen"] >= ENOUGH else "avoids held-out edges"
    is_blind = _is_blind_to_split(lists)
    headroom = lists["possible_hits"] - built_in
    if hits - built_in >= max(ENOUGH, built_in / 10 if is_blind else headroom / 6):
        return "saw held-out edges"
    is_personal = lists["given.seen"] + lists["given.held_out"] > 1.25 * lists["given.chance_edges"]
    return "other split" if is_blind and is_personal and hits < built_in / 2 else "measured"


def _is_blind_to_split(lists: Facts) -> bool:
    """Whether the edges that the lists name fall on the two sides about as all edges do."""
    seen, held_out = lists["given.seen"], lists["given.held_out"]
    return seen >= ENOUGH and 0.5 <= held_out / (seen + held_out) / lists["given.held_out_base"] <= 1.5
