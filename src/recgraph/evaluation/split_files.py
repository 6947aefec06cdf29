"""The split as two CSV files, so that an outside model can train on the edges that a build trains on."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from recgraph.data.interactions import Interactions
from recgraph.evaluation.splits import split_of
from recgraph.settings import Settings
from recgraph.stats.arrays import Bools

ROWS_A_CHUNK = 500_000


def split_files(log: Interactions, settings: Settings) -> dict[str, Iterable[bytes]]:
    split = split_of(log, settings.split, settings.seed)
    return {"train.csv": _csv(log, split.training.events), "test.csv": _csv(log, split.in_held_out)}


def _csv(log: Interactions, chosen: Bools) -> Iterator[bytes]:
    events = np.flatnonzero(chosen)
    for start in range(0, max(len(events), 1), ROWS_A_CHUNK):
        rows = events[start : start + ROWS_A_CHUNK]
        table = pd.DataFrame({"user": log.user_ids[log.users[rows]], "item": log.item_ids[log.items[rows]]})
        for name, values in (("weight", log.weights), ("time", log.times)):
            if values is not None:
                whole = values[rows].astype(np.int64)
                table[name] = whole if np.array_equal(whole, values[rows]) else values[rows]
        yield table.to_csv(index=False, header=start == 0, lineterminator="\n").encode()
