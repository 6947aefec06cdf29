"""SAR, the Simple Algorithm for Recommendation: affinities times a similarity between items."""

from functools import partial

from recgraph.ranking.neighborhood import Departure, Step, Walk
from recgraph.ranking.training import Training
from recgraph.stats.similarities import SIMILARITIES, corrected


def fit(
    training: Training, similarity: str | float, threshold: int = 1, half_life: float | None = None
) -> Walk:
    """SAR with a similarity by name, or with c / (dᵢ dⱼ)^α where it is a number, α."""
    function = (
        SIMILARITIES[similarity] if isinstance(similarity, str) else partial(corrected, alpha=similarity)
    )
    return Walk(Departure(is_weighted=True, half_life=half_life), Step(function, threshold))
