"""The model for lists that keep up, fitted on the whole log."""

import math
from dataclasses import dataclass, replace

import numpy as np

from recgraph.catalogue import BLEND, FRESH, MODELS, Parameters, models_of, name_of
from recgraph.claims.replay import weighs_history
from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.evaluation.replay import recipes_from
from recgraph.models.blend.counts import RunningCounts
from recgraph.models.blend.pairs import MOST_NEIGHBOURS, NewRows, no_neighbours, with_rows
from recgraph.models.blend.recipes import Nearest, Plain
from recgraph.models.blend.signals import Signals
from recgraph.models.blend.study import study_of
from recgraph.models.fitting import Candidate, fit_all
from recgraph.models.nearest import nearest_under
from recgraph.models.serving import FittedModel, Server
from recgraph.models.trend import MOMENTUM_MEMORY
from recgraph.pipeline.choosing import Chooser, open_chooser
from recgraph.progress import Progress
from recgraph.ranking.training import NO_ITEMS
from recgraph.settings import Settings
from recgraph.text import plain


@dataclass(frozen=True)
class Choice:
    """Which model makes some lists."""

    model: str  # a key of the catalogue, or FRESH
    parameters: Parameters
    is_advised: bool  # if not, it was asked for, or it is the plain list of a log that supports no advice
    is_plain: bool  # whether everyone gets the same list, but for what they have
    description: str  # in whole sentences


def fitted_model(
    log: Interactions, settings: Settings, progress: Progress, model: str | None = None
) -> FittedModel:
    with open_chooser(log, settings, progress, model, is_for_users=False) as chooser:
        server, choice = server_for(chooser, model)
    ids = log.item_ids.tolist()
    return FittedModel(
        server, ids, log.titles, settings.k, choice.model, choice.parameters, choice.description
    )


def server_for(chooser: Chooser, model: str | None) -> tuple[Server, Choice]:
    """Fit `model`, or else what the replay advises or, where there is none, what the main test advises."""
    if chooser.replay and model in (None, BLEND):
        return _from_replay(chooser, model)
    candidate, is_advised = chooser.candidate(model)
    choice = choice_of(candidate, is_advised, was_asked_for=model is not None)
    description = choice.description
    if not chooser.replay:
        description += " The log has no replay to choose a blend by."
    if not choice.is_plain:
        description += f" A list goes by each item's {MOST_NEIGHBOURS} nearest under that model."
    return _from_nearest(chooser, candidate), replace(choice, description=description)


def newcomers_server_for(chooser: Chooser, model: str | None) -> tuple[Server, Choice]:
    """As `server_for`, where only the plain list for an empty history is wanted."""
    if model is not None and model not in models_of("plain"):
        raise InputError(
            f"A newcomer has no history for {model} to go by. Leave out --model, or name a plain list."
        )
    if chooser.replay and model is None:
        server, choice = _from_replay(chooser, FRESH)
        return server, replace(choice, is_advised=True)
    candidate, is_advised = chooser.candidate(model)
    if candidate.model.family != "plain":  # the list that would fill its lists
        trending = Candidate(MODELS["trending"], {"memory": MOMENTUM_MEMORY})
        candidate = trending if chooser.whole.has_trend else Candidate(MODELS["popularity"])
    choice = choice_of(candidate, is_advised=False, was_asked_for=True)
    return _from_nearest(chooser, candidate), replace(choice, is_advised=is_advised)


def choice_of(candidate: Candidate, is_advised: bool, was_asked_for: bool) -> Choice:
    key, is_plain = candidate.model.key, candidate.model.family == "plain"
    name = _with_values(name_of(key) if key in MODELS else key, candidate.parameters)
    if is_advised or was_asked_for:
        description = f"The lists are from {name}{', which is the advised model' if is_advised else ''}."
    else:
        description = (
            f"No model is advised: the log gives too little to compare them on. The lists are from {name}."
        )
    return Choice(key, candidate.parameters, is_advised, is_plain, description)


def _from_replay(chooser: Chooser, model: str | None) -> tuple[Server, Choice]:
    key = model or chooser.advised_by_replay()
    with chooser.bench.progress.stage("fitting on the whole log"):
        recipes = recipes_from(chooser.whole, chooser.bench.settings.seed)
        signals = study_of(chooser.whole).now.signals(
            NO_ITEMS if key == FRESH else np.arange(chooser.log.shape[1])
        )
    parameters = {"memory": recipes.memory} if key == FRESH else recipes.blend.weights
    name = _with_values(name_of(key), parameters if key == FRESH else {})
    description = f"The lists are from {name}{'' if model else ', which the replay advises'}."
    server = Server(signals, recipes.fresh if key == FRESH else recipes.blend, recipes.fresh)
    is_plain = key == FRESH or not weighs_history(recipes.blend.weights)
    return server, Choice(key, parameters, model is None, is_plain, description)


def _from_nearest(chooser: Chooser, candidate: Candidate) -> Server:
    whole, bench, item_count = chooser.whole, chooser.bench, chooser.log.shape[1]
    neighbours = no_neighbours(item_count, half_lives=[math.inf])
    if candidate.model.family == "plain":
        counts = RunningCounts(whole.stream, [candidate.parameters.get("memory", math.inf)])
        return Server(Signals(counts, neighbours), Plain(0), Plain(0))
    with bench.progress.stage("finding each item's nearest"):
        (recommender,) = fit_all({"it": candidate}, whole, bench.settings, bench.workers).values()
        nearest = nearest_under(recommender, whole, bench.workers)
    neighbours = with_rows(neighbours, [NewRows(0, np.arange(item_count), nearest)])
    counts = RunningCounts(whole.stream, [MOMENTUM_MEMORY if whole.has_trend else math.inf])
    return Server(Signals(counts, neighbours), Nearest(), Plain(0))


def _with_values(name: str, parameters: Parameters) -> str:
    values = ", ".join(f"{parameter} {plain(value)}" for parameter, value in parameters.items())
    return f"{name} ({values})" if values else name
