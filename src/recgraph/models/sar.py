"""SAR, the Simple Algorithm for Recommendation: affinities times a similarity between items."""

from recgraph.models import corrected_sar
from recgraph.ranking.training import Training
from recgraph.ranking.walks import Departure, Step, Walk
from recgraph.stats.similarities import SIMILARITIES


def fit(
    training: Training,
    similarity: str,
    threshold: int = 1,
    half_life: float | None = None,
    is_rough: bool = False,
) -> Walk:
    """SAR with the similarity of that name. Rough cosine shares the work of counts, and may break a tie."""
    if is_rough and similarity == "cosine" and half_life is None:
        return corrected_sar.fit(training, 0.5, threshold, uses_ratings=True)
    return Walk(Departure(is_weighted=True, half_life=half_life), Step(SIMILARITIES[similarity], threshold))
