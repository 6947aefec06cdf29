"""Telling change from noise. docs/diff.md states these rules."""

import math
import re
from collections.abc import Set

from recgraph.diff.recorded_models import (
    advised_in,
    has_run,
    is_measurably_behind,
    margin_of,
    ndcg_key,
    plain_list_in,
)
from recgraph.errors import InputError
from recgraph.store.record import Record

NOISE_SHARE = 0.02  # of its old value, for a number that has no margin
ADVICE = "advice.start_with"
REPLAY_ADVICE = "replay.start_with"
REPLAY_HEADLINES = {
    "replay.fresh.ndcg": "replayed nDCG of the fresh list",
    "replay.blend.ndcg": "replayed nDCG of the blend",
}
GRAPH_HEADLINES = {
    "graph.users": "users",
    "graph.items": "items",
    "graph.edges": "edges",
    "graph.density": "density",
    "users.gini": "user Gini",
    "items.gini": "item Gini",
}
TEST_SETTINGS = ("split", "k", "hits")  # scores under different values of these answer different questions
SAMPLE_SETTINGS = ("seed", "eval_users", "cut")

# A comparison has up to 13 headlines: six of the graph, five nDCGs and two pieces of advice. For noise to
# move none of them 19 times in 20, each is tested at 99.6% (Bonferroni). These are the normal quantiles.
Z_OF_A_HEADLINE, Z_OF_A_MARGIN = 2.891, 1.960
FOR_ALL_HEADLINES = Z_OF_A_HEADLINE / Z_OF_A_MARGIN
# A score's margin covers the choice of test users, for lists that stay as they are. On other data the models
# are also tuned and fitted anew, which on halves of real logs adds up to about as much variance again.
FOR_REFITTING = math.sqrt(2)

_OF_A_SEGMENT = re.compile(r"segments\.(head|tail|q\d+)\.|.*\.by_activity\.")
_OF_A_TIE = re.compile(r"models\.[^.]+\.keeps_up")


def is_beyond_noise(key: str, old: Record, new: Record) -> bool:
    """Return whether a number moved by more than its margins allow, or by 2% if it has none."""
    before, after = old.numbers.get(key), new.numbers.get(key)
    if before is None or after is None:
        return before != after
    if key == "graph.users" and max(before, after) >= 2 * min(before, after):
        return True  # the margins of a log of a few users would allow even this
    margins = [margin for record in (old, new) if (margin := margin_of(record, key)) is not None]
    if not margins:
        return abs(after - before) > NOISE_SHARE * abs(before)
    # Where only one side has a margin, it serves for both: if nothing changed, they would be alike.
    margin = math.hypot(margins[0], margins[-1])
    if is_resampled(old, new):
        margin *= FOR_ALL_HEADLINES if key in GRAPH_HEADLINES else FOR_ALL_HEADLINES * FOR_REFITTING
    return abs(after - before) > margin


def is_resampled(old: Record, new: Record) -> bool:
    """Return whether the reports rest on different samples. Otherwise no number can move by chance."""
    if old.dataset.fingerprint != new.dataset.fingerprint:
        return True
    return any(old.settings.get(name) != new.settings.get(name) for name in SAMPLE_SETTINGS)


def unlike_tests(*records: Record) -> list[str]:
    """Return the settings of the test that differ, and so keep the reports' scores from being compared."""
    return [name for name in TEST_SETTINGS if len({record.settings.get(name) for record in records}) > 1]


def headline_models(old: Record, new: Record) -> list[str]:
    """Return popularity and each side's advised model."""
    return [model for model in dict.fromkeys(["popularity", advised_in(old), advised_in(new)]) if model]


def old_choice(old: Record) -> str | None:
    """Return the advised model or, where the report advises none, the plain list that it offers instead."""
    return advised_in(old) or plain_list_in(old)


