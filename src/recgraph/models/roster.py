"""Which neighbourhood models a build runs."""

from functools import partial

import numpy as np

from recgraph.graph.hubs import round_threshold
from recgraph.ranking.neighborhood import Variant
from recgraph.settings import Settings
from recgraph.stats.arrays import Ints
from recgraph.stats.similarities import SIMILARITIES, corrected, counts, lift

ALPHAS = (0.0, 0.25, 0.5, 0.625, 0.75, 0.875, 1.0)  # closer together where lists change fastest
SWEEP = {f"sweep.alpha_{100 * alpha:03.0f}": alpha for alpha in ALPHAS}
NAMED_ALPHAS = {0.0: "sar_counts", 0.5: "sar_cosine", 1.0: "sar_lift"}

LINK_PREDICTOR = Variant(counts, is_weighted=False)


def sar_variants(settings: Settings, has_times: bool) -> dict[str, Variant]:
    half_lives = {"": None, "_decay": settings.half_life} if has_times else {"": None}
    return {
        f"sar_{name}{suffix}": Variant(similarity, settings.threshold, half_life)
        for name, similarity in SIMILARITIES.items()
        for suffix, half_life in half_lives.items()
    }


def probes(settings: Settings, degrees: Ints) -> dict[str, Variant]:
    """Variants that answer a question of the article's, and have no row in its table."""
    sweep = {
        key: Variant(partial(corrected, alpha=alpha), settings.threshold)
        for key, alpha in SWEEP.items()
        if alpha not in NAMED_ALPHAS
    }
    return {**sweep, "floored_lift": Variant(lift, max(lift_floor(degrees), settings.threshold))}


def lift_floor(degrees: Ints) -> int:
    """The largest of 5, 10, 20, 50, ... that is not above the median training degree, or else 5."""
    return max(round_threshold(float(np.median(degrees[degrees > 0])) if degrees.any() else 0), 5)
