import pytest

from recgraph.claims import leakage_verdict

SAW, AVOIDS, OTHER, MEASURED = "saw held-out edges", "avoids held-out edges", "other split", "measured"
FAIR = {
    "hits": 1000,
    "chance_hits": 400,
    "built_in_hits": 1000,
    "possible_hits": 5000,
    "given.seen": 0,
    "given.held_out": 1000,
    "given.held_out_base": 0.25,
    "given.chance_edges": 1600,
}
BLIND = {"given.seen": 3000}
STEADY = {"fading": 0.12, "fading_margin": 0.03, "late_recall": 0.2}
FADING = STEADY | {"fading_margin": 0.01}


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        ({"hits": 200}, MEASURED),
        ({"hits": 199}, AVOIDS),
        ({"hits": 199, "given.seen": 29}, AVOIDS),
        ({"hits": 199, "given.seen": 30}, OTHER),
        ({"hits": 0, "chance_hits": 29}, MEASURED),
        ({"hits": 0, "chance_hits": 30}, AVOIDS),
        ({"hits": 1999}, MEASURED),
        ({"hits": 2000}, SAW),
        ({"hits": 39, "built_in_hits": 10, "possible_hits": 40, "chance_hits": 1}, MEASURED),
        ({"hits": 40, "built_in_hits": 10, "possible_hits": 40, "chance_hits": 1}, SAW),
        (BLIND | {"hits": 1099}, MEASURED),
        (BLIND | {"hits": 1100}, SAW),
        ({"hits": 1100, "given.seen": 7000}, SAW),
        ({"hits": 1100, "given.seen": 7001}, MEASURED),
        ({"hits": 1100, "given.seen": 1667}, SAW),
        ({"hits": 1100, "given.seen": 1666}, MEASURED),
        ({"hits": 1100, "leaning": 0.02, "leaning_margin": 0.01}, MEASURED),
        ({"hits": 1100, "leaning": 0.01, "leaning_margin": 0.01}, SAW),
        (BLIND | {"hits": 500}, MEASURED),
        (BLIND | {"hits": 499}, OTHER),
        (BLIND | {"hits": 499, "given.chance_edges": 3900}, MEASURED),
        (STEADY | BLIND | {"hits": 1999}, MEASURED),
        (STEADY | {"hits": 2000}, SAW),
        (STEADY | {"hits": 1499, "possible_hits": 2000}, MEASURED),
        (STEADY | {"hits": 1500, "possible_hits": 2000}, SAW),
        (STEADY | {"hits": 1200, "possible_hits": 1200}, SAW),
        (FADING | {"hits": 4599}, MEASURED),
        (FADING | {"hits": 4600}, SAW),
    ],
)
def test_each_side_of_each_threshold(evidence, verdict):
    assert leakage_verdict(FAIR | evidence) == verdict
