"""Claims on the shuffled twin, on each side of each threshold."""

from claims.by_hand import MARGIN, MORE, cases, paired

UP = MARGIN + MORE


def both(key, real, twin):
    return paired(f"twin.real.{key}", real) | paired(f"twin.{key}", twin)


def close_pairs(real, twin):
    return both("top20.close_pairs", real, twin) | {"twin.real.top20.pairs": 200}


def ginis(real, twin):
    return both("models.sar_counts.gini", real, twin) | {"items.gini": 0.5}


def modularity(real, twin):
    return both("neighbors.jaccard.modularity", real, twin)


def gains(real, twin=0, users_hit=30):
    numbers = both("models.sar_cosine.gain_on_popularity", real, twin)
    return numbers | {"twin.real.models.sar_cosine.users_hit": users_hit}


test_has_taste = cases(
    "twin.has_taste",
    (gains(UP) | modularity(0.25, 0.25), True),
    (gains(UP, twin=UP) | modularity(None, None), True),
    (gains(MARGIN) | modularity(0.351, 0.25), True),
    (gains(MARGIN) | modularity(0.35, 0.25), False),
    (gains(UP, users_hit=29) | modularity(0.351, 0.25), True),
    (gains(UP, users_hit=29) | modularity(0.25, 0.25), None),
)
test_cosine_trails = cases("twin.cosine_trails", (gains(-UP), True), (gains(-MARGIN), False))
test_overlap = cases(
    "twin.overlap",
    (close_pairs(30, 0), "absent"),
    (close_pairs(31, 0), "fades"),
    (close_pairs(130, 100), "survives"),
    (close_pairs(131, 100), "fades"),
    (close_pairs(100, 130), "survives"),
    (close_pairs(100, 131), "grows"),
)
test_mixing = cases(
    "twin.mixing",
    (both("graph.assortativity", -0.099, 0), "absent"),
    (both("graph.assortativity", -0.1, -0.05), "survives"),
    (both("graph.assortativity", -0.1, -0.049), "fades"),
    (both("graph.assortativity", 0.2, -0.2), "fades"),
    (both("graph.assortativity", -0.1, -0.2), "survives"),
    (both("graph.assortativity", -0.1, -0.201), "grows"),
)
test_bias = cases(
    "twin.bias",
    (ginis(0.5, 0.9), "absent"),
    (ginis(0.501, 0.9), "grows"),
    (ginis(0.625, 0.75), "survives"),
    (ginis(0.625, 0.751), "grows"),
    (ginis(1, 0.75), "survives"),
    (ginis(1, 0.749), "fades"),
)
test_communities = cases(
    "twin.communities",
    (modularity(0.351, 0.25), "fades"),
    (modularity(0.35, 0.25), "survives"),
    (modularity(0.3, 0.25), "survives"),
    (modularity(0.299, 0.25), "absent"),
    (modularity(0.5, 0.599), "survives"),
    (modularity(0.5, 0.601), "grows"),
    (modularity(0.299, 0.9), "absent"),
)
test_gain = cases(
    "twin.gain",
    (gains(MARGIN), "absent"),
    (gains(0.5, twin=0.25), "survives"),
    (gains(0.5, twin=0.249), "fades"),
    (gains(0.25, twin=0.5), "survives"),
    (gains(0.25, twin=0.501), "grows"),
    (gains(UP, twin=MARGIN), "fades"),
    (gains(0.5, users_hit=29), None),
)
