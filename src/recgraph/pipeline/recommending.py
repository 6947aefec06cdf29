"""Every user's list from the advised model, fitted on the whole log."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from recgraph.catalogue import MODELS, Parameters
from recgraph.claims import plain_list
from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.evaluation.contest import contest_numbers
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.main_split import main_split
from recgraph.evaluation.scores import brief_scores, table_numbers
from recgraph.evaluation.splits import Split
from recgraph.evaluation.tuning import candidates_for, objections_on, tuned
from recgraph.graph.crawlers import crawlers_in
from recgraph.models.fitting import Candidate, fit_all, objection_to
from recgraph.pipeline.evaluating import advice_on
from recgraph.progress import Progress, part_of
from recgraph.ranking.lists import lists_of
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience, Training, training_on
from recgraph.ranking.workers import open_workers
from recgraph.settings import Settings

ROWS_A_BATCH = 1_000_000  # users × k


@dataclass(frozen=True)
class Recommendations:
    model: str
    parameters: Parameters
    is_advised: bool  # if not, it was asked for, or it is the plain list of a log that supports no advice
    batches: Iterator[pd.DataFrame]  # of user, item, rank and title. Each is ranked when it is asked for.


def recommendations(
    log: Interactions, settings: Settings, progress: Progress, model: str | None = None
) -> Recommendations:
    """Choose a model and its values as a build does, or only the values of `model`, and list for everyone."""
    if model is not None and model not in MODELS:
        raise InputError(f"There is no model {model!r}. --model takes one of {', '.join(MODELS)}.")
    split = main_split(log, settings).split
    whole = training_on(log, ~crawlers_in(log)[log.users], split.has_trend)
    with open_workers(settings.scheduler) as workers:
        bench = Bench(settings, workers, progress)
        if model is None:
            candidate, is_advised = _advised(split, whole, bench)
        else:
            candidate, is_advised = _asked_for(model, split, whole, bench), False
    batches = _batches(candidate, log, whole, settings, progress)
    return Recommendations(candidate.model.key, candidate.parameters, is_advised, batches)


def _asked_for(model: str, split: Split, whole: Training, bench: Bench) -> Candidate:
    """The model with its tuned values, among those that can be fitted on the `whole` log."""
    candidates = candidates_for(whole, bench.settings)
    if model not in candidates:
        reason = objections_on(whole, bench.settings)[model]
        raise InputError(f"--model {model} cannot be fitted here, since {reason}. Choose another.")
    return tuned(split, {model: candidates[model]}, bench).chosen[model]


def _advised(split: Split, whole: Training, bench: Bench) -> tuple[Candidate, bool]:
    """The candidate that a build advises or, failing that, the plain list; and whether it is the first."""
    chosen = tuned(split, candidates_for(split.training, bench.settings), bench).chosen
    chosen = {key: each for key, each in chosen.items() if not objection_to(each, whole)}
    main = experiment("testing the models", split, chosen, bench.settings.eval_users, bench)
    scores = {key: brief_scores(lists) for key, lists in main.lists.items()}
    numbers = contest_numbers(main, chosen) | table_numbers(scores)
    model = advice_on(split, numbers)
    return chosen[model or plain_list(numbers)], model is not None


def _batches(
    candidate: Candidate, log: Interactions, whole: Training, settings: Settings, progress: Progress
) -> Iterator[pd.DataFrame]:
    """Fit the candidate, then list for one batch of users at a time."""
    key = candidate.model.key
    # Crawlers teach the model nothing, but they get a list.
    histories = Training(log)
    users, batch_size = np.arange(log.shape[0]), ROWS_A_BATCH // settings.k
    titles = np.full(log.shape[1], "", np.object_)
    titles[list(log.titles)] = list(log.titles.values())
    with open_workers(settings.scheduler) as workers, progress.stage("listing for every user") as advance:
        fitted = fit_all({key: candidate}, whole, settings, workers)
        for start in range(0, len(users), batch_size):
            audience = Audience(histories, users[start : start + batch_size])
            advance_batch = part_of(advance, len(audience.users) / len(users))
            lists = lists_of(fitted, whole, audience, settings.k, workers, advance_batch)[key]
            rows, places = np.nonzero(lists != NO_ITEM)
            user_ids, items = log.user_ids[audience.users[rows]], lists[rows, places]
            yield pd.DataFrame(
                {"user": user_ids, "item": log.item_ids[items], "rank": places + 1, "title": titles[items]}
            )
