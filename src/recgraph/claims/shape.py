"""Claims about the graph, which need no model to have run. docs/claims.md states each rule."""

from functools import partial
from typing import Literal

from recgraph.claims.rules import QUOTED, Facts, Rule, UndefinedError

SIGNIFICANCE = 0.1  # of Vuong's test, as Clauset, Shalizi and Newman use it
GINI_TOLERANCE = 0.02  # two Ginis this close are about the same
INCOME_GINI_TOLERANCE = 0.05  # the range among nations is known no more finely
LEAST_HUB_SHARE = 0.15  # of the links, for the top 20 to count as hubs however many items there are
LEAST_CORRELATION = 0.1  # of degrees along edges, to be worth a word
STRONG_MODULARITY = 0.3  # Newman and Girvan's mark of real communities
MODULARITY_GAIN = 0.1  # by which one network's communities are clearer than another's


def is_connected(facts: Facts) -> bool:
    return facts["graph.components"] == 1


def giant_component(facts: Facts) -> Literal["nearly all", "most", "minority"]:
    share = facts["graph.giant_share"]
    if share >= 0.95:
        return "nearly all"
    return "most" if share > 0.5 else "minority"


def is_complete(facts: Facts) -> bool:
    return facts["graph.edges"] == facts["graph.users"] * facts["graph.items"]


def fill(facts: Facts) -> Literal["complete", "dense", "sparse", "very sparse"]:
    if is_complete(facts):
        return "complete"
    if facts["graph.density"] >= 0.2:
        return "dense"
    return "sparse" if facts["graph.density"] >= 0.002 else "very sparse"


def has_many_repeats(facts: Facts) -> bool:
    return facts["graph.repeat_share"] >= 0.1


def users_come_back(facts: Facts) -> bool:
    """Whether many pairs recur on a later day. Repeats within a day may be lines of one order."""
    return facts["graph.comeback_share"] >= 0.1


def items_have_titles(facts: Facts) -> bool:
    """Whether a list of items would read as titles, and not as bare ids."""
    return facts["items.titled"] > facts["graph.items"] / 2


def mixing(facts: Facts) -> Literal["opposite", "neutral", "alike"]:
    """Whether busy users meet less popular items than light users do, or more popular ones."""
    correlation = facts["graph.assortativity"]
    if abs(correlation) < LEAST_CORRELATION:
        return "neutral"
    return "alike" if correlation > 0 else "opposite"


def is_heavy_tailed(facts: Facts, side: str) -> bool:
    """Whether the side has hubs, and degrees that spread wider or reach further than a geometric law's."""
    degrees = facts.under(side)
    if degrees["max"] < 10 * degrees["median"]:
        return False
    # Where most degrees are two or three, the spread can be small however long the tail is.
    excess = degrees["mean"] - degrees["min"]
    share_as_large = (excess / (1 + excess)) ** (degrees["max"] - degrees["min"])  # under that law
    return degrees["dispersion"] > 1.25 or facts[f"graph.{side}"] * share_as_large < 0.001


def tail_objection(side: Facts) -> Literal["narrow", "lognormal", "exponential", "none"]:
    """The first reason to doubt the power law that was fitted to the side's tail."""
    if side["tail.span"] < QUOTED["least_tail_span"]:
        return "narrow"
    if _beats_power_law(side.under("tail.lognormal")):
        return "lognormal"
    return "exponential" if _beats_power_law(side.under("tail.exponential")) else "none"


def _beats_power_law(rival: Facts) -> bool:
    z = rival.or_none("z")  # null where the two fit every node alike
    return z is not None and z < 0 and rival["p"] < SIGNIFICANCE


def power_law(side: Facts) -> Literal["plausible", "unsupported", "too little data"]:
    if side.or_none("tail.alpha") is None:
        return "too little data"
    return "plausible" if tail_objection(side) == "none" else "unsupported"


def is_mostly_single(side: Facts) -> bool:
    return side["single_share"] > 0.5


def is_capped(facts: Facts) -> bool:
    """Whether so many users have the very largest degree that the log looks cut off there."""
    users = facts.under("users")
    return users["at_max_share"] > 0.5 and users["max"] >= 10 and users["min"] < users["max"]


