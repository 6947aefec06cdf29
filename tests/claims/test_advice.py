"""Claims on which model to start from, on each side of each threshold."""

from claims.by_hand import MARGIN, MORE, THIN, cases, paired, scoring, under

AHEAD, LEVEL = 0.25 + MARGIN + MORE, 0.25 + MARGIN  # of a plain list that scores 0.25


def biased(excess, short_lists=0, advised="ease"):
    walk = under("models.common_neighbors", short_lists=short_lists, empty_lists=0)
    return (
        scoring(common_neighbors=0, **{advised: 0.5}) | paired(f"models.{advised}.arp_excess", excess) | walk
    )


def chased_by(model, gain, **ndcgs):
    return scoring(**ndcgs) | paired(f"filled.{model}.gain_on_advised", gain)


def covering(decay_gain=0, **models):
    """Each model is given as its nDCG and its coverage. Popularity scores 0.25 and covers 0.125."""
    models = {"popularity": (0.25, 0.125), "random": (0, 1)} | models
    numbers = scoring(**{model: ndcg for model, (ndcg, _) in models.items()})
    numbers |= {f"models.{model}.coverage": coverage for model, (_, coverage) in models.items()}
    decay = under("decay", half_lives=9, users_hit=99) | paired("decay.gain", decay_gain)
    return {"dates.span": 0, **numbers, **decay}


test_plain_list = cases(
    "advice.plain_list",
    (scoring(trending=0.126, ease=0.5), "trending"),
    (scoring(trending=0.125 - MARGIN), "trending"),
    (scoring(trending=0.125 - MARGIN - MORE), "popularity"),
    (scoring(), "popularity"),
    (scoring(trending=0.126) | THIN, "trending"),
    ({"models.popularity.ndcg": None, "models.trending.ndcg": None}, "popularity"),
)
test_top_scorer = cases(
    "advice.top_scorer", (scoring(random=0.75, svd=0.5), "svd"), (scoring(svd=0.5) | THIN, None)
)
test_start_with = cases(
    "advice.start_with",
    (scoring(trending=0.25, ease=AHEAD), "ease"),
    (scoring(trending=0.25, ease=LEVEL), "trending"),
    (scoring(popularity=0.25, trending=0.125, ease=LEVEL), "popularity"),
    (scoring(ease=0.5, sar_cosine=0.499), "ease"),
    (scoring(Mine=0.5, ease=0.499), "Mine"),
    (scoring(random=0.5), "popularity"),
    # The blend is tested alone, and keeps its place against a higher score that could be noise.
    (scoring(trending=0.25, blend=AHEAD, ease=AHEAD + MARGIN, svd=0, rp3=0), "blend"),
    (scoring(trending=0.25, blend=LEVEL), "trending"),
    (scoring(trending=0.25, blend=AHEAD, ease=AHEAD + MARGIN + MORE), "ease"),
    # For the best of two, the interval is 2.241 / 1.960 times as wide.
    (scoring(trending=0.25, ease=0.25 + 1.143 * MARGIN, svd=0), "trending"),
    (scoring(trending=0.25, ease=0.25 + 1.144 * MARGIN, svd=0), "ease"),
    # It must also beat random lists, by √2 margins.
    (scoring(blend=0.5, random=0.5 - 1.414 * MARGIN), "popularity"),
    (scoring(blend=0.5, random=0.5 - 1.415 * MARGIN), "blend"),
    # Only the filled lists count.
    (scoring(rp3=0.5, adamic_adar=0.25) | paired("filled.adamic_adar.ndcg", 0.6), "adamic_adar"),
    (scoring(ease=0.5) | THIN, None),
)
test_personalises = cases(
    "advice.personalises",
    (scoring(trending=0.25, ease=AHEAD), True),
    (scoring(trending=0.25, ease=LEVEL), False),
)
test_beats_chance = cases(
    "advice.beats_chance", (scoring(random=0.25, ease=AHEAD), True), (scoring(random=0.25, ease=LEVEL), False)
)
test_popularity = cases(
    "advice.popularity",
    (biased(MARGIN + MORE), "amplifies"),
    (biased(MARGIN), "neutral"),
    (biased(-MARGIN), "neutral"),
    (biased(-MARGIN - MORE), "reduces"),
    (biased(MARGIN + MORE, short_lists=19), "amplifies"),
    (biased(MARGIN + MORE, short_lists=20), None),
    (biased(MARGIN + MORE, short_lists=20, advised="popularity"), "amplifies"),
)
test_runner_up = cases(
    "advice.runner_up",
    (chased_by("svd", -MARGIN, ease=0.5, svd=0.49, rp3=0.4), "svd"),
    (chased_by("svd", -MARGIN - MORE, ease=0.5, svd=0.49, rp3=0.4), None),
    (chased_by("ease", MORE, blend=0.5, ease=0.5 + MORE), "ease"),
    (chased_by("ease", 0, trending=0.25, popularity=0.25, ease=0.2), "ease"),
    (scoring(ease=0.5), None),
    (scoring(ease=0.5, svd=0.5) | THIN, None),
)
test_wider_choice = cases(
    "advice.wider_choice",
    (covering(ease=(0.75, 0.5), svd=(0.5, 0.55)), "svd"),
    (covering(ease=(0.75, 0.5), svd=(0.5, 0.549)), None),
    (covering(ease=(0.75, 0.5), svd=(0.499, 0.9), rp3=(0.7, 0.6)), "rp3"),
    # A more accurate model is taken where it gains two thirds of what the widest does.
    (covering(ease=(0.75, 0.5), svd=(0.6, 0.875), rp3=(0.7, 0.75)), "rp3"),
    (covering(ease=(0.75, 0.5), svd=(0.6, 0.875), rp3=(0.7, 0.749)), "svd"),
    (covering(ease=(0.75, 0.5), svd=(0.7, 0.875), rp3=(0.6, 0.75)), "svd"),
    (covering(ease=(0.75, 0.5), svd=(0.6, 0.55), rp3=(0.7, 0.549)), "svd"),
    (covering(ease=(0.275, 0.5), svd=(AHEAD, 0.9)), "svd"),
    (covering(ease=(0.275, 0.5), svd=(LEVEL, 0.9)), None),
    (covering(ease=(0.75, 0.5), sar_jaccard_decay=(0.7, 0.9), decay_gain=MARGIN + MORE), "sar_jaccard_decay"),
    (covering(ease=(0.75, 0.5), sar_jaccard_decay=(0.7, 0.9), sar_jaccard=(0.7, 0.8)), "sar_jaccard"),
    (covering(svd=(0.25, 0.9)), "svd"),
    (covering(svd=(0.249, 0.9)), None),
    (covering(svd=(0.25, 0.9), random=(0.25, 1)), None),
)
