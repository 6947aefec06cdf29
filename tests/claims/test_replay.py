"""Claims on lists that keep up, on each side of each threshold."""

from claims.by_hand import MARGIN, MORE, cases, paired, under, verdicts
from recgraph.claims.replay import HISTORY_SIGNALS
from recgraph.models.blend.recipes import MEMORIES, SIGNALS

REPLAYED, NOT_REPLAYED = {"replay.users": 500}, {"replay.users": None}


def leading(on_fresh, on_stale):
    return paired("replay.blend.gain_on_fresh", on_fresh) | paired("replay.blend.gain_on_stale", on_stale)


def spanned_by(users, is_auto=1, has_trend=0):
    split = {"auto.asked": is_auto, "evaluation.has_trend": has_trend, "rules.least_auto_users": 50}
    return split | {"replay.users": 500, "replay.spanning_users": users}


def weighing(test, walk, near):
    return under(f"{test}.weights", walk=walk, ease=0, near=near, next=0, recent_32=1)


def ladder(fresh, taste, blend):
    gains = {"fresh": fresh, "taste": taste, "blend": blend}
    return REPLAYED | {
        key: value for step in gains for key, value in paired(f"replay.{step}.gain", gains[step]).items()
    }


def on_return(users):
    return REPLAYED | {"replay.on_return.users": users}


def test_the_signals_of_a_history_are_all_but_the_counts():
    assert set(HISTORY_SIGNALS) == set(SIGNALS) - set(MEMORIES)


test_start_with = cases(
    "replay.start_with",
    (leading(MARGIN + MORE, MARGIN + MORE), "blend"),
    (leading(MARGIN + MORE, MARGIN), "fresh"),
    (leading(MARGIN, MARGIN + MORE), "fresh"),
    ({"replay.blend.gain_on_fresh": None}, None),
)
test_follows_replay = cases(
    "advice.follows_replay",
    (spanned_by(49), True),
    (spanned_by(50), False),
    (spanned_by(49, is_auto=0), False),
    (spanned_by(49, is_auto=0, has_trend=1), True),
    (spanned_by(None) | {"replay.users": None}, False),
)
test_sessions = cases(
    "replay.sessions",
    (spanned_by(49) | on_return(49), True),
    (spanned_by(49) | on_return(50), False),
    (spanned_by(50) | on_return(0), False),
    (NOT_REPLAYED, None),
)
test_mostly_first = cases(
    "replay.mostly_first", ({"replay.first_share": 0.501}, True), ({"replay.first_share": 0.5}, False)
)
test_uses_history = cases(
    "replay.uses_history",
    (weighing("replay", 0.03, 0.02), True),
    (weighing("replay", 0.02, 0.02), False),
    (weighing("blend", 1, 1), None),
)
test_the_blend_made_once_uses_history = cases(
    "blend.uses_history", (weighing("blend", 0.05, 0), True), (weighing("blend", 0.04, 0), False)
)
test_freshness = verdicts("replay.fresh.verdict", "replay.fresh.gain", REPLAYED)
test_taste = verdicts("replay.taste.verdict", "replay.taste.gain", REPLAYED)
test_order = verdicts("replay.blend.verdict", "replay.blend.gain", REPLAYED)
test_freshness_by_hits = verdicts("replay.fresh.by_hits", "replay.fresh.hit_gain", REPLAYED)
test_blend_by_hits = verdicts("replay.by_hits", "replay.blend.hit_gain_on_fresh", REPLAYED)
test_pays_most = cases(
    "replay.pays_most",
    (ladder(0.5, 0.25, 0.5), "fresh"),
    (ladder(0.25, 0.5, 0.499), "taste"),
    (ladder(0, 0, MARGIN + MORE), "blend"),
    (ladder(0.5, 0, 0.25) | {"replay.fresh.gain_margin": 0.5}, "blend"),
    (ladder(MARGIN, MARGIN, -1), "none"),
    (NOT_REPLAYED, None),
)
test_within_a_visit = verdicts(
    "replay.within_visit.lead",
    "replay.within_visit.blend.gain_on_fresh",
    REPLAYED | {"replay.within_visit.users": 30},
)
test_on_return = verdicts("replay.on_return.lead", "replay.on_return.blend.gain_on_fresh", on_return(30))
test_too_few_return = cases(
    "replay.on_return.lead", (on_return(29) | paired("replay.on_return.blend.gain_on_fresh", 1), None)
)
test_lead_held = cases(
    "replay.lead_held", ({"replay.quarters_ahead": 4}, True), ({"replay.quarters_ahead": 3}, False)
)