def slopes_mislead(facts: Facts) -> bool:
    """Whether the items' slope is gentler than the users' mostly because their curve starts earlier."""
    gap = facts["items.ccdf_slope"] - facts["users.ccdf_slope"]
    return gap >= 0.1 and facts["items.ccdf_slope"] - facts["items.ccdf_slope_matched"] > gap / 2


def inequality(
    facts: Facts,
) -> Literal["none", "below incomes", "among incomes", "at the top", "beyond incomes"]:
    """Where the items' Gini stands among those of nations."""
    gini = facts["items.gini"]
    if facts["items.min"] == facts["items.max"]:
        return "none"
    if abs(gini - QUOTED["income_gini_high"]) <= INCOME_GINI_TOLERANCE:
        return "at the top"
    if gini < QUOTED["income_gini_low"] - INCOME_GINI_TOLERANCE:
        return "below incomes"
    return "among incomes" if gini < QUOTED["income_gini_high"] else "beyond incomes"


def more_unequal_side(facts: Facts) -> Literal["items", "users", "neither"]:
    gap = facts["items.gini"] - facts["users.gini"]
    if abs(gap) <= GINI_TOLERANCE:
        return "neither"
    return "items" if gap > 0 else "users"


def contrast(facts: Facts) -> Literal["no pairs", "gaps", "flat", "narrow", "wide"]:
    """How far the similarities of the most popular items differ from pair to pair."""
    top = facts.under("top15")
    if not top["strongest_pairs"]:
        return "no pairs"
    if top.or_none("counts.span") is None:
        return "gaps"
    widest = max(top["counts.span"], top["jaccard.span"], top["lift.span"])
    if widest == 1:
        return "flat"
    return "narrow" if widest < QUOTED["narrow_span"] else "wide"


def lift_reorders_pairs(facts: Facts) -> bool:
    top = facts.under("top15")
    if top["strongest_pairs"] < 10 or top["size"] < 7:
        raise UndefinedError  # the strongest pairs are then all there are, or most of them
    return top["same_strongest_pairs"] < 0.7 * top["strongest_pairs"]


def lift_has_obscure_neighbors(facts: Facts) -> bool:
    return 10 * facts["nearest.lift.median_degree"] <= facts["nearest.counts.median_degree"]


def is_nearly_clique(facts: Facts) -> bool:
    return facts["top20.pairs"] >= 3 and facts["top20.close_pairs"] >= 0.9 * facts["top20.pairs"]


def normalising(facts: Facts) -> Literal["too small", "no hubs", "dissolves", "loosens", "keeps"]:
    """What Jaccard and lift do to the hold that the top 20 have on the network of counts."""
    counts, jaccard, lift = (facts.under(f"neighbors.{name}") for name in ("counts", "jaccard", "lift"))
    if facts["neighbors.size"] < 3 * facts["top20.size"] or not counts["links"]:
        return "too small"
    even_share = facts["top20.size"] / facts["neighbors.size"]
    if counts["hub_share"] < max(2 * even_share, LEAST_HUB_SHARE):
        return "no hubs"
    halves_hold = [network["hub_share"] <= counts["hub_share"] / 2 for network in (jaccard, lift)]
    clear_modularity = max(counts["modularity"] + MODULARITY_GAIN, STRONG_MODULARITY)
    if all(halves_hold) and min(jaccard["modularity"], lift["modularity"]) >= clear_modularity:
        return "dissolves"
    return "loosens" if any(halves_hold) else "keeps"


# Asked of `users.` and of `items.`.
SIDE_RULES: dict[str, Rule] = {
    "power_law": power_law,
    "tail_objection": tail_objection,
    "mostly_single": is_mostly_single,
}
RULES: dict[str, Rule] = {
    "connected": is_connected,
    "graph.giant": giant_component,
    "graph.fill": fill,
    "graph.many_repeats": has_many_repeats,
    "graph.users_come_back": users_come_back,
    "items.have_titles": items_have_titles,
    "graph.mixing": mixing,
    **{f"{side}.heavy_tailed": partial(is_heavy_tailed, side=side) for side in ("users", "items")},
    "users.capped": is_capped,
    "slopes_mislead": slopes_mislead,
    "items.inequality": inequality,
    "more_unequal": more_unequal_side,
    "top15.contrast": contrast,
    "top15.reordered": lift_reorders_pairs,
    "nearest.lift_is_obscure": lift_has_obscure_neighbors,
    "top20.nearly_clique": is_nearly_clique,
    "neighbors.normalising": normalising,
}
