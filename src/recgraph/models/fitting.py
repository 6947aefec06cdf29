"""Fitting the models of the table, each through its own module.

A model's module has `fit(training, **arguments)`. It may also have `objection(training, **parameters)`,
which says why the model cannot be fitted or returns None, and `limits(training)`, which gives numbers to
report under the model's key.
"""

from collections.abc import Hashable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TypeVar

from recgraph.catalogue import TREND, Model, Parameters
from recgraph.findings import Numbers
from recgraph.findings.numbers import prefixed
from recgraph.models import trend
from recgraph.ranking.lists import Fitted, Recommender
from recgraph.ranking.orders import Lister, plain_list
from recgraph.ranking.training import Training
from recgraph.ranking.workers import Workers, result_of
from recgraph.settings import Settings
from recgraph.stats.arrays import Floats

Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Candidate:
    """A model, with a value for each parameter of its grid."""

    model: Model
    parameters: Parameters = field(default_factory=dict)
    is_rough: bool = False  # whether it takes its model's shortcuts

    @property
    def own_parameters(self) -> Parameters:
        """Those that go to its module. Trend is applied afterwards, alike for every model."""
        return {name: value for name, value in self.parameters.items() if name != TREND}

    def arguments(self, settings: Settings) -> dict[str, object]:
        """What its module's `fit` is given."""
        model = self.model
        shortcuts = model.shortcuts if self.is_rough else {}
        from_settings = {name: getattr(settings, name) for name in model.settings}
        return {**model.fixed, **from_settings, **shortcuts, **self.own_parameters}


def fit_all(
    candidates: Mapping[Name, Candidate],
    training: Training,
    settings: Settings,
    workers: Workers,
) -> dict[Name, Recommender]:
    """Fit the candidates, side by side. Those that differ only in trend share one fit."""

    @cache
    def fitting(module: str, /, **arguments: object) -> Future[Fitted]:
        return workers.threads.submit(import_module(module).fit, training, **arguments)

    @cache
    def boosts(power: float) -> Floats | None:
        return trend.momentum(trend.recent_degrees(training), training) ** power if power else None

    fits = {name: fitting(each.model.module, **each.arguments(settings)) for name, each in candidates.items()}
    filler = cache(lambda: filler_for(training))
    recommenders = {}
    for name, candidate in candidates.items():
        if TREND in candidate.parameters:
            recommenders[name] = Recommender(
                result_of(fits[name]), boosts(candidate.parameters[TREND]), filler()
            )
        else:
            recommenders[name] = Recommender(result_of(fits[name]))
    return recommenders


def filler_for(training: Training) -> Lister:
    """What fills a short list: the items that are popular of late or, with no trend, overall."""
    return plain_list(trend.recent_degrees(training) if training.has_trend else training.item_degrees)


def objection_to(candidate: Candidate, training: Training) -> str | None:
    """Why the candidate cannot be fitted on these edges, in words that follow "since", or None if it can."""
    model, module = candidate.model, import_module(candidate.model.module)
    if model.needs and training.log.times is None:
        return "the log has no times"
    if model.needs == "trend" and not training.has_trend:
        return "the split has no single cut in time"
    if (model.grid or model.needs == "trend") and not training.user_items.nnz:
        return "there is no edge to learn from"
    return module.objection(training, **candidate.own_parameters) if hasattr(module, "objection") else None


def limits_of(model: Model, training: Training) -> Numbers:
    module = import_module(model.module)
    return prefixed(model.key, module.limits(training)) if hasattr(module, "limits") else {}
