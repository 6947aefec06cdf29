"""Claims on normalising and decay, on each side of each threshold."""

from claims.by_hand import ENOUGH, MARGIN, MORE, THIN, cases, paired, under

UP, DOWN = MARGIN + MORE, -MARGIN - MORE


def bias(counts, jaccard, arp=90, against_counts=DOWN):
    """Counts have an ARP of 100. `counts` and `jaccard` are how far each is above users' own."""
    numbers = ENOUGH | {"models.sar_counts.arp": 100, "models.sar_jaccard.arp": arp}
    numbers |= paired("models.sar_counts.arp_excess", counts) | paired(
        "models.sar_jaccard.arp_excess", jaccard
    )
    return numbers | paired("versus.jaccard_counts.arp", against_counts)


def ginis(log, random):
    return ENOUGH | {"models.sar_jaccard.gini": 0.5, "items.gini": log, "models.random.gini": random}


def lift(ndcg):
    """Jaccard scores 0.5."""
    numbers = {"models.sar_lift.ndcg": ndcg, "models.sar_jaccard.ndcg": 0.5}
    return ENOUGH | numbers | paired("versus.lift_jaccard.ndcg", ndcg - 0.5)


def arps(random, history):
    return ENOUGH | {"models.sar_lift.arp": 5, "models.random.arp": random, "evaluation.history_arp": history}


def sweep(cosine, lift=(0.25, 0.25)):
    """Each step is given as its nDCG and its coverage. Counts have 0.25 of each."""
    numbers = dict(ENOUGH)
    for step, (ndcg, coverage) in {"alpha_000": (0.25, 0.25), "alpha_050": cosine, "alpha_100": lift}.items():
        numbers |= under(f"sweep.{step}", ndcg=ndcg, coverage=coverage)
        numbers |= paired(f"sweep.{step}.gain_on_counts", ndcg - 0.25)
    return numbers


def decay(gain=0, in_table=0, half_lives=0.1, users_hit=30, share=1):
    numbers = under("decay", half_lives=half_lives, users_hit=users_hit, eligible_share=share)
    return (
        {"dates.span": 0, **ENOUGH, **numbers}
        | paired("decay.gain", gain)
        | paired("decay.table_gain", in_table)
    )


NO_TIMES = ENOUGH | {"dates.span": None}

test_jaccard_bias = cases(
    "jaccard.bias",
    (bias(counts=MARGIN, jaccard=MARGIN), "absent"),
    (bias(counts=UP, jaccard=MARGIN), "cured"),
    (bias(counts=UP, jaccard=UP), "eased"),
    (bias(counts=UP, jaccard=UP, arp=90.1), "kept"),
    (bias(counts=UP, jaccard=UP, against_counts=-MARGIN), "kept"),
    (bias(counts=UP, jaccard=UP) | THIN, None),
)
test_jaccard_popularity = cases(
    "jaccard.popularity",
    (bias(counts=UP, jaccard=UP), "amplifies"),
    (bias(counts=UP, jaccard=-MARGIN), "neutral"),
    (bias(counts=UP, jaccard=DOWN), "reduces"),
    (bias(counts=UP, jaccard=DOWN) | THIN, None),
)
test_jaccard_concentrates = cases(
    "jaccard.concentrates",
    (ginis(log=0.479, random=0.479), True),
    (ginis(log=0.481, random=0.1), False),
    (ginis(log=0.1, random=0.481), False),
    (ginis(log=0.1, random=0.1) | THIN, None),
)
test_lift_accuracy = cases(
    "lift.accuracy",
    (lift(0.124), "collapses"),
    (lift(0.124) | {"versus.lift_jaccard.ndcg_margin": 0.5}, "no different"),
    (lift(0.125), "worse"),
    (lift(0.5 - MARGIN), "no different"),
    (lift(0.5 + UP), "better"),
    (lift(0) | THIN, None),
)
test_lift_is_obscure = cases(
    "lift.is_obscure",
    (arps(random=5.1, history=51), True),
    (arps(random=5, history=999), False),
    (arps(random=999, history=50), False),
    (arps(random=999, history=999) | THIN, None),
)
test_lift_with_threshold = cases(
    "lift.with_threshold",
    (ENOUGH | paired("floored_lift.gain_on_lift", UP), "better"),
    (ENOUGH | paired("floored_lift.gain_on_lift", MARGIN), "no different"),
    (ENOUGH | paired("floored_lift.gain_on_lift", DOWN), "worse"),
    (ENOUGH | paired("floored_lift.gain_on_lift", UP) | THIN, None),
)
test_most_accurate = cases(
    "sweep.most_accurate",
    (sweep((0.251, 0.1)), "alpha_050"),
    (sweep((0.25, 0.9)), "alpha_000"),
    (sweep((0.9, 0.9)) | THIN, None),
)
test_widest = cases("sweep.widest", (sweep((0.1, 0.251)), "alpha_050"), (sweep((0.9, 0.25)), "alpha_000"))
test_wider_step = cases(
    "sweep.wider_step",
    (sweep((0.2, 0.5), lift=(0.1, 0.625)), "alpha_050"),
    (sweep((0.2, 0.499), lift=(0.1, 0.625)), "alpha_100"),
    (sweep((0.1, 0.5), lift=(0.2, 0.625)), "alpha_100"),
    (sweep((0.2, 0.275)), "alpha_050"),
    (sweep((0.2, 0.274)), None),
    (sweep((0.2, 0.9)) | THIN, None),
)
test_correction = cases(
    "sweep.correction",
    (sweep((0.25 + UP, 0.275)), "improves both"),
    (sweep((0.25 + UP, 0.274), lift=(0, 0.9)), "improves accuracy"),
    (sweep((0.25 + MARGIN, 0.275)), "free reach"),
    (sweep((0.25 - MARGIN, 0.275)), "free reach"),
    (sweep((0.25 + DOWN, 0.275)), "trade-off"),
    (sweep((0.25 + DOWN, 0.274)), "no gain"),
    (sweep((0.25, 0.5), lift=(0, 0.625)), "free reach"),
    (sweep((0.25, 0.499), lift=(0, 0.625)), "trade-off"),
)
test_overshoots = cases(
    "sweep.overshoots",
    (sweep((0.5, 0.75), lift=(0.249, 0.499)), True),
    (sweep((0.5, 0.75), lift=(0.25, 0.1)), False),
    (sweep((0.5, 0.75), lift=(0.1, 0.5)), False),
)
test_decay = cases(
    "decay.effect",
    (NO_TIMES, "no times"),
    (decay(UP, half_lives=0.099), "too brief"),
    (decay(UP, users_hit=29), "too little data"),
    (decay(UP), "helps"),
    (decay(MARGIN, half_lives=0.999), "too brief"),
    (decay(MARGIN, half_lives=1), "no different"),
    (decay(DOWN), "hurts"),
)
test_decay_minority = cases(
    "decay.minority", (decay(share=0.499), True), (decay(share=0.5), False), (NO_TIMES, None)
)
test_decay_in_table = cases(
    "decay.table_effect",
    (decay(DOWN, in_table=UP), "helps"),
    (decay(UP, in_table=DOWN), "hurts"),
    (decay(UP, in_table=UP) | THIN, None),
    (NO_TIMES, None),
)
test_table_misjudges = cases(
    "decay.table_misjudges",
    (decay(UP, in_table=MARGIN), True),
    (decay(UP, in_table=UP), False),
    (decay(UP, in_table=DOWN, users_hit=29), False),
    (NO_TIMES, None),
)
