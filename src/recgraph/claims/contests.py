"""Claims on which model wins, and for whom. docs/claims.md states each rule."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from recgraph.catalogue import MODEL_LABELS
from recgraph.claims.rules import QUOTED, WIDER, Comparison, Facts, Rule, UndefinedError, decided
from recgraph.claims.shape import fill
from recgraph.findings import Numbers
from recgraph.numbers import leader

SAR = tuple(model for model in MODEL_LABELS if model.startswith("sar_"))
HEURISTICS = ("popularity", *SAR, "common_neighbors", "adamic_adar")
LEARNED = ("svd", "ease")
SEGMENTS = {
    "overall": "ndcg",
    "head": "head_recall",
    "tail": "tail_recall",
    **{f"q{place}": f"by_activity.q{place}.ndcg" for place in range(1, 5)},
}


def models_in(numbers: Numbers) -> list[str]:
    """Those with a row, from the simplest to the reader's own."""
    found = {key.split(".")[1] for key in numbers if key.startswith("models.")}
    return [model for model in MODEL_LABELS if model in found] + sorted(found - MODEL_LABELS.keys())


def basis(n: Facts) -> Literal["no users", "nothing to get wrong", "no hits", "thin", "enough"]:
    if not n["evaluation.users"]:
        return "no users"
    if fill(n) == "complete":
        return "nothing to get wrong"
    hit = n["evaluation.leader_users_hit"]
    return "enough" if hit >= QUOTED["least_users_hit"] else "thin" if hit else "no hits"


def judged(n: Facts) -> Facts:
    """The same facts, where they are enough for a verdict on models."""
    if basis(n.all) != "enough":
        raise UndefinedError
    return n


def minority(n: Facts) -> bool:
    return n["evaluation.skipped_users"] > n["evaluation.eligible_users"]


def sampled(n: Facts) -> bool:
    return n["evaluation.users"] < n["evaluation.eligible_users"]


def often_cold(n: Facts) -> bool:
    return n["evaluation.cold_share"] >= 0.1


def has_tail(n: Facts) -> bool:
    return n["evaluation.head_items"] < n["evaluation.training_items"]


def overall_leader(n: Facts) -> str | None:
    return champion(n, models_in(n.numbers))


def champion(n: Facts, models: Iterable[str] = SAR, metric: str = "ndcg") -> str | None:
    return leader(judged(n).numbers, models, metric)


def best(n: Facts) -> str | None:
    """The leader, where it is significantly ahead of every other model."""
    front = front_runners(n)
    return front[0] if len(front) == 1 else None


def front_runners(n: Facts) -> list[str]:
    return [model for model in models_in(n.numbers) if keeps_up(n.under(f"models.{model}"))]


def keeps_up(model: Facts) -> bool:
    return judged(model).compared("gap_to_leader") == "no different"


def keeps_up_in_sar(model: Facts) -> bool:
    return judged(model).compared("gap_to_sar_leader") == "no different"


def against_popularity(model: Facts) -> Comparison:
    return judged(model).compared("gain_on_popularity")


def amplifies(model: Facts) -> bool:
    return model.compared("arp_excess") == "better"


def learning_pays(n: Facts, metric: str) -> Literal["learned", "heuristic", "no different"]:
    comparison = judged(n).compared(f"versus.learned.{metric}")
    return "learned" if comparison == "better" else "heuristic" if comparison == "worse" else "no different"


def across_segments(
    n: Facts,
) -> Literal["learned", "mostly learned", "mixed", "mostly heuristic", "heuristic", "draw"]:
    slices = [metric for metric in SEGMENTS.values() if metric != "ndcg"]
    winners = {decided(partial(learning_pays, metric=metric), n) for metric in slices} - {None}
    if not winners:
        raise UndefinedError
    if {"learned", "heuristic"} <= winners:
        return "mixed"
    if "learned" in winners:
        return "learned" if len(winners) == 1 else "mostly learned"
    if "heuristic" in winners:
        return "heuristic" if len(winners) == 1 else "mostly heuristic"
    return "draw"


def tail_lags(n: Facts) -> bool:
    """Whether popularity, and each model that beats it, recalls under half as much of the tail."""
    if not has_tail(n):
        raise UndefinedError
    return all(
        n[f"models.{model}.tail_recall"] < n[f"models.{model}.head_recall"] / 2
        for model in ("popularity", *able_models(n))
    )


def able_models(n: Facts) -> list[str]:
    models = models_in(n.numbers)
    return [model for model in models if against_popularity(n.under(f"models.{model}")) == "better"]


def status(n: Facts, model: str) -> Literal["ran", "too large", "too small"]:
    if n.get(f"models.{model}.ndcg") is not None:
        return "ran"
    return "too large" if n["graph.items"] > n[f"{model}.most_items"] else "too small"


def start_with(n: Facts) -> str | None:
    """The simplest model that keeps up with the leader. None where random lists do."""
    if keeps_up(n.under("models.random")):
        return None
    level = front_runners(n)
    if able_models(n):
        level = [model for model in level if model != "popularity"]  # something is measurably better
    # A twin with decay is one more thing to tune, so every plain heuristic comes before it.
    return min(level, key=lambda model: (model not in HEURISTICS, model.endswith("_decay")))


def wider_choice(n: Facts) -> str | None:
    """Of the models that beat popularity, the one that covers most, if that is more than the advised one."""
    widest = leader(n.numbers, able_models(n), "coverage")
    return widest if n[f"models.{widest}.coverage"] >= WIDER * n[f"models.{start_with(n)}.coverage"] else None


RULES: dict[str, Rule] = {
    "evaluation.basis": basis,
    "evaluation.minority": minority,
    "evaluation.sampled": sampled,
    "evaluation.often_cold": often_cold,
    "evaluation.has_tail": has_tail,
    "leader": overall_leader,
    "best": best,
    "sar.leader": champion,
    "segments.verdict": across_segments,
    "segments.tail_lags": tail_lags,
    "advice.start_with": start_with,
    "advice.wider_choice": wider_choice,
}
MODEL_RULES: dict[str, Rule] = {rule.__name__: rule for rule in (keeps_up, against_popularity, amplifies)}
SAR_RULES: dict[str, Rule] = {"keeps_up_in_sar": keeps_up_in_sar}
