"""Dealing a log's edges again at random, so that every user and item keeps its degree and nothing else."""

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.ranking.compiling import compiled, inlined
from recgraph.stats.arrays import Ints

ROUNDS = 5  # in each, every edge tries one swap
SLOTS_AN_EDGE = 8


def shuffled(log: Interactions, seed: int) -> Interactions:
    """The log's edges after seeded swaps of two edges' items, none of which makes a pair twice.

    Pairs are counted in a table of hashes. One that merely shares a slot is taken for present, which
    costs a few of the swaps and can never admit a duplicate.
    """
    users, items = log.users[log.starts_edge], log.items[log.starts_edge]
    bits = (SLOTS_AN_EDGE * len(users) + 1024).bit_length()
    counts = np.zeros(1 << bits, np.uint8)
    _count_pairs(users, items, counts, 64 - bits)
    random = np.random.default_rng(seed)
    for _ in range(ROUNDS):
        _try_swaps(
            users, items, random.integers(len(users), size=len(users), dtype=np.int32), counts, 64 - bits
        )
    pairs = np.sort(users.astype(np.int64) << 32 | items)
    return Interactions(log.user_ids, log.item_ids, users, pairs.astype(np.int32))


@inlined
def _slot(user: int, item: int, shift: int) -> np.uint64:
    """Fibonacci hashing (Knuth): the top bits of the pair times 2⁶⁴ over the golden ratio."""
    pair = np.uint64(user) << np.uint64(32) | np.uint64(item)
    return pair * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(shift)


@compiled
def _count_pairs(users: Ints, items: Ints, counts: Ints, shift: int) -> None:
    for edge in range(len(users)):
        counts[_slot(users[edge], items[edge], shift)] += 1


@compiled
def _try_swaps(users: Ints, items: Ints, partners: Ints, counts: Ints, shift: int) -> None:
    """Swap each edge's item with its partner's, where neither new pair is there already."""
    for edge in range(len(users)):
        other = partners[edge]
        user, item, other_user, other_item = users[edge], items[edge], users[other], items[other]
        first, second = _slot(user, other_item, shift), _slot(other_user, item, shift)
        if counts[first] == 0 and counts[second] == 0:
            counts[first] += 1
            counts[second] += 1
            counts[_slot(user, item, shift)] -= 1
            counts[_slot(other_user, other_item, shift)] -= 1
            items[edge], items[other] = other_item, item
