"""The comparison that the advice rests on: every model's lists, filled to k as `recommend` fills them."""

from collections.abc import Mapping

import numpy as np

from recgraph.catalogue import BLEND
from recgraph.evaluation.experiment import Outcome
from recgraph.evaluation.metrics import Lists, any_hit
from recgraph.findings import Numbers
from recgraph.findings.numbers import plain_list_in, prefixed
from recgraph.models.fitting import Candidate
from recgraph.models.trend import MOMENTUM_MEMORY
from recgraph.ranking.orders import filled
from recgraph.ranking.top import Top
from recgraph.settings import Settings
from recgraph.stats.intervals import estimate


def filled_lists(table: Mapping[str, Lists], main: Outcome[str]) -> dict[str, Lists]:
    """Give each short list the same filling, so that no model wins by filling alone.

    A variant that was tested on the small sample alone is far behind, and is left out.
    """
    return {model: _filled(lists, main) for model, lists in table.items() if not lists.is_minor}


def _filled(lists: Lists, main: Outcome[str]) -> Lists:
    if (lists.lengths == main.truth.k).all():
        return lists
    return Lists(filled(Top(lists.items, np.zeros(lists.items.shape)), main.filler.items).items, main.truth)


def filled_numbers(full: Mapping[str, Lists], of_table: Numbers) -> Numbers:
    """Each model's nDCG, and its paired gains on the plain list and on the blend."""
    rivals = {"plain": plain_list_in(of_table), "blend": BLEND}
    numbers: Numbers = {}
    for model, lists in full.items():
        own = estimate("ndcg", lists.ndcg)
        for name, rival in rivals.items():
            if rival in full:
                own |= estimate(f"gain_on_{name}", lists.ndcg - full[rival].ndcg)
        numbers |= prefixed(f"filled.{model}", own)
    return numbers


def beside_advised(full: Mapping[str, Lists], advised: str | None) -> Numbers:
    """Each model's share of users with a hit, and its paired gain in nDCG on the advised model."""
    if advised is None:
        return {}
    numbers: Numbers = {}
    for model, lists in full.items():
        numbers |= estimate(f"filled.{model}.hit_share", any_hit(lists.hits))
        numbers |= estimate(f"filled.{model}.gain_on_advised", lists.ndcg - full[advised].ndcg)
    return numbers


def advised_memory(main: Outcome[str], chosen: Mapping[str, Candidate], settings: Settings) -> float | None:
    """The memory that `recommend` gives trending, where that is advised.

    On later data, a tuned memory often does worse than the usual 1/32. So the tuned one is used only if it
    measurably beat 1/32 in the test, or if the user named the values to try with --grid.
    """
    if "trending" not in chosen:
        return None
    tuned = chosen["trending"].parameters["memory"]
    gain, margin = estimate("gain", main.lists["trending"].ndcg - main.filler.ndcg).values()
    is_better = gain is not None and margin is not None and gain > margin
    return tuned if is_better or "trending.memory" in settings.grid else MOMENTUM_MEMORY
