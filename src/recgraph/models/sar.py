"""SAR, the Simple Algorithm for Recommendation: affinities times a similarity between items."""

from recgraph.ranking.neighborhood import Departure, Step, Walk
from recgraph.ranking.training import Training
from recgraph.stats.similarities import SIMILARITIES


def fit(training: Training, similarity: str, threshold: int = 1, half_life: float | None = None) -> Walk:
    return Walk(Departure(is_weighted=True, half_life=half_life), Step(SIMILARITIES[similarity], threshold))
