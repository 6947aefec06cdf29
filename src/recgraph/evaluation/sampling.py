"""The part of a large log on which the side experiments run: tuning, the cross-check and the twin."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.evaluation.splits import Split, hashes_of_ids
from recgraph.stats.arrays import Bools, row_lengths
from recgraph.stats.hashing import Hashes, quick_hashes

MOST_EDGES, SAMPLE_EDGES = 2_000_000, 1_000_000


@dataclass(frozen=True)
class Sample:
    """Some users' events, and how the main split divides them."""

    log: Interactions
    in_training: Bools
    kind: str  # of the main split
    seed: int

    @cached_property
    def id_hashes(self) -> tuple[Hashes, Hashes]:
        """Those of its users and its items, for a random split of any log that has the same ids."""
        return hashes_of_ids(self.log, self.seed)


def side_sample(split: Split, seed: int) -> Sample:
    """The whole log or, past the limit, the events of the users whose ids have the lowest hashes."""
    log = split.log
    if log.user_items.nnz <= MOST_EDGES:
        return Sample(log, split.in_training, split.kind, seed)
    hashes = quick_hashes(log.user_ids, seed)
    by_hash = np.argsort(hashes)
    last = by_hash[np.searchsorted(np.cumsum(row_lengths(log.user_items)[by_hash]), SAMPLE_EDGES)]
    events = (hashes <= hashes[last]).repeat(np.diff(log.user_starts))
    return Sample(log.subset(events), split.in_training[events], split.kind, seed)
