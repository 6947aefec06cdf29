"""The lists of `recommend`: for each user, for each item, for newcomers, or of each user's own items."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from recgraph.catalogue import AUDIENCES, BLEND
from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.evaluation.reach import own_items
from recgraph.graph.log import Log
from recgraph.models.blend.loops import Spans
from recgraph.models.blend.timelines import timelines_of
from recgraph.models.fitting import filler_for, fit_all
from recgraph.pipeline.choosing import Chooser, open_chooser
from recgraph.pipeline.fitting import Choice, choice_of, newcomers_server_for, server_for
from recgraph.progress import Progress
from recgraph.ranking.lists import scored_lists
from recgraph.ranking.top import NO_ITEM, Top
from recgraph.ranking.training import NO_ITEMS, Audience, Training
from recgraph.settings import Settings
from recgraph.stats.arrays import Ints, Texts
from recgraph.text import counted, first_few, listed

ROWS_A_BATCH = 1_000_000  # lists × k


@dataclass(frozen=True)
class Recommendations:
    choice: Choice
    batches: Iterator[pd.DataFrame]  # of rows of the lists. Each is ranked when it is asked for.


@dataclass(frozen=True)
class _Plan:
    """Whom the lists are for, and how to make them."""

    choice: Choice
    column: str | None  # that says whose each list is
    owners: Texts
    lists_for: Callable[[Ints], Top]  # from some places in `owners`


@contextmanager
def recommendations(
    log: Interactions,
    settings: Settings,
    progress: Progress,
    model: str | None = None,
    audience: str = "users",
    exclude: Sequence[str] = (),
) -> Iterator[Recommendations]:
    """Choose a model as a build does, or only the values of `model`, and offer its lists within the block."""
    if audience not in AUDIENCES:
        raise InputError(f"The lists can be for {listed(AUDIENCES, 'or')}, not for {audience!r}.")
    excluded = _excluded_items(log, exclude, progress)
    plans = {"users": _for_users, "items": _for_items, "newcomers": _for_newcomers, "again": _for_again}
    with open_chooser(log, settings, progress, model, is_for_users=audience == "users") as chooser:
        plan = plans[audience](chooser, model, excluded)
        yield Recommendations(plan.choice, _batches(plan, log, settings.k, progress))


def _for_users(chooser: Chooser, model: str | None, excluded: Ints) -> _Plan:
    log, bench, k = chooser.log, chooser.bench, chooser.bench.settings.k
    lists_for: Callable[[Audience], Top]
    if model in (None, BLEND) and chooser.follows_replay():
        server, choice = server_for(chooser, model)
        lists_for = partial(server.signals.lists_for, server.recipe, k=k)
    else:
        candidate, is_advised = chooser.candidate(model)
        choice, whole = choice_of(candidate, is_advised, was_asked_for=model is not None), chooser.whole
        with bench.progress.stage("fitting on the whole log"):
            (recommender,) = fit_all({"it": candidate}, whole, bench.settings, bench.workers).values()
        filling = recommender._replace(filler=filler_for(whole))
        lists_for = partial(scored_lists, filling, whole, k=k, workers=bench.workers)
    histories = Training(log)  # crawlers teach the model nothing, but they get a list
    return _Plan(choice, "user", log.user_ids, lambda users: lists_for(Audience(histories, users, excluded)))


def _for_items(chooser: Chooser, model: str | None, excluded: Ints) -> _Plan:
    server, choice = server_for(chooser, model)
    item_count, k = chooser.log.shape[1], chooser.bench.settings.k
    alone = timelines_of(np.arange(item_count), np.ones(item_count, np.bool_))

    def lists_for(items: Ints) -> Top:
        return server.signals.lists(server.recipe, alone, Spans(items, items + 1), k, excluded)

    return _Plan(choice, "given", chooser.log.item_ids, lists_for)


def _for_newcomers(chooser: Chooser, model: str | None, excluded: Ints) -> _Plan:
    server, choice = newcomers_server_for(chooser, model)
    no_history, k = timelines_of(np.empty(0, np.int32), np.empty(0, np.bool_)), chooser.bench.settings.k

    def lists_for(zero: Ints) -> Top:
        return server.signals.lists(server.for_newcomers, no_history, Spans(zero, zero), k, excluded)

    return _Plan(choice, None, np.array([""], np.object_), lists_for)


def _for_again(chooser: Chooser, model: str | None, excluded: Ints) -> _Plan:
    log, k = chooser.log, chooser.bench.settings.k
    if model is not None:
        raise InputError("--for again lists each user's own items, so it takes no --model.")
    if log.starts_edge.all():
        raise InputError(
            "--for again lists what users choose repeatedly, and nothing repeats in this log. "
            "Use a log with a row for each event, or --for users."
        )
    order = "most often first" if log.times is None else "on most days first, with ties to the latest"
    choice = Choice("again", {}, False, False, f"Each list has the user's own items: those chosen {order}.")
    histories = Training(log)
    return _Plan(
        choice, "user", log.user_ids, lambda users: own_items(Audience(histories, users, excluded), k)
    )


def _excluded_items(log: Interactions, ids: Sequence[str], progress: Progress) -> Ints:
    """The items that may not be listed. An id that the log lacks may be a slip, so it is named."""
    numbers = pd.Index(log.item_ids).get_indexer(pd.Index(ids)).astype(np.int32) if ids else NO_ITEMS
    if unknown := [item for item, number in zip(ids, numbers.tolist(), strict=True) if number < 0]:
        missing = f"The log lacks {counted(len(unknown), 'item')} of --exclude: {first_few(unknown)}."
        if len(unknown) == len(ids):
            raise InputError(f"{missing} Give the ids of the log, not titles.")
        progress.note(missing)
    return np.unique(numbers[numbers >= 0])


def _batches(plan: _Plan, log: Interactions, k: int, progress: Progress) -> Iterator[pd.DataFrame]:
    titles = Log(log).titles
    everyone, batch_size = np.arange(len(plan.owners), dtype=np.int32), ROWS_A_BATCH // k
    with progress.stage("listing") as advance:
        for start in range(0, len(everyone), batch_size):
            owners = everyone[start : start + batch_size]
            top = plan.lists_for(owners)
            rows, places = np.nonzero(top.items != NO_ITEM)
            items = top.items[rows, places]
            whose = {plan.column: plan.owners[owners[rows]]} if plan.column else {}
            picks = {"item": log.item_ids[items], "rank": places + 1, "title": titles[items]}
            advance(len(owners) / len(everyone))
            yield pd.DataFrame({**whose, **picks, "score": top.scores[rows, places]})
