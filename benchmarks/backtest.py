"""Scores the advice on futures that it was not shown: `backtest.py LOG...`. See docs/advice.md."""

import statistics
import sys
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from timing import row, table

from recgraph.data.interactions import Interactions
from recgraph.data.load import load
from recgraph.data.sources.locating import locate
from recgraph.evaluation.main_split import LEAST_USERS
from recgraph.evaluation.metrics import Lists, Truth
from recgraph.evaluation.replay import mean_ndcg, replay_of
from recgraph.evaluation.splits import Split, split_of
from recgraph.models import trend
from recgraph.models.blend.questions import Questions, moments_of
from recgraph.models.blend.recipes import SIGNALS, USUAL_TREND, Candidates, Plain
from recgraph.models.blend.study import study_of
from recgraph.pipeline.fitting import fitted_model
from recgraph.pipeline.recommending import recommendations
from recgraph.progress import Progress
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import NO_ITEMS, Audience
from recgraph.settings import Settings

FUTURES = {"70% to 85%": (0.70, 0.85), "85% on": (0.85, 1.0)}  # of the edges, in the order of time
K = Settings().k


class Result(NamedTuple):
    model: str
    ratio: float  # of its nDCG to the yardstick's


def once(past: Interactions, split: Split) -> Result | None:
    """Score the lists of `recommend` on all that their users go on to choose, beside one trending list."""
    if len(split.eligible_users) < LEAST_USERS:
        return None
    log, audience = split.log, Audience(split.training, split.eligible_users)
    with recommendations(past, Settings(), Progress()) as advice:
        rows = pd.concat(advice.batches)
    lists = np.full((log.shape[0], K), NO_ITEM)
    users = np.searchsorted(log.user_ids, rows["user"].to_numpy())
    lists[users, rows["rank"] - 1] = np.searchsorted(log.item_ids, rows["item"].to_numpy())

    truth = Truth(audience.history, split.held_out[audience.users], split.training.item_degrees, K)
    yardstick = trend.fit(split.training, trend.MOMENTUM_MEMORY).lists(audience, K).items
    ratio = Lists(lists[audience.users], truth).ndcg.mean() / Lists(yardstick, truth).ndcg.mean()
    return Result(advice.choice.model, float(ratio))


def replay(past: Interactions, split: Split) -> Result | None:
    """Play the future to the model of `fit`, beside the fresh list whose memory is best in hindsight."""
    future = replay_of(split)
    if future is None:
        return None
    model, item_ids, later = fitted_model(past, Settings(), Progress()), split.log.item_ids, future.later
    questions, played = moments_of(future.past, later, seed=0), 0
    lists = np.full((len(questions.users), K), NO_ITEM)
    for question, time in enumerate(questions.times):
        while later.times[played] < time:
            model.observe(item_ids[later.items[played : later.clocks[played]]])
            played = later.clocks[played]
        picks = model.recommend([item_ids[moment] for moment in _history_of(question, questions)])
        lists[question, : len(picks)] = np.searchsorted(item_ids, [pick.item for pick in picks])

    memories = range(SIGNALS.index(USUAL_TREND) + 1)
    signals = study_of(future.training).now.signals(NO_ITEMS)
    candidates = Candidates.joined(
        list(signals.candidates_along(later, questions, dict.fromkeys(memories, K)))
    )
    yardstick = max(mean_ndcg(Plain(memory).lists(candidates, K).items, questions) for memory in memories)
    return Result(model.name, mean_ndcg(lists, questions) / yardstick)


def _history_of(question: int, questions: Questions) -> list[np.ndarray]:
    """The items of each moment before the question."""
    start, stop = questions.histories.starts[question], questions.histories.stops[question]
    moment_starts = np.unique(questions.timelines.moment_starts[start:stop])
    return np.split(questions.timelines.items[start:stop], moment_starts[1:] - start)


def futures_of(log: Interactions) -> list[tuple[Interactions, Split]]:
    """For each future, the log before it, and a split that holds the future out."""
    assert log.times is not None
    edge_times, futures = np.append(np.sort(log.times[log.starts_edge]), np.inf), []
    for shares in FUTURES.values():
        start, end = (edge_times[int(share * (len(edge_times) - 1))] for share in shares)
        known = replace(log, in_test_file=None).subset(log.times < end)
        futures.append((log.subset(log.times < start), split_of(known, "global-time", seed=0, cut=start)))
    return futures


def main(names: list[str]) -> None:
    tests = {"Once": once, "Replay": replay}
    table("Log", *(f"{test}, {future}" for test in tests for future in FUTURES))
    ratios: dict[str, list[float]] = {test: [] for test in tests}
    for name in names:
        settings = Settings(data=name)
        loaded = load(locate(settings), settings)
        if loaded.log.times is None:
            sys.exit(f"{name} has no times.")
        futures, cells = futures_of(loaded.log), []
        for test, score in tests.items():
            for result in (score(past, split) for past, split in futures):
                cells.append(f"{result.ratio:.2f} (`{result.model}`)" if result else "too few users")
                ratios[test] += [result.ratio] if result else []
        row(loaded.dataset.name, *cells)
    print()
    for test, found in ratios.items():
        if found:
            print(f"{test}: geometric mean {statistics.geometric_mean(found):.2f}, worst {min(found):.2f}.")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
