"""Claims about the graph, on each side of each threshold."""

from claims.by_hand import cases, under


def graph(**numbers):
    return under("graph", **numbers)


def filled(density):
    return graph(users=100, items=100, edges=10_000 * density, density=density)


def tail(span=10, lognormal=(1, 0.01), exponential=(1, 0.01)):
    """Each rival is given as Vuong's z and its p."""
    numbers = under("items.tail", alpha=2.5, span=span)
    for rival, (z, p) in {"lognormal": lognormal, "exponential": exponential}.items():
        numbers |= under(f"items.tail.{rival}", z=z, p=p)
    return numbers


def degrees(largest, nodes=1000, **others):
    return under("items", min=1, max=largest, **others) | {"graph.items": nodes}


def slopes(items, matched):
    return {"users.ccdf_slope": -1, "items.ccdf_slope": items, "items.ccdf_slope_matched": matched}


def gini(value):
    return under("items", gini=value, min=1, max=9)


def spans(counts, jaccard=1, lift=1):
    spans = {"top15.counts.span": counts, "top15.jaccard.span": jaccard, "top15.lift.span": lift}
    return {"top15.strongest_pairs": 10, **spans}


def kept(same, pairs=10, size=7):
    return under("top15", same_strongest_pairs=same, strongest_pairs=pairs, size=size)


def networks(counts=(0.5, 0.25), jaccard=(0.25, 0.35), lift=(0.25, 0.35), size=1000, links=10_000):
    """Each similarity is given as the hubs' share of its links, and its modularity."""
    numbers = {"neighbors.size": size, "top20.size": 20, "neighbors.counts.links": links}
    for name, (hub_share, modularity) in {"counts": counts, "jaccard": jaccard, "lift": lift}.items():
        numbers |= under(f"neighbors.{name}", hub_share=hub_share, modularity=modularity)
    return numbers


