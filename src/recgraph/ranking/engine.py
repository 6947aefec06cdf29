"""The one ranking engine. A model's scores are a product, which is taken a block of items at a time."""

import math
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from recgraph.progress import Advance
from recgraph.ranking.rows import Rows, sparse_rows
from recgraph.ranking.top import EMPTY, Block, LeftFactor, Top, floor_keys, left_factor, offer_product, top_of
from recgraph.ranking.training import Audience
from recgraph.ranking.workers import WAIT_SECONDS, Workers
from recgraph.stats.arrays import Floats, Ints

# A block's columns hold about this many entries, which suits the processor's cache.
BLOCK_ENTRIES = 1_000_000
NARROWEST_BLOCK, WIDEST_BLOCK = 128, 8_192
MOST_TASKS_A_WORKER = 64

Heaps: TypeAlias = list[Ints]  # for each product, the keys of its running lists: outputs × users × k


class Output(NamedTuple):
    """One set of lists. Its scores are those of a product, times a positive scale for each item, if any."""

    name: Hashable
    scales: Floats | None = None
    only_for: Ints | None = None  # users of the log. Everyone else's list is left empty.


@dataclass(frozen=True)
class Left:
    """The left factors that share a right one, and the lists that are made from them.

    Their rows are interleaved user by user, and each factor is called a turn. A user's later turns then find
    the right factor's rows already in the processor's cache.
    """

    rows: Rows  # (users × turns) × features
    outputs: Sequence[Sequence[Output]]  # of each turn
    noise: Floats | float = 0.0  # for each user, the highest score that counts as 0

    @cached_property
    def factor(self) -> LeftFactor:
        turns = np.cumulative_sum([len(outputs) for outputs in self.outputs], include_initial=True)
        return left_factor(self.rows, turns)


class Scorer(Protocol):
    """Products of users × features and features × items, which share work on each block of items."""

    @property
    def lefts(self) -> Sequence[Left]: ...

    @property
    def items(self) -> Ints:
        """The items that it can score, most popular first."""

    @property
    def heights(self) -> Ints:
        """For each of those items, about how many entries its column of a right factor has."""

    def rights(self, block: slice) -> Iterator[Rows]:
        """For each of `lefts`, the right factor's columns for that run of `items`."""


@dataclass(frozen=True)
class Job:
    """The data that every task needs. It is sent to a cluster's workers only once."""

    scorer: Scorer
    item_viewers: csr_array  # items × the ranked users: who has seen what


def ranked(
    scorer: Scorer, audience: Audience, k: int, workers: Workers, advance: Advance
) -> dict[Hashable, Top]:
    """For each output and each user, the k unseen items of highest positive score."""
    job = workers.share(Job(scorer, audience.history.T.tocsr()))
    floors = [_first_floors(left, audience.users) for left in scorer.lefts]
    tasks = _tasks_of(blocks_of(scorer.heights), MOST_TASKS_A_WORKER * workers.count)
    share = 1 / len(tasks)

    # Each worker fills heaps of its own, and hands them on from task to task.
    idle = [[np.full((*floor.shape, k), EMPTY) for floor in floors] for _ in tasks[: workers.count]]
    running: set[Future[Heaps]] = set()
    while tasks or running:
        while tasks and idle:
            running.add(workers.rankers.submit(rank_blocks, job, tasks.pop(0), idle.pop(), floors))
        wait(running, WAIT_SECONDS, return_when=FIRST_COMPLETED)
        done = {task for task in running if task.done()}  # `wait` overlooks those that a closing pool cancels
        running -= done
        for task in done:
            idle.append(task.result())
            # What has come back tells every later task how high a score must be to matter.
            floors = [np.maximum(floor, heaps[..., 0]) for floor, heaps in zip(floors, idle[-1], strict=True)]
            advance(share)

    return {
        output.name: top_of(np.hstack([heaps[product][place] for heaps in idle]), k)
        for product, left in enumerate(scorer.lefts)
        for place, output in enumerate(_outputs_of(left))
    }


def rank_blocks(job: Job, blocks: list[slice], heaps: Heaps, floors: list[Ints]) -> Heaps:
    """Offer the items of these blocks to the heaps, and return the heaps."""
    scorer, floors = job.scorer, [floor.copy() for floor in floors]
    for block in blocks:
        items = scorer.items[block]
        seen = sparse_rows(job.item_viewers[items].T.tocsr())
        for left, right, heap, floor in zip(scorer.lefts, scorer.rights(block), heaps, floors, strict=True):
            offer_product(heap, floor, left.factor, right, Block(items, seen, _scales_of(left, items)))
    return heaps


def blocks_of(heights: Ints) -> list[slice]:
    """Cut a scorer's items into blocks, and order those alternately from the most and the least popular.

    Most models favour either popular or rare items, so lists fill early with scores that let later blocks be
    skipped.
    """
    entries = np.cumsum(heights)
    blocks, start = [], 0
    while start < len(heights):
        fitting = int(np.searchsorted(entries, entries[start] + BLOCK_ENTRIES)) - start
        width = min(max(fitting - fitting % NARROWEST_BLOCK, NARROWEST_BLOCK), WIDEST_BLOCK)
        blocks.append(slice(start, start + width))
        start += width
    from_both_ends = [block for pair in zip(blocks, reversed(blocks), strict=True) for block in pair]
    return from_both_ends[: len(blocks)]


def _tasks_of(blocks: list[slice], most: int) -> list[list[slice]]:
    """Deal the blocks, in order, into at most that many tasks."""
    size = math.ceil(len(blocks) / most)
    return [blocks[start : start + size] for start in range(0, len(blocks), size)]


def _outputs_of(left: Left) -> list[Output]:
    return [output for turn in left.outputs for output in turn]


def _first_floors(left: Left, users: Ints) -> Ints:
    """Outputs × users: the key that an item must exceed to be listed."""
    scores = np.full((len(_outputs_of(left)), len(users)), left.noise)
    for of_output, output in zip(scores, _outputs_of(left), strict=True):
        if output.only_for is not None:
            of_output[~np.isin(users, output.only_for)] = np.inf
    return floor_keys(scores)


def _scales_of(left: Left, items: Ints) -> Floats:
    """Outputs × items."""
    ones = np.ones(len(items))
    rows = [ones if output.scales is None else output.scales[items] for output in _outputs_of(left)]
    return np.array(rows, np.float32)
