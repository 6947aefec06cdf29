"""The one ranking engine. Every model's scores are a product, taken a block of items at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.top import LEAST_POSITIVE, Top, empty_top, merge, offer_product
from recgraph.ranking.workers import Workers
from recgraph.stats.arrays import Floats, Ints

# A block's columns hold about this many entries, which suits the processor's cache.
BLOCK_ENTRIES = 1_000_000
NARROWEST_BLOCK, WIDEST_BLOCK = 128, 1024
TASKS_A_WORKER = 16

Twins: TypeAlias = tuple[str, ...]  # the names of one or more models


class Product(NamedTuple):
    """Scores for a block: users × features times features × the block's items.

    Models with the same `right` are twins, and take turns in `left`: a row for each, user by user.
    The second then finds what it needs of `right` still in the processor's cache.
    """

    twins: Twins
    left: Rows
    right: Rows
    grain: float = 0.0  # where not 0, scores are rounded to multiples of this


class Scorer(Protocol):
    """Models that are fitted, know their users, and share work on each block."""

    @property
    def models(self) -> Sequence[Twins]: ...

    @property
    def heights(self) -> Ints:
        """For each item, about how many entries its column of the right factor has."""

    def products(self, items: Ints) -> Iterator[Product]: ...


@dataclass(frozen=True)
class Job:
    scorer: Scorer
    item_viewers: csr_array  # items × the ranked users: who has seen what
    k: int


def ranked(scorer: Scorer, history: csr_array, degrees: Ints, k: int, workers: Workers) -> dict[str, Top]:
    """For each model and each row of `history`, the k unseen items of highest positive score."""
    job = workers.share(Job(scorer, history.T.tocsr(), k))
    user_count = history.shape[0]
    tops = {twins: empty_top(np.full(len(twins) * user_count, LEAST_POSITIVE), k) for twins in scorer.models}
    blocks = blocks_of(degrees, scorer.heights)
    task_size = len(blocks) // (TASKS_A_WORKER * workers.count) + 1
    running: set[Future[dict[Twins, Top]]] = set()
    while blocks or running:
        while blocks and len(running) < workers.count:
            # What has come back so far tells the next task how high a score must be to matter.
            floors = {twins: top.scores[:, -1].copy() for twins, top in tops.items()}
            running.add(workers.executor.submit(rank_blocks, job, blocks[:task_size], floors))
            del blocks[:task_size]
        done, running = wait(running, return_when=FIRST_COMPLETED)
        for task in done:
            for twins, top in task.result().items():
                merge(tops[twins], top)
    return {
        model: Top(top.items[turn :: len(twins)], top.scores[turn :: len(twins)])
        for twins, top in tops.items()
        for turn, model in enumerate(twins)
    }


def rank_blocks(job: Job, blocks: list[Ints], floors: dict[Twins, Floats]) -> dict[Twins, Top]:
    tops = {twins: empty_top(floor, job.k) for twins, floor in floors.items()}
    for items in blocks:
        seen = sparse_rows(job.item_viewers[items].T.tocsr())
        for twins, left, right, grain in job.scorer.products(items):
            offer_product(tops[twins], left, right, items, seen, grain)
    return tops


def blocks_of(degrees: Ints, heights: Ints) -> list[Ints]:
    """The training items, in blocks of like popularity, from both ends of that order inward.

    Most models favour one end, so lists fill early with items that later blocks cannot beat.
    """
    items = np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)].astype(np.int32)
    entries = np.cumsum(heights[items])
    blocks, start = [], 0
    while start < len(items):
        fitting = int(np.searchsorted(entries, entries[start] + BLOCK_ENTRIES)) - start
        width = min(max(fitting - fitting % NARROWEST_BLOCK, NARROWEST_BLOCK), WIDEST_BLOCK)
        blocks.append(items[start : start + width])
        start += width
    return [blocks[-(turn + 1) // 2 if turn % 2 else turn // 2] for turn in range(len(blocks))]
