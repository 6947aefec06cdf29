"""Running any model on a split, for any number of users."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.evaluation.metrics import Lists, Truth
from recgraph.evaluation.splits import Split, split_of
from recgraph.ranking.engine import Scorer, ranked
from recgraph.ranking.neighborhood import Variant, neighborhood
from recgraph.ranking.workers import Workers
from recgraph.settings import Settings
from recgraph.stats.arrays import Floats, Ints

PLACES_A_BATCH = 200_000  # users × k: bounds the running lists, however many users there are


@dataclass(frozen=True)
class Trial:
    """A split, the users evaluated on it, and the workers that rank for them."""

    method: str
    split: Split
    users: Ints
    truth: Truth
    workers: Workers

    def run(self, scorer_of: Callable[[Ints], Scorer], models: Iterable[str]) -> dict[str, Lists]:
        if not len(self.users):
            return dict.fromkeys(models, Lists(np.empty((0, self.truth.k), np.int32), self.truth))
        lists = lists_of(scorer_of, self.split, self.users, self.truth.k, self.workers)
        return {model: Lists(lists[model], self.truth) for model in models}

    def run_variants(
        self, variants: Mapping[str, Variant], weights: Floats | None = None
    ) -> dict[str, Lists]:
        return self.run(partial(neighborhood, self.split, variants=variants, user_weights=weights), variants)


def trial_of(log: Interactions, method: str, settings: Settings, workers: Workers) -> Trial:
    split = split_of(log, method, settings.seed)
    users = split.sampled_users(settings.eval_users)
    truth = Truth(split.user_items[users], split.held_out[users], split.item_degrees, settings.k)
    return Trial(method if log.in_test_file is None else "test-file", split, users, truth, workers)


def lists_of(
    scorer_of: Callable[[Ints], Scorer], split: Split, users: Ints, k: int, workers: Workers
) -> dict[str, Ints]:
    parts = defaultdict(list)
    for batch in np.array_split(users, math.ceil(len(users) * k / PLACES_A_BATCH)):
        for model, top in ranked(
            scorer_of(batch), split.user_items[batch], split.item_degrees, k, workers
        ).items():
            parts[model].append(top.items)
    return {model: np.concatenate(items) for model, items in parts.items()}
