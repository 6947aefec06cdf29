"""The one ranking engine. Every model's scores are a product, taken a block of items at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from recgraph.arrays import Floats, Ints
from recgraph.recommend.rows import Rows, sparse_rows
from recgraph.recommend.top import LEAST_POSITIVE, Top, empty_top, merge, offer_product
from recgraph.recommend.workers import Workers

# A block's columns hold about this many entries, which suits the processor's cache.
BLOCK_ENTRIES = 1_000_000
NARROWEST_BLOCK, WIDEST_BLOCK = 128, 1024
TASKS_A_WORKER = 16


class Product(NamedTuple):
    """One model's scores for a block: users × features times features × the block's items."""

    model: str
    left: Rows
    right: Rows
    grain: float = 0.0  # where not 0, scores are rounded to multiples of this


class Scorer(Protocol):
    """Models that are fitted, know their users, and share work on each block."""

    @property
    def models(self) -> Sequence[str]: ...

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
    tops = {model: empty_top(np.full(history.shape[0], LEAST_POSITIVE), k) for model in scorer.models}
    blocks = blocks_of(degrees, scorer.heights)
    task_size = len(blocks) // (TASKS_A_WORKER * workers.count) + 1
    running: set[Future[dict[str, Top]]] = set()
    while blocks or running:
        while blocks and len(running) < workers.count:
            # What has come back so far tells the next task how high a score must be to matter.
            floors = {model: top.scores[:, -1].copy() for model, top in tops.items()}
            running.add(workers.executor.submit(rank_blocks, job, blocks[:task_size], floors))
            del blocks[:task_size]
        done, running = wait(running, return_when=FIRST_COMPLETED)
        for task in done:
            for model, top in task.result().items():
                merge(tops[model], top)
    return tops


def rank_blocks(job: Job, blocks: list[Ints], floors: dict[str, Floats]) -> dict[str, Top]:
    tops = {model: empty_top(floor, job.k) for model, floor in floors.items()}
    for items in blocks:
        seen = sparse_rows(job.item_viewers[items].T.tocsr())
        for model, left, right, grain in job.scorer.products(items):
            offer_product(tops[model], left, right, items, seen, grain)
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
