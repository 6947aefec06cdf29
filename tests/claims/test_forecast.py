"""Claims on the random split, newcomers and repeats, on each side of each threshold."""

from claims.by_hand import ENOUGH, MARGIN, MORE, THIN, cases, paired, under, verdicts


def at_random(ratio=1, by_time=1, gain=0, users_hit=30, popular_hits=(30, 30)):
    """EASE is ahead of cosine on the random split, and popularity ahead of both."""
    numbers = ENOUGH | {"at_random.popularity.ndcg": 0.9, "at_random.sar_cosine.ndcg": 0.25}
    numbers |= dict(
        zip(("models.popularity.users_hit", "at_random.popularity.users_hit"), popular_hits, strict=True)
    )
    numbers |= under("at_random.ease", ndcg=0.5, users_hit=users_hit, ratio_to_popularity=ratio)
    return (
        numbers
        | paired("at_random.ease.gain_on_popularity", gain)
        | {"models.ease.ratio_to_popularity": by_time}
    )


test_leader = cases(
    "at_random.leader",
    (at_random(), "ease"),
    (at_random() | under("at_random.als", ndcg=0.6, users_hit=30), "als"),
    (at_random(users_hit=29), None),
    (ENOUGH, None),
)
test_against_popularity = cases(
    "at_random.against_popularity",
    (at_random(gain=MARGIN + MORE) | THIN, "better"),
    (at_random(gain=MARGIN), "no different"),
    (at_random(gain=-MARGIN - MORE), "worse"),
)
test_verdict = cases(
    "at_random.verdict",
    (at_random(ratio=1.1), "flatters"),
    (at_random(ratio=1.099), "agrees"),
    (at_random(by_time=1.099), "agrees"),
    (at_random(by_time=1.1), "understates"),
    (at_random(ratio=2) | THIN, None),
    (at_random(ratio=2, popular_hits=(29, 30)), None),
    (at_random(ratio=2, popular_hits=(30, 29)), None),
)
test_many_newcomers = cases(
    "reach.many_newcomers",
    ({"reach.newcomer_share": 0.1}, True),
    ({"reach.newcomer_share": 0.099}, False),
    ({"reach.newcomer_share": None}, None),
)
test_choosing_again = cases(
    "again.against_advised",
    (paired("again.gain", MARGIN + MORE), "better"),
    (paired("again.gain", MARGIN), "no different"),
    (paired("again.gain", -MARGIN - MORE), "worse"),
    (paired("again.gain", None), None),
)
test_advised_by_hits = verdicts("reach.by_hits", "reach.hit_gain")
test_choosing_again_by_hits = verdicts("again.by_hits", "again.hit_gain")
