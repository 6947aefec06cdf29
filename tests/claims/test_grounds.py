"""Claims on the test itself, on each side of each threshold."""

from claims.by_hand import ENOUGH, THIN, cases, under


def evaluation(**numbers):
    return under("evaluation", **numbers)


def auto(one_cut=None, each_user=None, span=9, asked=1):
    tried = under("auto", asked=asked, global_time_users=one_cut, user_time_users=each_user)
    return {"rules.least_auto_users": 50, **tried, **under("dates", span=span)}


def tuned_on(users):
    return {"tuning.users": users, "rules.least_tuning_users": 30}


test_basis = cases(
    "evaluation.basis",
    (ENOUGH, "enough"),
    (ENOUGH | THIN, "thin"),
    (ENOUGH | evaluation(leader_users_hit=1), "thin"),
    (ENOUGH | evaluation(leader_users_hit=0), "no hits"),
    (ENOUGH | {"graph.edges": 200 * 90}, "nothing to get wrong"),
    (evaluation(users=0), "no users"),
)
test_minority = cases(
    "evaluation.minority",
    (evaluation(skipped_users=51, eligible_users=50), True),
    (evaluation(skipped_users=50, eligible_users=50), False),
)
test_sampled = cases(
    "evaluation.sampled",
    (evaluation(users=49, eligible_users=50), True),
    (evaluation(users=50, eligible_users=50), False),
)
test_often_cold = cases(
    "evaluation.often_cold", (evaluation(cold_share=0.1), True), (evaluation(cold_share=0.099), False)
)
test_has_tail = cases(
    "evaluation.has_tail",
    (evaluation(head_items=8, training_items=9), True),
    (evaluation(head_items=9, training_items=9), False),
)
test_reason_for_split = cases(
    "auto.reason",
    (auto(one_cut=50), "one cut"),
    (auto(one_cut=49, each_user=50), "a cut for each user"),
    (auto(one_cut=49, each_user=49), "too few by time"),
    (auto(one_cut=0, each_user=0, span=0), "one time"),
    (auto(span=None), "no times"),
    (auto(one_cut=50, asked=0), None),
)
test_tuning = cases("tuning.enough", (tuned_on(30), True), (tuned_on(29), False), (tuned_on(None), None))
test_stray_dates = cases(
    "dates.has_strays",
    (under("dates", first=0, most_from=10, most_to=20, last=20), False),
    (under("dates", first=0, most_from=10, most_to=20, last=21), True),
    (under("dates", first=None, most_from=None, most_to=None, last=None), None),
)
test_needs_filling = cases(
    "evaluation.needs_filling",
    (ENOUGH | under("models.common_neighbors", short_lists=12, empty_lists=8), True),
    (ENOUGH | under("models.common_neighbors", short_lists=12, empty_lists=7), False),
)