test_connected = cases("connected", (graph(components=1), True), (graph(components=2), False))
test_giant = cases(
    "graph.giant",
    (graph(giant_share=0.95), "nearly all"),
    (graph(giant_share=0.949), "most"),
    (graph(giant_share=0.501), "most"),
    (graph(giant_share=0.5), "minority"),
)
test_fill = cases(
    "graph.fill",
    (filled(1), "complete"),
    (filled(0.9999), "dense"),
    (filled(0.2), "dense"),
    (filled(0.199), "sparse"),
    (filled(0.002), "sparse"),
    (filled(0.00199), "very sparse"),
)
test_many_repeats = cases(
    "graph.many_repeats", (graph(repeat_share=0.1), True), (graph(repeat_share=0.099), False)
)
test_users_come_back = cases(
    "graph.users_come_back",
    (graph(comeback_share=0.1), True),
    (graph(comeback_share=0.099, repeat_share=0.9), False),
    (graph(comeback_share=None), None),
)
test_titles = cases(
    "items.have_titles",
    ({"items.titled": 51, "graph.items": 100}, True),
    ({"items.titled": 50, "graph.items": 100}, False),
)
test_mixing = cases(
    "graph.mixing",
    (graph(assortativity=-0.1), "opposite"),
    (graph(assortativity=-0.099), "neutral"),
    (graph(assortativity=0.099), "neutral"),
    (graph(assortativity=0.1), "alike"),
    (graph(assortativity=None), None),
)
test_heavy_tailed = cases(
    "items.heavy_tailed",
    (degrees(largest=100, median=10, mean=20, dispersion=1.26), True),
    (degrees(largest=99, median=10, mean=20, dispersion=9), False),
    (degrees(largest=100, median=10, mean=20, dispersion=1.25), False),
    (degrees(largest=5, median=5, mean=5, dispersion=None), False),
    # A geometric law with a mean of 2 gives one node in 2 ** 20 a degree of 21 or more.
    (degrees(largest=21, median=2, mean=2, dispersion=1, nodes=1048), True),
    (degrees(largest=21, median=2, mean=2, dispersion=1, nodes=1049), False),
    (degrees(largest=21, median=3, mean=2, dispersion=1, nodes=1048), False),
)
test_tail_objection = cases(
    "items.tail_objection",
    (tail(), "none"),
    (tail(span=9.9, lognormal=(-2, 0.01)), "narrow"),
    (tail(lognormal=(-2, 0.099), exponential=(-2, 0.01)), "lognormal"),
    (tail(lognormal=(-2, 0.1)), "none"),
    (tail(lognormal=(0, 0.01)), "none"),
    (tail(lognormal=(None, None)), "none"),
    (tail(exponential=(-2, 0.099)), "exponential"),
)
test_power_law = cases(
    "items.power_law",
    (tail(), "plausible"),
    (tail(span=9.9), "unsupported"),
    ({"items.tail.alpha": None}, "too little data"),
)
test_mostly_single = cases(
    "users.mostly_single", ({"users.single_share": 0.501}, True), ({"users.single_share": 0.5}, False)
)
test_capped = cases(
    "users.capped",
    (under("users", at_max_share=0.501, min=9, max=10), True),
    (under("users", at_max_share=0.5, min=9, max=10), False),
    (under("users", at_max_share=0.9, min=1, max=9), False),
    (under("users", at_max_share=1, min=10, max=10), False),
)
test_slopes_mislead = cases(
    "slopes_mislead",
    (slopes(-0.899, matched=-1), True),
    (slopes(-0.901, matched=-1), False),
    (slopes(-0.5, matched=-0.751), True),
    (slopes(-0.5, matched=-0.75), False),
)
test_inequality = cases(
    "items.inequality",
    (under("items", gini=0, min=3, max=3), "none"),
    (gini(0.199), "below incomes"),
    (gini(0.2), "among incomes"),
    (gini(0.5499), "among incomes"),
    (gini(0.5501), "at the top"),
    (gini(0.6499), "at the top"),
    (gini(0.6501), "beyond incomes"),
)
test_more_unequal = cases(
    "more_unequal",
    ({"items.gini": 0.5201, "users.gini": 0.5}, "items"),
    ({"items.gini": 0.5199, "users.gini": 0.5}, "neither"),
    ({"items.gini": 0.4801, "users.gini": 0.5}, "neither"),
    ({"items.gini": 0.4799, "users.gini": 0.5}, "users"),
)
test_contrast = cases(
    "top15.contrast",
    ({"top15.strongest_pairs": 0}, "no pairs"),
    (spans(None), "gaps"),
    (spans(1), "flat"),
    (spans(1.01), "narrow"),
    (spans(1.99, 1.99, 1.99), "narrow"),
    (spans(2), "wide"),
    (spans(1, jaccard=2), "wide"),
    (spans(1, lift=2), "wide"),
)
test_reordered = cases(
    "top15.reordered", (kept(6), True), (kept(7), False), (kept(0, pairs=9), None), (kept(0, size=6), None)
)
test_obscure_neighbors = cases(
    "nearest.lift_is_obscure",
    ({"nearest.lift.median_degree": 10, "nearest.counts.median_degree": 100}, True),
    ({"nearest.lift.median_degree": 10, "nearest.counts.median_degree": 99}, False),
)
test_nearly_clique = cases(
    "top20.nearly_clique",
    (under("top20", pairs=190, close_pairs=171), True),
    (under("top20", pairs=190, close_pairs=170), False),
    (under("top20", pairs=3, close_pairs=3), True),
    (under("top20", pairs=2, close_pairs=2), False),
)
test_normalising = cases(
    "neighbors.normalising",
    (networks(), "dissolves"),
    (networks(jaccard=(0.25, 0.349)), "loosens"),
    (networks(lift=(0.25, 0.349)), "loosens"),
    (networks(counts=(0.5, 0.1), lift=(0.25, 0.3)), "dissolves"),
    (networks(counts=(0.5, 0.1), lift=(0.25, 0.299)), "loosens"),
    (networks(jaccard=(0.251, 0.9)), "loosens"),
    (networks(jaccard=(0.251, 0.9), lift=(0.251, 0.9)), "keeps"),
    (networks(counts=(0.1955, 0.49), jaccard=(0.017, 0.49), lift=(0, 0.46)), "loosens"),
    (networks(counts=(0.15, 0.25)), "keeps"),
    (networks(counts=(0.149, 0.25)), "no hubs"),
    (networks(counts=(0.4, 0.25), size=100), "keeps"),
    (networks(counts=(0.399, 0.25), size=100), "no hubs"),
    (networks(counts=(0.9, 0.25), size=60), "dissolves"),
    (networks(counts=(0.9, 0.25), size=59), "too small"),
    (networks(links=0), "too small"),
)
