"""Claims on whether learned models beat heuristics, overall and in each segment of users and of items."""

from functools import partial
from typing import Literal

from recgraph.catalogue import HEURISTIC, Family, models_of
from recgraph.claims.grounds import has_tail, require_enough
from recgraph.claims.rules import Facts, Rule, UndefinedError, decided
from recgraph.claims.standings import highest, keeps_up, models_in

QUARTILES = ("q1", "q2", "q3", "q4")  # of users' activity
METRIC_OF_SEGMENT = {
    "overall": "ndcg",
    **{quartile: f"by_activity.{quartile}.ndcg" for quartile in QUARTILES},
    "head": "head_recall",
    "tail": "tail_recall",
}
SIDES: dict[str, tuple[Family, ...]] = {"heuristic": HEURISTIC, "learned": ("learned",)}


def champion(facts: Facts, side: str, segment: str) -> str | None:
    """The side's highest-scoring model in the segment."""
    require_enough(facts)
    if segment in QUARTILES and segment not in facts.names_under("evaluation.by_activity"):
        return None  # users of equal degree stay together, so there may be fewer than four groups
    return highest(facts, models_of(*SIDES[side]), METRIC_OF_SEGMENT[segment])


def winner(facts: Facts, segment: str) -> Literal["learned", "heuristic", "no different", "chance"]:
    """The side whose champion is measurably ahead in the segment, unless neither does better than chance."""
    metric = METRIC_OF_SEGMENT[segment]
    champions = [model for side in SIDES if (model := champion(facts, side, segment))]
    if len(champions) < len(SIDES):
        raise UndefinedError
    if not any(_beats_chance(facts, model, metric) for model in champions):
        return "chance"
    learned_lead = f"versus.learned.{metric}"
    if facts.is_above_zero(learned_lead):
        return "learned"
    return "heuristic" if facts.is_below_zero(learned_lead) else "no different"


def _beats_chance(facts: Facts, model: str, metric: str) -> bool:
    return facts.is_ahead(f"models.{model}.{metric}", f"models.random.{metric}")


def across_segments(
    facts: Facts,
) -> Literal["learned", "mostly learned", "mixed", "mostly heuristic", "heuristic", "draw"]:
    segments = [segment for segment in METRIC_OF_SEGMENT if segment != "overall"]
    winners = {decided(partial(winner, segment=segment), facts) for segment in segments} - {None}
    if not winners:
        raise UndefinedError
    if {"learned", "heuristic"} <= winners:
        return "mixed"
    if "learned" in winners:
        return "learned" if len(winners) == 1 else "mostly learned"
    if "heuristic" in winners:
        return "heuristic" if len(winners) == 1 else "mostly heuristic"
    return "draw"


def tail_lags(facts: Facts) -> bool:
    """Whether every model that keeps up with the leader recalls under half as much of tail as of head."""
    if not has_tail(facts) or keeps_up(facts, "random"):
        raise UndefinedError
    leaders = [model for model in models_in(facts) if keeps_up(facts, model)]
    in_reach = [
        model
        for model in leaders
        if facts[f"models.{model}.tail_recall"] >= facts[f"models.{model}.head_recall"] / 2
    ]
    if in_reach and not any(_beats_chance(facts, model, "tail_recall") for model in in_reach):
        raise UndefinedError  # to find the tail no more often than chance does is not to reach it
    return not in_reach


RULES: dict[str, Rule] = {
    "segments.verdict": across_segments,
    "segments.tail_lags": tail_lags,
    **{f"segments.{segment}.winner": partial(winner, segment=segment) for segment in METRIC_OF_SEGMENT},
    **{
        f"segments.{segment}.{side}": partial(champion, side=side, segment=segment)
        for segment in METRIC_OF_SEGMENT
        for side in SIDES
    },
}
