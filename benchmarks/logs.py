"""Seeded logs of stated shapes, with skewed degrees and tastes for the models to find."""

import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np

from recgraph.stats.arrays import Floats, Ints

TASTES = 40
IN_TASTE = 0.5  # the share of a user's rows drawn from the items of their own taste
TEN_YEARS = 10 * 365 * 86_400


@dataclass(frozen=True)
class Shape:
    """The item of rank r is drawn in proportion to (r + `offset`)^−`exponent`."""

    users: int
    items: int
    rows: int
    offset: float
    exponent: float
    crawler_items: int = 0  # those of one more user
    stay: float = TEN_YEARS / 40  # the mean seconds from when a user joins to one of their rows


SHAPES = {
    "200k": Shape(4_000, 3_000, 200_000, offset=50, exponent=1.1),
    "crawled": Shape(4_000, 3_000, 200_000, offset=50, exponent=1.1, crawler_items=200_000),
    "300k": Shape(5_000, 5_000, 300_000, offset=50, exponent=1.1),
    "wide": Shape(300, 90_000, 200_000, offset=2_000, exponent=1.0),
    "square": Shape(50_000, 10_000, 1_000_000, offset=50, exponent=1.0),
    # As skewed as ML-25M, where the top item has half the users and the median item a handful.
    "25m": Shape(162_000, 59_000, 25_000_000, offset=700, exponent=2.2),
    # Harder: under Zipf's law even the rarest items have dozens of users, so most pairs co-occur.
    "25m-zipf": Shape(162_000, 59_000, 25_000_000, offset=30, exponent=1.0),
    "sparse": Shape(2_000_000, 1_000_000, 10_000_000, offset=10, exponent=1.0),
    "sessions": Shape(2_000_000, 50_000, 8_000_000, offset=10, exponent=1.0, stay=300),
    "100m": Shape(480_000, 100_000, 100_000_000, offset=700, exponent=2.0),
}


def written(name: str, folder: Path) -> Path:
    """The log as a CSV file, made once."""
    path = folder / f"{name}.csv"
    if not path.exists():
        rng, shape = np.random.default_rng(0), SHAPES[name]
        users, items = edges_of(shape, rng)
        users = np.append(users, np.full(shape.crawler_items, shape.users))
        items = np.append(items, np.arange(shape.crawler_items))
        joined = rng.integers(10**9, 10**9 + TEN_YEARS, users.max() + 1)
        times = joined[users] + rng.exponential(shape.stay, len(users)).astype(np.int64)
        table = {"user": users, "item": items, "rating": rng.integers(1, 11, len(users)) / 2, "time": times}
        unfinished = path.with_suffix(".part")
        duckdb.connect().register("log", table).table("log").write_csv(str(unfinished))
        unfinished.replace(path)
    return path


def edges_of(shape: Shape, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Exactly `shape.rows` distinct pairs, in which every user and every item appears."""
    activity = rng.lognormal(sigma=1.1, size=shape.users)
    appeal = (np.arange(shape.items) + shape.offset) ** -shape.exponent

    def drawn(weights: Floats, size: int) -> Ints:
        return np.repeat(np.arange(len(weights)), rng.multinomial(size, weights / weights.sum()))

    def pairs_for(users: Ints) -> Ints:
        items = rng.permutation(drawn(appeal, len(users)))
        of_own_taste = np.minimum(items - items % TASTES + users % TASTES, shape.items - 1)
        return users * shape.items + np.where(rng.random(len(users)) < IN_TASTE, of_own_taste, items)

    pairs = rng.permutation(drawn(activity, shape.items)) * shape.items + np.arange(shape.items)
    more = pairs_for(np.arange(shape.users))
    while len(more):
        pairs = np.sort(np.concatenate([pairs, more]), kind="stable")
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        more = pairs_for(drawn(activity, shape.rows - len(pairs)))
    users, ranks = np.divmod(pairs, shape.items)
    return users, rng.permutation(shape.items)[ranks]


if __name__ == "__main__":
    print(written(sys.argv[1], Path(sys.argv[2])))
