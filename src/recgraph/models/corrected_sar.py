"""SAR with the similarity c / (dᵢ dⱼ)^α, which is counts at α = 0, cosine at ½ and lift at 1."""

from recgraph.ranking.training import Training
from recgraph.ranking.walks import Departure, Step, Walk


def fit(training: Training, alpha: float, threshold: int = 1, uses_ratings: bool = False) -> Walk:
    """Divide on leaving i and on reaching j, so that every α shares one matrix of counts."""
    departure = Departure(uses_ratings or training.log.has_named_weights, power=alpha)
    return Walk(departure, Step(threshold=threshold), arrival_power=alpha)
