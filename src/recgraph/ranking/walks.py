"""Models that walk the graph: a user's affinities, times a function of how items co-occur."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from recgraph.stats.arrays import Floats, Ints
from recgraph.stats.similarities import Similarity, counts

UserWeights: TypeAlias = Callable[[Ints], Floats]  # users' degrees to the weights of paths through them


class Departure(NamedTuple):
    """How much of the walk sets out from each of a user's items: its affinity / its degree^`power`."""

    is_weighted: bool = False  # if not, each edge has affinity 1
    half_life: float | None = None
    power: float = 0.0


class Step(NamedTuple):
    """From item to item: the similarity of two that share at least `threshold` users."""

    similarity: Similarity = counts
    threshold: int = 1


@dataclass(frozen=True)
class Walk:
    """A model whose scores are departure × step(Bᵀ W B), over each item's degree^`arrival_power`.

    Nothing is stored, so walks that are ranked together share whatever parts they have in common.
    """

    departure: Departure
    step: Step
    user_weights: UserWeights | None = None  # the diagonal of W, or all ones
    arrival_power: float = 0.0
