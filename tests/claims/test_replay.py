"""Claims on lists that keep up, on each side of each threshold."""

from claims.by_hand import MARGIN, MORE, cases, paired


def spanned_by(users, is_auto=1, has_trend=0):
    split = {"auto.asked": is_auto, "evaluation.has_trend": has_trend, "rules.least_auto_users": 50}
    return split | {"replay.users": 500, "replay.spanning_users": users}


test_start_with = cases(
    "replay.start_with",
    (paired("replay.blend.gain_on_fresh", MARGIN + MORE), "blend"),
    (paired("replay.blend.gain_on_fresh", MARGIN), "fresh"),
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
