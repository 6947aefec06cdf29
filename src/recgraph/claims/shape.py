"""Claims about the graph. docs/claims.md states each rule."""

from typing import Literal

from recgraph.claims.rules import QUOTED, Facts, Rule, UndefinedError

SIGNIFICANCE = 0.1  # of Vuong's test, as Clauset, Shalizi and Newman use it
GINI_TOLERANCE = 0.02


def connected(n: Facts) -> bool:
    return n["graph.components"] == 1


def giant(n: Facts) -> Literal["nearly all", "most", "minority"]:
    share = n["graph.giant_share"]
    return "nearly all" if share >= 0.95 else "most" if share > 0.5 else "minority"


def fill(n: Facts) -> Literal["complete", "dense", "sparse", "very sparse"]:
    if n["graph.edges"] == n["graph.users"] * n["graph.items"]:
        return "complete"
    return (
        "dense" if n["graph.density"] >= 0.2 else "sparse" if n["graph.density"] >= 0.002 else "very sparse"
    )


def many_repeats(n: Facts) -> bool:
    return n["graph.repeat_share"] >= 0.1


def mixing(n: Facts) -> Literal["opposite", "neutral", "alike"]:
    correlation = n["graph.assortativity"]
    return "opposite" if correlation <= -0.1 else "alike" if correlation >= 0.1 else "neutral"


def heavy_tailed(side: Facts) -> bool:
    return side["max"] >= 10 * side["median"] and side["dispersion"] > 1.25


def tail_objection(side: Facts) -> Literal["narrow", "lognormal", "exponential", "none"]:
    tail = side.under("tail")

    def loses_to(rival: str) -> bool:
        return (tail.get(f"{rival}.z") or 0) < 0 and tail[f"{rival}.p"] < SIGNIFICANCE

    if tail["span"] < QUOTED["least_tail_span"]:
        return "narrow"
    return "lognormal" if loses_to("lognormal") else "exponential" if loses_to("exponential") else "none"


def power_law(side: Facts) -> Literal["plausible", "unsupported", "too little data"]:
    if side.get("tail.alpha") is None:
        return "too little data"
    return "plausible" if tail_objection(side) == "none" else "unsupported"


def mostly_single(side: Facts) -> bool:
    return side["single_share"] > 0.5


def capped(n: Facts) -> bool:
    return n["users.at_max_share"] > 0.5 and n["users.max"] >= 10 and n["users.min"] < n["users.max"]


def slopes_mislead(n: Facts) -> bool:
    gap = n["items.ccdf_slope"] - n["users.ccdf_slope"]
    return gap >= 0.1 and n["items.ccdf_slope"] - n["items.ccdf_slope_matched"] > gap / 2


def inequality(n: Facts) -> Literal["none", "below incomes", "among incomes", "at the top", "beyond incomes"]:
    gini = n["items.gini"]
    if n["items.min"] == n["items.max"]:
        return "none"
    if abs(gini - QUOTED["income_gini_high"]) <= GINI_TOLERANCE:
        return "at the top"
    if gini < QUOTED["income_gini_low"]:
        return "below incomes"
    return "among incomes" if gini < QUOTED["income_gini_high"] else "beyond incomes"


def more_unequal(n: Facts) -> Literal["items", "users", "neither"]:
    gap = n["items.gini"] - n["users.gini"]
    return "neither" if abs(gap) <= GINI_TOLERANCE else "items" if gap > 0 else "users"


def contrast(n: Facts) -> Literal["no pairs", "gaps", "flat", "narrow", "wide"]:
    if not n["top15.strongest_pairs"]:
        return "no pairs"
    if n.get("top15.counts.span") is None:
        return "gaps"
    widest = max(n[f"top15.{name}.span"] for name in ("counts", "jaccard", "lift"))
    return "flat" if widest == 1 else "narrow" if widest < QUOTED["narrow_span"] else "wide"


def reordered(n: Facts) -> bool:
    if n["top15.strongest_pairs"] < 10 or n["top15.size"] < 7:
        raise UndefinedError  # the strongest pairs are then all there are, or most of them
    return n["top15.same_strongest_pairs"] < n["top15.strongest_pairs"] * 0.7


def obscure_neighbors(n: Facts) -> bool:
    return 10 * n["nearest.lift.median_degree"] <= n["nearest.counts.median_degree"]


def nearly_clique(n: Facts) -> bool:
    return n["top20.pairs"] >= 3 and n["top20.close_pairs"] >= 0.9 * n["top20.pairs"]


def normalising(n: Facts) -> Literal["too small", "no hubs", "dissolves", "loosens", "keeps"]:
    if n["neighbors.size"] < 3 * n["top20.size"] or not n["neighbors.counts.links"]:
        return "too small"
    counts, jaccard, lift = (n.under(f"neighbors.{name}") for name in ("counts", "jaccard", "lift"))
    if counts["hub_share"] < 0.2:
        return "no hubs"
    if counts["hub_share"] < 2 * n["top20.size"] / n["neighbors.size"]:
        return "too small"
    freed = [each["hub_share"] <= counts["hub_share"] / 2 for each in (jaccard, lift)]
    if all(freed) and min(jaccard["modularity"], lift["modularity"]) >= max(counts["modularity"] + 0.1, 0.3):
        return "dissolves"
    return "loosens" if any(freed) else "keeps"


SIDE_RULES: dict[str, Rule] = {
    rule.__name__: rule for rule in (heavy_tailed, power_law, tail_objection, mostly_single)
}
RULES: dict[str, Rule] = {
    "connected": connected,
    "graph.giant": giant,
    "graph.fill": fill,
    "graph.many_repeats": many_repeats,
    "graph.mixing": mixing,
    "users.capped": capped,
    "slopes_mislead": slopes_mislead,
    "items.inequality": inequality,
    "more_unequal": more_unequal,
    "top15.contrast": contrast,
    "top15.reordered": reordered,
    "nearest.lift_is_obscure": obscure_neighbors,
    "top20.nearly_clique": nearly_clique,
    "neighbors.normalising": normalising,
}
