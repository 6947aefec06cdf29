"""Choosing each model's values, on a second split made inside the training edges."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from recgraph.catalogue import MODELS, TREND, Grid, Model, grids_with
from recgraph.errors import InputError
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.sampling import Sample
from recgraph.evaluation.splits import Split, split_of
from recgraph.findings import Numbers
from recgraph.findings.numbers import prefixed
from recgraph.models.fitting import Candidate, objection_to
from recgraph.ranking.training import Training
from recgraph.settings import Settings

MOST_USERS = 2_000
LEAST_USERS = 30  # with fewer, the highest score is mostly luck


@dataclass(frozen=True)
class Tuning:
    chosen: dict[str, Candidate]  # every model that can run, in the table's order
    numbers: Numbers


def candidates_for(
    training: Training, settings: Settings, models: Mapping[str, Model] = MODELS
) -> dict[str, list[Candidate]]:
    """For each model that can be fitted on these edges, every choice of values with which it can."""
    usable = {
        key: _usable(choices, training) for key, choices in _choices(training, settings, models).items()
    }
    return {key: candidates for key, candidates in usable.items() if candidates}


def objections_on(
    training: Training, settings: Settings, models: Mapping[str, Model] = MODELS
) -> dict[str, str]:
    """For each model that cannot be fitted on these edges with any choice of values, the reason."""
    objections = {}
    for key, choices in _choices(training, settings, models).items():
        if not _usable(choices, training):
            objections[key] = str(objection_to(choices[0], training))
    return objections


def _choices(
    training: Training, settings: Settings, models: Mapping[str, Model]
) -> dict[str, list[Candidate]]:
    """For each model, a candidate for each point of its grid."""
    choices = {}
    for key, grid in grids_with(settings.grid, models).items():
        if not training.has_trend:
            grid = _without_trend(models[key], grid, settings)
        points = itertools.product(*grid.values())
        choices[key] = [Candidate(models[key], dict(zip(grid, point, strict=True))) for point in points]
    return choices


def tuned(sample: Sample, candidates: Mapping[str, list[Candidate]], bench: Bench) -> Tuning:
    """Give each model the values of highest nDCG on the tuning split. Ties go to the earlier."""
    chosen = {key: _middle(its) for key, its in candidates.items()}
    undecided = [each for its in candidates.values() if len(its) > 1 for each in its]
    numbers: Numbers = {
        "tuning.users": None,
        "tuning.edges": None,
        "tuning.tried": 0,
        "rules.least_tuning_users": LEAST_USERS,
    }
    if undecided and sample.in_training.any():
        inner = _tuning_split(sample)
        numbers["tuning.edges"] = int(inner.log.starts_edge.sum())
        numbers["tuning.users"] = min(len(inner.eligible_users), MOST_USERS)
        if len(inner.eligible_users) >= LEAST_USERS:
            tried = _usable(undecided, inner.training)
            numbers["tuning.tried"] = len(tried)
            chosen |= _best(tried, inner, bench)
    for key, candidate in chosen.items():
        numbers |= prefixed(f"tuned.{key}", dict(candidate.parameters))
    return Tuning(chosen, numbers)


def _tuning_split(sample: Sample) -> Split:
    """The same kind of split as the main one, made again on its training edges alone."""
    log = sample.log
    weights = log.weights if log.has_named_weights else None  # tuned models ignore found ratings
    training_log = replace(log, weights=weights, in_test_file=None).subset(sample.in_training)
    return split_of(training_log, sample.kind, sample.seed)


def _best(candidates: list[Candidate], inner: Split, bench: Bench) -> dict[str, Candidate]:
    rough = {place: replace(each, is_rough=True) for place, each in enumerate(candidates)}
    outcome = experiment("tuning", inner, rough, inner.users_to_test(MOST_USERS, bench.settings.seed), bench)
    best: dict[str, Candidate] = {}
    for place in sorted(rough, key=lambda place: -outcome.lists[place].ndcg.mean()):  # ties keep their order
        best.setdefault(candidates[place].model.key, candidates[place])
    return best


def _middle(candidates: list[Candidate]) -> Candidate:
    """The candidate with the middle value of each parameter, or the earlier of two."""
    middles = {}
    for name in candidates[0].parameters:
        values = list(dict.fromkeys(each.parameters[name] for each in candidates))
        middles[name] = values[(len(values) - 1) // 2]
    return replace(candidates[0], parameters=middles)


def _usable(candidates: Iterable[Candidate], training: Training) -> list[Candidate]:
    return [each for each in candidates if not objection_to(each, training)]


def _without_trend(model: Model, grid: Grid, settings: Settings) -> Grid:
    """The grid with its trend pinned at 0. Asking for another is an error."""
    if any(settings.grid.get(f"{model.key}.{TREND}", ())):
        raise InputError(
            f"--grid {model.key}.{TREND} must be 0 here: trend needs one cut in time for the whole log. "
            "Leave it out, or use --split global-time."
        )
    return {**grid, TREND: (0,)} if TREND in grid else grid
