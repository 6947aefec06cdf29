"""Claims on the shuffled twin: which findings follow from degrees alone, and which from taste."""

from typing import Literal, TypeAlias

from recgraph.claims.rules import QUOTED, Facts, Rule, UndefinedError, decided
from recgraph.claims.shape import LEAST_CORRELATION, MODULARITY_GAIN, STRONG_MODULARITY

# What the shuffle does to a finding. It is "absent" where the log itself has too little of it to lose.
Fate: TypeAlias = Literal["survives", "fades", "grows", "absent"]

COSINE_GAIN = "models.sar_cosine.gain_on_popularity"
SHARE_OF_PAIRS = 0.15  # a number of close pairs, or a difference in it, is worth a word above this


def has_taste(facts: Facts) -> bool:
    """Whether the log has clearer communities than its twin, or cosine beats popularity on it."""
    return decided(communities, facts) == "fades" or gain(facts) != "absent"


def overlap(facts: Facts) -> Fate:
    """The fate of the audience that the most popular items share."""
    real, twin = _on_both_sides(facts, "top20.close_pairs")
    tolerance = SHARE_OF_PAIRS * facts["twin.real.top20.pairs"]
    return "absent" if real <= tolerance else _fate_by_difference(real, twin, tolerance)


def mixing(facts: Facts) -> Fate:
    """The fate of the correlation of degrees along edges."""
    real, twin = _on_both_sides(facts, "graph.assortativity")
    return "absent" if abs(real) < LEAST_CORRELATION else _fate_by_ratio(real, twin)


def bias(facts: Facts) -> Fate:
    """The fate of the inequality that counts add to the log's own."""
    real, twin = _on_both_sides(facts, "models.sar_counts.gini")
    in_log = facts["items.gini"]
    return "absent" if real <= in_log else _fate_by_ratio(real - in_log, twin - in_log)


def communities(facts: Facts) -> Fate:
    """The fate of the communities under Jaccard."""
    real, twin = _on_both_sides(facts, "neighbors.jaccard.modularity")
    fate = _fate_by_difference(real, twin, MODULARITY_GAIN)
    return fate if fate == "fades" or real >= STRONG_MODULARITY else "absent"


def gain(facts: Facts) -> Fate:
    """The fate of cosine's lead over popularity."""
    if facts["twin.real.models.sar_cosine.users_hit"] < QUOTED["least_users_hit"]:
        raise UndefinedError
    if not facts.is_above_zero(f"twin.real.{COSINE_GAIN}"):
        return "absent"
    real, twin = _on_both_sides(facts, COSINE_GAIN)
    return _fate_by_ratio(real, twin) if facts.is_above_zero(f"twin.{COSINE_GAIN}") else "fades"


def cosine_trails(facts: Facts) -> bool:
    """Whether cosine is measurably behind popularity on the log."""
    return facts.is_below_zero(f"twin.real.{COSINE_GAIN}")


def _fate_by_difference(real: float, twin: float, tolerance: float) -> Fate:
    if real > twin + tolerance:
        return "fades"
    return "grows" if twin > real + tolerance else "survives"


def _fate_by_ratio(real: float, twin: float) -> Fate:
    """A finding survives where the twin has between half and twice as much of it."""
    if twin / real < 0.5:
        return "fades"
    return "grows" if twin / real > 2 else "survives"


def _on_both_sides(facts: Facts, key: str) -> tuple[float, float]:
    return facts[f"twin.real.{key}"], facts[f"twin.{key}"]


FINDINGS: dict[str, Rule] = {
    "overlap": overlap,
    "mixing": mixing,
    "bias": bias,
    "communities": communities,
    "gain": gain,
}
RULES: dict[str, Rule] = {
    "twin.has_taste": has_taste,
    "twin.cosine_trails": cosine_trails,
    **{f"twin.{finding}": rule for finding, rule in FINDINGS.items()},
}
