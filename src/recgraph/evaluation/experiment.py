"""An experiment: fit some models on a split's training edges, and judge their lists by the rest."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from recgraph.catalogue import MODELS, Model
from recgraph.evaluation.metrics import Lists, Truth
from recgraph.evaluation.splits import Split, sample_of
from recgraph.models.fitting import Candidate, fit_all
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


def experiment(
    title: str, split: Split, candidates: Mapping[Name, Candidate], most_users: int | str, bench: Bench
) -> Outcome[Name]:
    """Fit the candidates and rank for a sample of the users who can be evaluated. `title` is for progress."""
    settings, training = bench.settings, split.training
    with bench.progress.stage(title) as advance:
        users = sample_of(split.log, split.eligible_users, most_users, settings.seed)
        audience = Audience(training, users)
        recommenders = fit_all(candidates, training, settings, bench.workers)
        lists = lists_of(recommenders, training, audience, settings.k, bench.workers, advance)
    truth = Truth(audience.history, split.held_out[users], training.item_degrees, settings.k)
    return Outcome(split, users, truth, recommenders, {name: Lists(lists[name], truth) for name in lists})
