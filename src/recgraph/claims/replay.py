"""Claims on lists that keep up with each choice."""

from typing import Literal

from recgraph.claims.rules import Facts, Rule


def start_with(facts: Facts) -> Literal["blend", "fresh"]:
    """The blend where it measurably beats the fresh list, and else that list."""
    return "blend" if facts.is_above_zero("replay.blend.gain_on_fresh") else "fresh"


def leads_the_advice(facts: Facts) -> bool:
    """Whether the replay advises on lists that are made once too, since too few users span the cut.

    A split of another kind that was asked for by name keeps its say.
    """
    if facts.or_none("replay.users") is None or not (facts["auto.asked"] or facts["evaluation.has_trend"]):
        return False
    return facts["replay.spanning_users"] < facts["rules.least_auto_users"]


RULES: dict[str, Rule] = {"replay.start_with": start_with, "advice.follows_replay": leads_the_advice}
