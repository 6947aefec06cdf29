"""Learning the weights of the signals, by a softmax regression on the candidates of some questions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from recgraph.models.blend.questions import Questions
from recgraph.models.blend.recipes import SIGNALS, USUAL_TREND, Candidates, Weighted
from recgraph.stats.arrays import Floats, Ints

LIST_LENGTH = 10  # what is learned suits lists of this length, whatever k is
RIDGE = 4  # pulls the weights toward the usual trending list, which decides where there are few hits
DECIMALS = 2  # of a weight. With more, another processor's rounding would show in the lists.


@dataclass(frozen=True)
class Lesson:
    """Questions from inside the training edges, with their candidates."""

    questions: Questions
    candidates: Candidates

    def weighted(self, signals: Sequence[str]) -> Weighted:
        """The recipe of these signals under which the items that were chosen are likeliest."""
        rows, candidates = [SIGNALS.index(signal) for signal in signals], self.candidates
        weights = np.array([float(signal == USUAL_TREND) for signal in signals])
        asked = np.arange(len(candidates.sizes)).repeat(candidates.sizes)
        is_kept = candidates.nominated_by(rows)
        if is_kept.any():
            is_wanted = is_kept & (self.questions.wanted[asked, candidates.found.items] > 0)
            # A question with no right answer among its candidates teaches nothing.
            is_kept &= np.isin(asked, asked[is_wanted])
        if is_kept.any():
            gains = is_wanted * self.questions.worth_of_a_hit(LIST_LENGTH)[asked]
            # Left free, the four memories offset one another, which suits the past and fails in the future.
            bounds = [(None if signal == "popularity" else 0, None) for signal in signals]
            features = candidates.features[rows][:, is_kept]
            weights = softmax_weights(features, asked[is_kept], gains[is_kept], weights, bounds)
        return Weighted(dict(zip(signals, (weights.round(DECIMALS) + 0.0).tolist(), strict=True)))


def softmax_weights(
    features: Floats, groups: Ints, gains: Floats, prior: Floats, bounds: Sequence[tuple[float | None, None]]
) -> Floats:
    """The weights that minimise −Σ gain × log p + ½ RIDGE × |weights − prior|².

    `features` has a column for each candidate, and p is the softmax of weights × features within its group.
    The groups stand one after another.
    """
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    sizes, group_gains = np.diff(starts, append=len(groups)), np.add.reduceat(gains, starts)
    of_chosen = features @ gains

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        logits = weights @ features
        peaks = np.maximum.reduceat(logits, starts)
        odds = np.exp(logits - peaks.repeat(sizes))
        sums, pull = np.add.reduceat(odds, starts), weights - prior
        loss = group_gains @ (np.log(sums) + peaks) - of_chosen @ weights + RIDGE / 2 * (pull @ pull)
        return loss, features @ (odds * (group_gains / sums).repeat(sizes)) - of_chosen + RIDGE * pull

    best: Floats = minimize(loss_and_gradient, prior, jac=True, method="L-BFGS-B", bounds=bounds).x
    return best
