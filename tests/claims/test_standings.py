"""Claims on where each model stands, on each side of each threshold."""

from claims.by_hand import MARGIN, MORE, THIN, answer, cases, paired, scoring, verdicts
from recgraph.catalogue import MODELS, Model

LEVEL, BEHIND = 0.5 - MARGIN, 0.5 - MARGIN - MORE  # of a leader that scores 0.5

test_leader = cases(
    "leader",
    (scoring(ease=0.5, sar_cosine=0.25), "ease"),
    (scoring(ease=0.5, sar_cosine=0.5), "sar_cosine"),
    (scoring(Mine=0.5, ease=0.5), "ease"),
    (scoring(Mine=0.75, ease=0.5), "Mine"),
    (scoring(ease=0.5) | THIN, None),
)
test_sar_leader = cases(
    "sar.leader",
    (scoring(ease=0.5, sar_tuned=0.5, sar_counts=0.1, sar_lift=0.2), "sar_lift"),
    (scoring(sar_lift=0.2) | THIN, None),
)
test_best = cases(
    "best",
    (scoring(ease=0.5, sar_cosine=BEHIND), "ease"),
    (scoring(ease=0.5, sar_cosine=LEVEL), None),
    (scoring(ease=0.5) | THIN, None),
)
test_keeps_up = cases(
    "models.svd.keeps_up", (scoring(ease=0.5, svd=LEVEL), True), (scoring(ease=0.5, svd=BEHIND), False)
)
test_keeps_up_in_sar = cases(
    "models.sar_mi.keeps_up_in_sar",
    (scoring(ease=1, sar_lift=0.5, sar_mi=LEVEL), True),
    (scoring(sar_lift=0.5, sar_mi=BEHIND), False),
    (scoring(sar_mi=0.5) | THIN, None),
)
test_against_popularity = cases(
    "models.svd.against_popularity",
    (scoring(svd=0.5, popularity=BEHIND), "better"),
    (scoring(svd=0.5, popularity=LEVEL), "no different"),
    (scoring(svd=BEHIND, popularity=0.5), "worse"),
    (scoring(svd=0.5) | THIN, None),
)
test_amplifies = cases(
    "models.svd.amplifies",
    (paired("models.svd.arp_excess", MARGIN + MORE), True),
    (paired("models.svd.arp_excess", MARGIN), False),
    (paired("models.svd.arp_excess", -9), False),
)
test_status = cases(
    "svd.status",
    (scoring(svd=0.5) | {"svd.most_items": 90}, "ran"),
    (scoring() | {"svd.most_items": 89}, "too large"),
    (scoring() | {"svd.most_items": 90}, "too small"),
)
test_ease_is_limited = cases(
    "ease.limited",
    (scoring(ease=0.5) | {"ease.items": 79, "evaluation.training_items": 80}, True),
    (scoring(ease=0.5) | {"ease.items": 80, "evaluation.training_items": 80}, False),
    (scoring(), False),
)


def test_a_model_added_to_the_catalogue_is_judged_with_its_family(monkeypatch):
    monkeypatch.setitem(MODELS, "toy", Model("toy", "toy", "learned", "toys"))
    numbers = scoring(toy=0.5, ease=0.25) | {"toy.most_items": 1000}
    assert answer("segments.overall.learned", numbers) == "toy"
    assert answer("toy.status", numbers) == "ran"


test_against_plain = verdicts("models.ease.against_plain", "models.ease.gain_on_plain", scoring(ease=0.5))
test_sar_has_enough_hits = cases(
    "sar.enough",
    (scoring(sar_mi=0.25, sar_lift=0.125) | {"models.sar_mi.users_hit": 30}, True),
    (scoring(sar_mi=0.25, sar_lift=0.125) | {"models.sar_mi.users_hit": 29}, False),
)