def advice_has_moved(old: Record, new: Record) -> bool:
    """Return whether the old choice is now behind the new one beyond noise, or the evidence has gone."""
    before, after = old_choice(old), advised_in(new)
    if after is None:
        return advised_in(old) is not None and _has_lost_evidence(old, new)
    if before is None or not is_measurably_behind(new, before, after):
        return False
    if not is_resampled(old, new):
        return True
    # A paired margin is too narrow here: refitting moves each model on its own, so it does not cancel.
    table = "filled" if f"filled.{before}.ndcg" in new.numbers else "models"
    keys = f"{table}.{before}.ndcg", f"{table}.{after}.ndcg"
    behind, ahead = (new.numbers[key] or 0 for key in keys)
    margin = math.hypot(*(margin_of(new, key) or 0 for key in keys))
    return ahead - behind > FOR_ALL_HEADLINES * FOR_REFITTING * margin


def replay_headlines(old: Record, new: Record) -> dict[str, str]:
    """Return the replay's headlines with their labels, unless a report is from before there was a replay."""
    return REPLAY_HEADLINES if REPLAY_ADVICE in old.claims.keys() & new.claims.keys() else {}


def replay_advice_has_moved(old: Record, new: Record) -> bool:
    """Return whether the replay's advice changed, and the lead that it rests on moved beyond noise."""
    has_changed = old.claims.get(REPLAY_ADVICE) != new.claims.get(REPLAY_ADVICE)
    return (
        bool(replay_headlines(old, new))
        and has_changed
        and is_beyond_noise("replay.blend.gain_on_fresh", old, new)
    )


def _has_lost_evidence(old: Record, new: Record) -> bool:
    """Return whether the number of users with a hit, taken as a Poisson count, moved beyond chance."""
    before, after = (record.numbers.get("evaluation.leader_users_hit") for record in (old, new))
    if before is None or after is None or not is_resampled(old, new):
        return True
    return abs(before - after) > Z_OF_A_HEADLINE * math.sqrt(before + after)


def significant_keys(old: Record, new: Record, chosen: Set[str]) -> set[str]:
    """Return the headlines among the chosen keys that moved beyond noise.

    Where the models took different tests, their headlines cannot be compared. The settings that differ are
    then returned instead, so that the gate fails.
    """
    of_graph = GRAPH_HEADLINES.keys() & chosen
    scores = {ndcg_key(model) for model in headline_models(old, new)} & chosen
    scores |= replay_headlines(old, new).keys() & chosen
    tests_of_advice = {
        f"claims.{ADVICE}": advice_has_moved,
        f"claims.{REPLAY_ADVICE}": replay_advice_has_moved,
    }
    advice = tests_of_advice.keys() & chosen
    if not (of_graph or scores or advice):  # or the gate could never fail
        raise InputError(
            "--significant judges only the headlines, and none of the keys compared is one. "
            "Widen --only, or use --rtol or --atol in place of --significant."
        )
    moved = {key for key in of_graph if is_beyond_noise(key, old, new)}
    if not (scores or advice):
        return moved
    if unlike := unlike_tests(old, new):
        return moved | {f"settings.{name}" for name in unlike}
    moved |= {key for key in scores if is_beyond_noise(key, old, new)}
    return moved | {key for key in advice if tests_of_advice[key](old, new)}


def is_of_a_segment(key: str) -> bool:
    """Return whether a number or a claim is about one slice of the users or the items."""
    return bool(_OF_A_SEGMENT.match(key))


def is_flip_among_tied(claim: str, old: Record, new: Record) -> bool:
    """Return whether a claim flipped between models that one of the reports cannot tell apart."""
    before, after = old.claims.get(claim), new.claims.get(claim)
    if has_run(new, before) and has_run(new, after):
        if claim == ADVICE:  # as the verdict has it
            return not advice_has_moved(old, new)
        first, second = str(before), str(after)
        return not (is_measurably_behind(new, first, second) or is_measurably_behind(new, second, first))
    # `best` is null on the side where the lead is shared.
    return bool(_OF_A_TIE.match(claim)) or (claim == "best" and None in (before, after))
