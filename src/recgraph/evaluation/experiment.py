"""An experiment: fit some models on a split's training edges, and judge their lists by the rest."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from recgraph.catalogue import MODELS, Model
from recgraph.evaluation.metrics import Lists, Truth
from recgraph.evaluation.splits import Split
from recgraph.models.fitting import Candidate, filler_for, fit_all
from recgraph.progress import Progress
from recgraph.ranking.lists import Recommender, lists_of
from recgraph.ranking.training import Audience
from recgraph.ranking.workers import Workers
from recgraph.settings import Settings
from recgraph.stats.arrays import Ints

Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Bench:
    """What all the experiments of a build share."""

    settings: Settings
    workers: Workers
    progress: Progress
    models: Mapping[str, Model] = field(default_factory=lambda: MODELS)  # with those of plugins


@dataclass(frozen=True)
class Outcome(Generic[Name]):
    split: Split
    users: Ints  # those who were evaluated
    truth: Truth
    recommenders: dict[Name, Recommender]
    lists: dict[Name, Lists]

    @cached_property
    def filler(self) -> Lists:
        """The plain lists that fill short ones."""
        training = self.split.training
        top = filler_for(training).lists(Audience(training, self.users), self.truth.k)
        return Lists(top.items, self.truth)


def experiment(
    title: str,
    split: Split,
    candidates: Mapping[Name, Candidate],
    users: Ints,
    bench: Bench,
    small_sample: Ints | None = None,
) -> Outcome[Name]:
    """Fit the candidates and rank for the users. `title` is for progress.

    Where there is a `small_sample` of those users, minor models are ranked for it alone.
    """
    settings, training = bench.settings, split.training
    minor = {name for name, each in candidates.items() if each.model.is_minor and small_sample is not None}
    with bench.progress.stage(title) as advance:
        audience = Audience(training, users)
        recommenders = fit_all(candidates, training, settings, bench.workers)
        sparing = recommenders | {name: recommenders[name]._replace(only_for=small_sample) for name in minor}
        ranked = lists_of(sparing, training, audience, settings.k, bench.workers, advance)
    in_small_sample = None if small_sample is None else np.isin(users, small_sample)
    truth = Truth(audience.history, split.held_out[users], training.item_degrees, settings.k, in_small_sample)
    lists = {name: Lists(items, truth, name in minor) for name, items in ranked.items()}
    return Outcome(split, users, truth, recommenders, lists)
