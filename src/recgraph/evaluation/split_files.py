"""The split as two CSV files, so that an outside model can train on the edges that a build trains on."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from recgraph.data.cleaning.people import PEOPLE_MARK
from recgraph.data.interactions import Interactions
from recgraph.data.spelling.time_units import in_seconds
from recgraph.evaluation.main_split import main_split
from recgraph.settings import Settings
from recgraph.spreadsheet import guarded
from recgraph.stats.arrays import Bools, Floats, Texts

ROWS_A_CHUNK = 500_000


def split_files(log: Interactions, settings: Settings) -> dict[str, Iterable[bytes]]:
    """Each file's name and bytes. The test file holds only the edges that count as hits."""
    split = main_split(log, settings).split
    log = replace(split.log, user_ids=_guarded(split.log.user_ids), item_ids=_guarded(split.log.item_ids))
    in_test = log.whole_edges(split.starts_hit_edge)
    files = {"train.csv": split.in_training, "test.csv": in_test}
    with_dates = log.times is not None and any(_would_be_misread(log.times[rows]) for rows in files.values())
    return {name: _csv(log, rows, with_dates) for name, rows in files.items()}


def _would_be_misread(seconds: Floats) -> bool:
    """Tell whether bare seconds would be taken for strays or for another unit, as those near 1970 may be."""
    return not np.array_equal(in_seconds(seconds.copy())[0], seconds)


def _guarded(texts: Texts) -> Texts:
    """The texts, with an apostrophe before any that a spreadsheet would run as a formula."""
    return np.array([guarded(text) for text in texts.tolist()], np.object_)


def _csv(log: Interactions, chosen: Bools, with_dates: bool) -> Iterator[bytes]:
    events = np.flatnonzero(chosen)
    for start in range(0, max(len(events), 1), ROWS_A_CHUNK):
        rows = events[start : start + ROWS_A_CHUNK]
        table = pd.DataFrame({"user": log.user_ids[log.users[rows]], "item": log.item_ids[log.items[rows]]})
        for name, values in (("weight", log.weights), ("time", log.times)):
            if values is not None:
                whole = values[rows].astype(np.int64)
                table[name] = whole if np.array_equal(whole, values[rows]) else values[rows]
        if with_dates and log.times is not None:  # the reader prefers this name to `time`
            moments = (log.times[rows] * 1e6).round().astype("datetime64[us]")
            table["datetime"] = np.datetime_as_string(moments)
        if log.items_are_people:
            table[PEOPLE_MARK] = 1
        yield table.to_csv(index=False, header=start == 0, lineterminator="\n").encode()
