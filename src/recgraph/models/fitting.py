"""Fitting the models of the table, each through its own module.

Beside `fit`, a module may have `applies(training, **parameters)`, which says whether it can be fitted,
and `limits(training)`, which gives numbers to report under its key.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TypeVar

from recgraph.catalogue import Model, Parameters
from recgraph.findings import Numbers
from recgraph.numbers import prefixed
from recgraph.ranking.lists import Fitted, Recommender
from recgraph.ranking.training import Training
from recgraph.ranking.workers import Workers
from recgraph.settings import Settings

Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Candidate:
    """A model, with a value for each parameter of its grid."""

    model: Model
    parameters: Parameters = field(default_factory=dict)


def fit_all(
    candidates: Mapping[Name, Candidate], training: Training, settings: Settings, workers: Workers
) -> dict[Name, Recommender]:
    """Fit the candidates, side by side on the workers' threads."""
    fits = {name: workers.threads.submit(_fit, each, training, settings) for name, each in candidates.items()}
    return {name: Recommender(fit.result()) for name, fit in fits.items()}


def applies(candidate: Candidate, training: Training) -> bool:
    """Whether the candidate can be fitted on these edges."""
    module = import_module(candidate.model.module)
    return not hasattr(module, "applies") or bool(module.applies(training, **candidate.parameters))


def limits_of(model: Model, training: Training) -> Numbers:
    module = import_module(model.module)
    return prefixed(model.key, module.limits(training)) if hasattr(module, "limits") else {}


def _fit(candidate: Candidate, training: Training, settings: Settings) -> Fitted:
    model = candidate.model
    from_settings = {name: getattr(settings, name) for name in model.settings}
    fitted: Fitted = import_module(model.module).fit(
        training, **model.fixed, **from_settings, **candidate.parameters
    )
    return fitted
