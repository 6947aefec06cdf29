"""Claims on lists that keep up with each choice."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from recgraph.catalogue import BLEND, REPLAY_STEPS
from recgraph.claims.rules import QUOTED, Comparison, Facts, Rule, UndefinedError
from recgraph.findings.numbers import QUARTERS

HISTORY_SIGNALS = ("walk", "ease", "near", "next")  # the blend's other signals are the same for everyone
LEAST_HISTORY_WEIGHT = 0.05


def start_with(facts: Facts) -> Literal["blend", "fresh"]:
    """The blend where it measurably beats both the fresh and the stale list, and else the fresh one.

    In a log of pure noise, it now and then beats one of them by luck, but seldom both.
    """
    beats_both = all(facts.is_above_zero(f"replay.blend.gain_on_{step}") for step in ("fresh", "stale"))
    return "blend" if beats_both else "fresh"


def leads_the_advice(facts: Facts) -> bool:
    """Whether the replay advises on lists that are made once too, since too few users span the cut.

    A split of another kind that was asked for by name keeps its say.
    """
    if facts.or_none("replay.users") is None or not (facts["auto.asked"] or facts["evaluation.has_trend"]):
        return False
    return facts["replay.spanning_users"] < facts["rules.least_auto_users"]


def is_of_sessions(facts: Facts) -> bool:
    """Whether users are in effect single visits: too few span the cut, and under a tenth come back."""
    replay = _replay_in(facts)
    return leads_the_advice(facts) and replay["on_return.users"] < replay["users"] / 10


def is_mostly_first_choices(facts: Facts) -> bool:
    """Whether most later edges fall on a user's first moment, where only a plain list can serve."""
    return facts["replay.first_share"] > 0.5


def uses_history(facts: Facts, test: str) -> bool:
    """Whether a test's blend gives weight to what a user has chosen. If not, it is in effect a plain list."""
    weights = facts.under(f"{test}.weights")
    if HISTORY_SIGNALS[0] not in weights:
        raise UndefinedError  # there was no such blend
    return weighs_history({signal: weights[signal] for signal in HISTORY_SIGNALS})


def weighs_history(weights: Mapping[str, float]) -> bool:
    return sum(weights[signal] for signal in HISTORY_SIGNALS) >= LEAST_HISTORY_WEIGHT


def compared(facts: Facts, gain: str) -> Comparison:
    return _replay_in(facts).compared(gain)


def pays_most(facts: Facts) -> Literal["fresh", "taste", "blend", "none"]:
    """The step that adds most to nDCG, of those that measurably add to it. Ties go to the earlier."""
    replay = _replay_in(facts)
    steps: tuple[Literal["fresh", "taste", "blend"], ...] = ("fresh", "taste", "blend")
    paying = [step for step in steps if replay.is_above_zero(f"{step}.gain")]
    return max(paying, key=lambda step: replay[f"{step}.gain"]) if paying else "none"


def lead_in_part(facts: Facts, part: str) -> Comparison:
    """How the blend compares with the fresh list within a visit or on a return, given enough users."""
    moments = _replay_in(facts).under(part)
    if moments["users"] < QUOTED["least_users_hit"]:
        raise UndefinedError
    return moments.compared("blend.gain_on_fresh")


def lead_held(facts: Facts) -> bool:
    """Whether the blend was ahead of the fresh list in every quarter of the replay."""
    return facts["replay.quarters_ahead"] == QUARTERS


def _replay_in(facts: Facts) -> Facts:
    """The replay's numbers. Without a replay some of their keys are missing, and the claim is null."""
    if facts.or_none("replay.users") is None:
        raise UndefinedError
    return facts.under("replay")


RULES: dict[str, Rule] = {
    "replay.start_with": start_with,
    "advice.follows_replay": leads_the_advice,
    "replay.sessions": is_of_sessions,
    "replay.mostly_first": is_mostly_first_choices,
    **{f"{test}.uses_history": partial(uses_history, test=test) for test in (BLEND, "replay")},
    **{f"replay.{step}.verdict": partial(compared, gain=f"{step}.gain") for step in REPLAY_STEPS[1:]},
    "replay.pays_most": pays_most,
    "replay.fresh.by_hits": partial(compared, gain="fresh.hit_gain"),
    "replay.by_hits": partial(compared, gain="blend.hit_gain_on_fresh"),
    "replay.within_visit.lead": partial(lead_in_part, part="within_visit"),
    "replay.on_return.lead": partial(lead_in_part, part="on_return"),
    "replay.lead_held": lead_held,
}
