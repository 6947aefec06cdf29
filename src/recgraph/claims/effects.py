"""Claims on what normalising and time decay do to SAR's lists."""

from typing import Literal, TypeAlias

from recgraph.claims.grounds import require_enough
from recgraph.claims.rules import (
    QUOTED,
    Comparison,
    Facts,
    Rule,
    UndefinedError,
    is_clearly_more,
    nearly_widest,
)
from recgraph.claims.shape import GINI_TOLERANCE
from recgraph.claims.standings import Bias, amplifies, popularity_bias

Effect: TypeAlias = Literal["helps", "hurts", "no different"]
EFFECTS: dict[Comparison, Effect] = {"better": "helps", "worse": "hurts", "no different": "no different"}


def jaccard_bias(facts: Facts) -> Literal["absent", "cured", "eased", "kept"]:
    """What Jaccard does to the popularity bias of counts."""
    require_enough(facts)
    if not amplifies(facts, "sar_jaccard"):
        return "cured" if amplifies(facts, "sar_counts") else "absent"
    is_much_lower = facts["models.sar_jaccard.arp"] <= 0.9 * facts["models.sar_counts.arp"]
    return "eased" if is_much_lower and facts.is_below_zero("versus.jaccard_counts.arp") else "kept"


def jaccard_popularity(facts: Facts) -> Bias:
    require_enough(facts)
    return popularity_bias(facts, "sar_jaccard")


def jaccard_concentrates(facts: Facts) -> bool:
    """Whether Jaccard's lists spread attention less evenly than the log does."""
    require_enough(facts)
    # With few lists for many items even random exposure is unequal, and that is no fault of Jaccard's.
    expected = max(facts["items.gini"], facts["models.random.gini"])
    return facts["models.sar_jaccard.gini"] > expected + GINI_TOLERANCE


def lift_accuracy(facts: Facts) -> Literal["collapses", "worse", "no different", "better"]:
    """How lift compares with Jaccard."""
    require_enough(facts)
    comparison = facts.compared("versus.lift_jaccard.ndcg")
    is_far_behind = facts["models.sar_lift.ndcg"] < facts["models.sar_jaccard.ndcg"] / 4
    return "collapses" if comparison == "worse" and is_far_behind else comparison


def lift_is_obscure(facts: Facts) -> bool:
    """Whether lift lists rarer items than chance would, and far rarer ones than users choose."""
    require_enough(facts)
    obscure_arp = min(facts["models.random.arp"], facts["evaluation.history_arp"] / 10)
    return facts["models.sar_lift.arp"] < obscure_arp


def lift_with_threshold(facts: Facts) -> Comparison:
    require_enough(facts)
    return facts.compared("floored_lift.gain_on_lift")


def most_accurate_step(facts: Facts) -> str:
    return _peak_of_sweep(facts, "ndcg")


def widest_step(facts: Facts) -> str:
    return _peak_of_sweep(facts, "coverage")


def wider_step(facts: Facts) -> str | None:
    """The most accurate of the steps that widen the coverage of counts most, or nearly so."""
    require_enough(facts)
    coverages = {step: facts[f"sweep.{step}.coverage"] for step in facts.names_under("sweep")}
    wide = nearly_widest(coverages, coverages["alpha_000"])
    return max(wide, key=lambda step: facts[f"sweep.{step}.ndcg"], default=None)


def _peak_of_sweep(facts: Facts, metric: str) -> str:
    """The step, such as `alpha_050`, where the metric is highest. Ties go to less correction."""
    require_enough(facts)
    return max(facts.names_under("sweep"), key=lambda step: facts[f"sweep.{step}.{metric}"])


def correction(
    facts: Facts,
) -> Literal["improves both", "improves accuracy", "free reach", "trade-off", "no gain"]:
    """What correcting counts for degree does to accuracy and to coverage."""
    counts = facts.under("sweep.alpha_000")
    most_accurate = facts.under(f"sweep.{most_accurate_step(facts)}")
    if most_accurate.is_above_zero("gain_on_counts"):
        is_wider = is_clearly_more(most_accurate["coverage"], counts["coverage"])
        return "improves both" if is_wider else "improves accuracy"
    wider = wider_step(facts)
    if wider is None:
        return "no gain"
    return "trade-off" if facts.is_below_zero(f"sweep.{wider}.gain_on_counts") else "free reach"


def overshoots(facts: Facts) -> bool:
    """Whether full correction loses over half the best accuracy, and a third of the widest coverage."""
    lift = facts.under("sweep.alpha_100")
    best_ndcg = facts[f"sweep.{most_accurate_step(facts)}.ndcg"]
    best_coverage = facts[f"sweep.{widest_step(facts)}.coverage"]
    return lift["ndcg"] < best_ndcg / 2 and lift["coverage"] < best_coverage * 2 / 3


def decay_effect(facts: Facts) -> Literal["no times", "too brief", "too little data", Effect]:
    """What time decay does to Jaccard, on a split by time."""
    if facts.or_none("dates.span") is None:
        return "no times"
    if facts["decay.half_lives"] < 0.1:
        return "too brief"
    if facts["decay.users_hit"] < QUOTED["least_users_hit"]:
        return "too little data"
    effect = EFFECTS[facts.compared("decay.gain")]
    # Where no weight has so much as halved, finding no effect says nothing about decay.
    return "too brief" if effect == "no different" and facts["decay.half_lives"] < 1 else effect


def decay_covers_minority(facts: Facts) -> bool:
    _require_times(facts)
    return facts["decay.eligible_share"] < 0.5


def decay_effect_in_table(facts: Facts) -> Effect:
    """What time decay does to Jaccard on the main split, which is no fair judge if it is random."""
    _require_times(facts)
    require_enough(facts)
    return EFFECTS[facts.compared("decay.table_gain")]


def table_misjudges_decay(facts: Facts) -> bool:
    """Whether the main split gives another verdict on decay than the split by time does."""
    _require_times(facts)
    by_time = decay_effect(facts)
    return by_time in EFFECTS.values() and decay_effect_in_table(facts) != by_time


def _require_times(facts: Facts) -> None:
    if decay_effect(facts) == "no times":
        raise UndefinedError


RULES: dict[str, Rule] = {
    "jaccard.bias": jaccard_bias,
    "jaccard.popularity": jaccard_popularity,
    "jaccard.concentrates": jaccard_concentrates,
    "lift.accuracy": lift_accuracy,
    "lift.is_obscure": lift_is_obscure,
    "lift.with_threshold": lift_with_threshold,
    "sweep.most_accurate": most_accurate_step,
    "sweep.widest": widest_step,
    "sweep.wider_step": wider_step,
    "sweep.correction": correction,
    "sweep.overshoots": overshoots,
    "decay.effect": decay_effect,
    "decay.minority": decay_covers_minority,
    "decay.table_effect": decay_effect_in_table,
    "decay.table_misjudges": table_misjudges_decay,
}
