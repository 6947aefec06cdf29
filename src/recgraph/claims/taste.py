"""Claims on the shuffled twin: which findings follow from degrees alone, and which from taste."""

from typing import Literal, TypeAlias

from recgraph.claims.rules import QUOTED, Facts, Rule, UndefinedError, decided
from recgraph.claims.shape import LEAST_CORRELATION, MODULARITY_GAIN, STRONG_MODULARITY

# What the shuffle does to a finding. It is "absent" where the log itself has too little of it to lose.
Fate: TypeAlias = Literal["survives", "fades", "absent"]

COSINE_GAIN = "models.sar_cosine.gain_on_popularity"


def has_taste(facts: Facts) -> bool:
    """Whether the log has clearer communities than its twin, or cosine beats popularity on it."""
    return decided(communities, facts) == "fades" or gain(facts) != "absent"


def overlap(facts: Facts) -> Fate:
    """The fate of the audience that the most popular items share."""
    real, twin = _on_both_sides(facts, "top20.close_pairs")
    pairs = facts["twin.real.top20.pairs"]
    if real <= 0.15 * pairs:
        return "absent"
    return "fades" if real - twin > 0.15 * pairs else "survives"


def mixing(facts: Facts) -> Fate:
    """The fate of the correlation of degrees along edges."""
    real, twin = _on_both_sides(facts, "graph.assortativity")
    if abs(real) < LEAST_CORRELATION:
        return "absent"
    return "survives" if twin / real >= 0.5 else "fades"


def bias(facts: Facts) -> Fate:
    """The fate of the inequality that counts add to the log's own."""
    real, twin = _on_both_sides(facts, "models.sar_counts.gini")
    in_log = facts["items.gini"]
    if real <= in_log:
        return "absent"
    return "survives" if twin - in_log >= (real - in_log) / 2 else "fades"


def communities(facts: Facts) -> Fate:
    """The fate of the communities under Jaccard."""
    real, twin = _on_both_sides(facts, "neighbors.jaccard.modularity")
    if real > twin + MODULARITY_GAIN:
        return "fades"
    return "survives" if real >= STRONG_MODULARITY else "absent"


def gain(facts: Facts) -> Fate:
    """The fate of cosine's lead over popularity."""
    if facts["twin.real.models.sar_cosine.users_hit"] < QUOTED["least_users_hit"]:
        raise UndefinedError
    if not facts.is_above_zero(f"twin.real.{COSINE_GAIN}"):
        return "absent"
    real, twin = _on_both_sides(facts, COSINE_GAIN)
    return "survives" if twin >= real / 2 and facts.is_above_zero(f"twin.{COSINE_GAIN}") else "fades"


def cosine_trails(facts: Facts) -> bool:
    """Whether cosine is measurably behind popularity on the log."""
    return facts.is_below_zero(f"twin.real.{COSINE_GAIN}")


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
