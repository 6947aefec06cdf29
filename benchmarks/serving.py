"""Times `recgraph.fit` on a log, and the answers of its model. Each line of output is a cell of a table."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import recgraph

VISITS = 1_000
LONGEST_HISTORY = 2_000


def seconds_of(function: Callable[[Any], object], argument: Any) -> float:
    start = time.perf_counter()
    function(argument)
    return time.perf_counter() - start


def main(data: str) -> None:
    start = time.perf_counter()
    model = recgraph.fit(data)
    print(f"{time.perf_counter() - start:.1f} s")

    log, rng = recgraph.read(data), np.random.default_rng(0)
    chosen = log.item_ids[log.matrix.indices]  # an item for each edge, so that draws follow popularity
    rows = log.matrix.indptr
    of_users = [chosen[rows[user] : rows[user + 1]] for user in rng.integers(len(rows) - 1, size=VISITS)]
    of_any_length = [rng.choice(chosen, length) for length in rng.integers(1, LONGEST_HISTORY + 1, VISITS)]
    observing = []
    for histories, percentile in ((of_users, 50), (of_any_length, 99)):
        listing = []
        for history in histories:
            listing.append(seconds_of(model.recommend, history.tolist()))
            observing.append(seconds_of(model.observe, [history[-1]]))
        print(f"{1e3 * np.percentile(listing, percentile):.2f} ms")
    print(f"{1e6 * np.mean(observing):.0f} µs")


if __name__ == "__main__":
    main(sys.argv[1])
