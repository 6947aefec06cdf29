"""Times reading ML-1M's ratings.dat beside pandas, and a file ten times as long: `reading.py WORK_FOLDER`."""

import sys
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

from recgraph.data.load import load
from recgraph.data.sources.locating import locate
from recgraph.settings import Settings

COPIES = 10
REPEATS = 3


def seconds_to_load(path: Path) -> float:
    settings = Settings(data=str(path))
    return min(timeit.repeat(lambda: load(locate(settings), settings), number=1, repeat=REPEATS))


def main(folder: Path) -> None:
    settings = Settings(data="ml-1m")
    log = load(locate(settings), settings).log
    assert log.weights is not None
    assert log.times is not None
    # Written out again, since the edition may be a zip. Each copy has users of its own.
    columns = log.user_ids[log.users], log.item_ids[log.items], log.weights, log.times
    rows = np.column_stack([column.astype(np.int64) for column in columns])
    once, longer = folder / "ratings.dat", folder / "longer.dat"
    for path, copies in ((once, 1), (longer, COPIES)):
        with path.open("w") as file:
            for copy in range(copies):
                np.savetxt(file, rows + np.array([copy * log.shape[0], 0, 0, 0]), "%d", "::")
    ours, ours_longer = seconds_to_load(once), seconds_to_load(longer)
    theirs = min(
        timeit.repeat(
            lambda: pd.read_csv(once, sep="::", header=None, engine="python"), number=1, repeat=REPEATS
        )
    )
    print(
        f"Reading ratings.dat takes {ours:.2f} s, and pandas {theirs / ours:.1f} times as long. "
        f"{COPIES} times the rows take {ours_longer / ours:.1f} times as long."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
