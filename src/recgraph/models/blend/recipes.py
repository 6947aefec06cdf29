"""Ways to turn the signals of some candidates into lists."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from recgraph.models.blend.loops import Found, find_best
from recgraph.models.blend.pairs import HALF_LIVES
from recgraph.ranking.orders import filled
from recgraph.ranking.top import NO_ITEM, Top
from recgraph.stats.arrays import Bools, Floats, Ints

MEMORIES = {
    "recent_2048": 1 / 2048,
    "recent_512": 1 / 512,
    "recent_128": 1 / 128,
    "recent_32": 1 / 32,
    "popularity": math.inf,
}
SIGNALS = (*MEMORIES, *HALF_LIVES)
SIGNALS_WITHOUT_ORDER = (*MEMORIES, "walk", "ease")
USUAL_TREND = "recent_32"

DEPTH = 25  # a weighted recipe chooses among this many from the top of each signal, or k if that is more
# A neighbour's share counts for little until it passes what popularity alone would give it, and this floor.
POPULARITY_IN_FLOOR, LEAST_FLOOR = 0.3, 0.0005


@dataclass(frozen=True)
class Candidates:
    """The items that are worth scoring for each of some histories. Their counts are in edges."""

    found: Found
    clocks: Ints  # for each history, the edges that had been made when it was asked about

    @staticmethod
    def joined(parts: Sequence["Candidates"]) -> "Candidates":
        """The candidates of several runs of histories, one run after another."""
        nothing = Found(
            np.zeros(1, np.int64), np.empty(0, np.int32), np.empty((len(SIGNALS), 0)), np.empty(0, np.int32)
        )
        parts = parts or [Candidates(nothing, np.empty(0, np.int64))]
        starts, items, values, nominations = zip(*(part.found for part in parts), strict=True)
        ends = np.cumsum([0, *map(len, items)])
        found = Found(
            np.concatenate([[0], *(each[1:] + end for each, end in zip(starts, ends, strict=False))]),
            np.concatenate(items),
            np.hstack(values),
            np.concatenate(nominations),
        )
        return Candidates(found, np.concatenate([part.clocks for part in parts]))

    @property
    def sizes(self) -> Ints:
        return np.diff(self.found.starts)

    @cached_property
    def features(self) -> Floats:
        """Signals × candidates: the logarithm of each value, once a floor is added."""
        counts, shares = np.split(self.found.values, [len(MEMORIES)])
        floors = (
            POPULARITY_IN_FLOOR * counts[-1] / np.maximum(self.clocks, 1).repeat(self.sizes) + LEAST_FLOOR
        )
        features: Floats = np.log(np.vstack([counts + 1, shares + floors]))
        return features

    def nominated_by(self, rows: list[int]) -> Bools:
        """Whether any of the signals in these rows ranks each candidate high."""
        is_nominated: Bools = self.found.nominations & sum(1 << row for row in rows) != 0
        return is_nominated

    def best(self, scores: Floats, k: int) -> Top:
        """Each history's k candidates of highest positive score, ties to the lower item."""
        top = Top(np.full((len(self.clocks), k), NO_ITEM, np.int32), np.full((len(self.clocks), k), np.nan))
        find_best(self.found.starts, self.found.items, scores, *top)
        return top


@dataclass(frozen=True)
class Plain:
    """Lists by one row of the counts alone, so that everyone gets the same but for what they have."""

    row: int

    def depths(self, k: int) -> dict[int, int]:
        """For each row of signals that it needs, how many candidates to take from the top."""
        return {self.row: k}

    def lists(self, candidates: Candidates, k: int) -> Top:
        return candidates.best(candidates.found.values[self.row], k)


@dataclass(frozen=True)
class Weighted:
    """Lists by the product of some signals, each raised to the power of its weight."""

    weights: Mapping[str, float]

    def depths(self, k: int) -> dict[int, int]:
        return {SIGNALS.index(signal): max(DEPTH, k) for signal in self.weights}

    def lists(self, candidates: Candidates, k: int) -> Top:
        # Summed signal by signal, since BLAS may round a product of equal columns unequally.
        logarithms = np.zeros(len(candidates.found.items))
        for signal, weight in self.weights.items():
            logarithms += weight * candidates.features[SIGNALS.index(signal)]
        return candidates.best(np.exp(logarithms) * candidates.nominated_by(list(self.depths(k))), k)


@dataclass(frozen=True)
class Nearest:
    """Lists by one table of neighbours, filled from one row of counts. Those are its only two signals."""

    def depths(self, k: int) -> dict[int, int]:
        return {0: k, 1: k}

    def lists(self, candidates: Candidates, k: int) -> Top:
        counts, shares = candidates.found.values
        return filled(candidates.best(shares, k), candidates.best(counts, k).items)


Recipe: TypeAlias = Plain | Weighted | Nearest
