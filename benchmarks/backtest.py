"""Scores the advice on a future that it was not shown: `backtest.py LOG...`. See docs/advice.md."""

import statistics
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from timing import row, table

from recgraph.data.interactions import Interactions
from recgraph.data.load import load
from recgraph.data.sources.locating import locate
from recgraph.evaluation.metrics import Lists, Truth
from recgraph.evaluation.splits import split_of
from recgraph.models import trend
from recgraph.pipeline.recommending import recommendations
from recgraph.progress import Progress
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience
from recgraph.settings import Settings

FUTURES = {"70% to 85%": (0.70, 0.85), "85% to the end": (0.85, 1.0)}  # of the edges, in the order of time


def scores_between(log: Interactions, start: float, end: float) -> tuple[str, float, float]:
    """The model advised by what came before `start`, its nDCG from then to `end`, and the yardstick's."""
    assert log.times is not None
    known = log.subset(log.times < end)
    assert known.times is not None
    split = split_of(replace(known, in_test_file=known.times >= start), "random", seed=0)
    audience, k = Audience(split.training, split.eligible_users), Settings().k
    truth = Truth(audience.history, split.held_out[audience.users], split.training.item_degrees, k)

    advice = recommendations(log.subset(log.times < start), Settings(), Progress())
    listed = pd.concat(advice.batches)
    users = np.searchsorted(known.user_ids, listed["user"].to_numpy())
    lists = np.full((known.shape[0], k), NO_ITEM)
    lists[users, listed["rank"] - 1] = np.searchsorted(known.item_ids, listed["item"].to_numpy())
    yardstick = trend.fit(split.training, trend.MOMENTUM_MEMORY).lists(audience, k)
    advised_ndcg, yardstick_ndcg = (
        float(Lists(each, truth).ndcg.mean()) for each in (lists[audience.users], yardstick)
    )
    return advice.model, advised_ndcg, yardstick_ndcg


def main(names: list[str]) -> None:
    table("Log", *FUTURES)
    ratios = []
    for name in names:
        settings = Settings(data=name)
        loaded = load(locate(settings), settings)
        log = loaded.log
        if log.times is None:
            sys.exit(f"{name} has no times.")
        times = np.append(np.sort(log.times[log.starts_edge]), np.inf)
        cells = []
        for shares in FUTURES.values():
            start, end = (times[int(share * (len(times) - 1))] for share in shares)
            model, advised, yardstick = scores_between(log, start, end)
            ratios.append(advised / yardstick)
            cells.append(f"{ratios[-1]:.2f} (`{model}`)")
        row(loaded.dataset.name, *cells)
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.3f}, worst {min(ratios):.2f}.")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
