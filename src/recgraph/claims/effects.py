"""Claims on what normalising and decay do to the lists. docs/claims.md states each rule."""

from typing import Literal

from recgraph.claims.contests import amplifies, judged
from recgraph.claims.rules import QUOTED, WIDER, Comparison, Facts, Rule


def jaccard_bias(n: Facts) -> Literal["absent", "cured", "eased", "kept"]:
    if not amplifies(judged(n).under("models.sar_jaccard")):
        return "cured" if amplifies(n.under("models.sar_counts")) else "absent"
    is_much_lower = n["models.sar_jaccard.arp"] <= 0.9 * n["models.sar_counts.arp"]
    return "eased" if is_much_lower and n.compared("versus.jaccard_counts.arp") == "worse" else "kept"


def jaccard_concentrates(n: Facts) -> bool:
    # With few lists for many items even random exposure is unequal, and that is no fault of Jaccard's.
    return judged(n)["models.sar_jaccard.gini"] > max(n["items.gini"], n["models.random.gini"])


def lift_accuracy(n: Facts) -> Literal["collapses", "worse", "no different", "better"]:
    comparison = judged(n).compared("versus.lift_jaccard.ndcg")
    is_far_behind = n["models.sar_lift.ndcg"] < n["models.sar_jaccard.ndcg"] / 4
    return "collapses" if comparison == "worse" and is_far_behind else comparison


def lift_is_obscure(n: Facts) -> bool:
    return judged(n)["models.sar_lift.arp"] < min(n["models.random.arp"], n["evaluation.history_arp"] / 10)


def lift_with_threshold(n: Facts) -> Comparison:
    return judged(n).compared("floored_lift.gain_on_lift")


def sweep_peak(n: Facts, metric: str) -> str:
    """The step of the sweep, such as `alpha_050`, where the metric is highest. Ties go to less correction."""
    steps = sorted({key.split(".")[1] for key in n.numbers if key.startswith("sweep.")})
    return max(steps, key=lambda step: judged(n)[f"sweep.{step}.{metric}"])


def most_accurate(n: Facts) -> str:
    return sweep_peak(n, "ndcg")


def widest(n: Facts) -> str:
    return sweep_peak(n, "coverage")


def correction(
    n: Facts,
) -> Literal["improves both", "improves accuracy", "free reach", "trade-off", "no gain"]:
    accurate, wide = (n.under(f"sweep.{step}") for step in (most_accurate(n), widest(n)))
    wider = WIDER * n["sweep.alpha_000.coverage"]
    if accurate.compared("gain_on_counts") == "better":
        return "improves both" if accurate["coverage"] >= wider else "improves accuracy"
    if wide["coverage"] < wider:
        return "no gain"
    return "trade-off" if wide.compared("gain_on_counts") == "worse" else "free reach"


def overshoots(n: Facts) -> bool:
    """Whether full correction loses over half the best accuracy, and a third of the widest reach."""
    lift = n.under("sweep.alpha_100")
    loses_accuracy = lift["ndcg"] < n[f"sweep.{most_accurate(n)}.ndcg"] / 2
    return loses_accuracy and lift["coverage"] < n[f"sweep.{widest(n)}.coverage"] * 2 / 3


def decay(n: Facts) -> Literal["no times", "too brief", "too little data", "helps", "hurts", "no different"]:
    if n.get("decay.users") is None:
        return "no times"
    if n["decay.half_lives"] < 0.1:
        return "too brief"
    if n["decay.users_hit"] < QUOTED["least_users_hit"]:
        return "too little data"
    comparison = n.compared("decay.gain")
    return "helps" if comparison == "better" else "hurts" if comparison == "worse" else "no different"


def decay_minority(n: Facts) -> bool:
    return n["decay.eligible_share"] < 0.5


def table_misjudges_decay(n: Facts) -> bool:
    return decay(n) not in ("too brief", "too little data") and judged(n).compared(
        "decay.table_gain"
    ) != n.compared("decay.gain")


RULES: dict[str, Rule] = {
    "jaccard.bias": jaccard_bias,
    "jaccard.concentrates": jaccard_concentrates,
    "lift.accuracy": lift_accuracy,
    "lift.is_obscure": lift_is_obscure,
    "lift.with_threshold": lift_with_threshold,
    "sweep.most_accurate": most_accurate,
    "sweep.widest": widest,
    "sweep.correction": correction,
    "sweep.overshoots": overshoots,
    "decay.effect": decay,
    "decay.minority": decay_minority,
    "decay.table_misjudges": table_misjudges_decay,
}
