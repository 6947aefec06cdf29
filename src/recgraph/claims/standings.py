"""Claims on where each model stands: against the leader, against popularity, and in its bias."""

from collections.abc import Collection
from functools import partial
from typing import Literal, TypeAlias

from recgraph.catalogue import MODELS, models_of
from recgraph.claims.grounds import require_enough
from recgraph.claims.rules import QUOTED, Comparison, Facts, Rule
from recgraph.findings.numbers import leader

Bias: TypeAlias = Literal["amplifies", "neutral", "reduces"]


def models_in(facts: Facts) -> list[str]:
    """The models that ran in the main test."""
    return in_catalogue_order(facts.names_under("models"))


def in_catalogue_order(ran: Collection[str]) -> list[str]:
    """The built-in models from the simplest up, and then the reader's own."""
    return [model for model in MODELS if model in ran] + [model for model in ran if model not in MODELS]


def highest(facts: Facts, among: Collection[str], metric: str = "ndcg") -> str | None:
    """Of those that ran, the model with the highest mean. It need not be measurably ahead."""
    ran = [model for model in models_in(facts) if model in among]
    scored = [model for model in ran if facts.or_none(f"models.{model}.{metric}") is not None]
    return leader(facts.numbers, scored, metric)


def overall_leader(facts: Facts) -> str | None:
    require_enough(facts)
    return highest(facts, models_in(facts))


def sar_leader(facts: Facts) -> str | None:
    require_enough(facts)
    return highest(facts, models_of("sar"))


def sar_has_enough_hits(facts: Facts) -> bool:
    """Whether the best variant of SAR has hits for enough users to rank the variants on."""
    return facts[f"models.{sar_leader(facts)}.users_hit"] >= QUOTED["least_users_hit"]


def clear_winner(facts: Facts) -> str | None:
    """The leader, where it is measurably ahead of every other model."""
    level = [model for model in models_in(facts) if keeps_up(facts, model)]
    return level[0] if len(level) == 1 else None


def keeps_up(facts: Facts, model: str) -> bool:
    require_enough(facts)
    return not facts.is_above_zero(f"models.{model}.gap_to_leader")


def keeps_up_in_sar(facts: Facts, model: str) -> bool:
    require_enough(facts)
    return not facts.is_above_zero(f"models.{model}.gap_to_sar_leader")


def against_popularity(facts: Facts, model: str) -> Comparison:
    require_enough(facts)
    return facts.compared(f"models.{model}.gain_on_popularity")


def against_plain(facts: Facts, model: str) -> Comparison:
    require_enough(facts)
    return facts.compared(f"models.{model}.gain_on_plain")


def amplifies(facts: Facts, model: str) -> bool:
    return facts.is_above_zero(f"models.{model}.arp_excess")


def popularity_bias(facts: Facts, model: str) -> Bias:
    """Whether the model lists more popular items than its users chose for themselves, or less popular."""
    if amplifies(facts, model):
        return "amplifies"
    return "reduces" if facts.is_below_zero(f"models.{model}.arp_excess") else "neutral"


def status(facts: Facts, model: str) -> Literal["ran", "too large", "too small"]:
    """Whether a model that limits the catalogue ran, or else what the log was for it."""
    if model in models_in(facts):
        return "ran"
    return "too large" if facts["graph.items"] > facts[f"{model}.most_items"] else "too small"


def ease_is_limited(facts: Facts) -> bool:
    """Whether EASE was fitted on the most popular items alone."""
    return "ease" in models_in(facts) and facts["ease.items"] < facts["evaluation.training_items"]


def rules_for(facts: Facts) -> dict[str, Rule]:
    """The rules on leaders, and those on each model."""
    rules: dict[str, Rule] = {
        "leader": overall_leader,
        "best": clear_winner,
        "sar.leader": sar_leader,
        "sar.enough": sar_has_enough_hits,
        "ease.limited": ease_is_limited,
    }
    for model in models_of("learned"):
        if f"{model}.most_items" in facts:
            rules[f"{model}.status"] = partial(status, model=model)
    for model in models_in(facts):
        rules[f"models.{model}.keeps_up"] = partial(keeps_up, model=model)
        rules[f"models.{model}.against_popularity"] = partial(against_popularity, model=model)
        rules[f"models.{model}.against_plain"] = partial(against_plain, model=model)
        rules[f"models.{model}.amplifies"] = partial(amplifies, model=model)
        if model in models_of("sar"):
            rules[f"models.{model}.keeps_up_in_sar"] = partial(keeps_up_in_sar, model=model)
    return rules
