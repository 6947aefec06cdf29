"""From fitted models of any kind to their lists, with as much of the work shared as can be."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from recgraph.progress import Advance, part_of
from recgraph.ranking.affinity import affinity_of
from recgraph.ranking.engine import Output, Scorer, ranked
from recgraph.ranking.factors import Factors, factor_scorer
from recgraph.ranking.orders import Lister, filled
from recgraph.ranking.scores import Scores, ranked_by
from recgraph.ranking.top import NO_ITEM, Top, joined
from recgraph.ranking.training import Audience, Training
from recgraph.ranking.walk_scorers import is_quicker_through_users, scorer_through_users, walk_scorer
from recgraph.ranking.walks import UserWeights, Walk
from recgraph.ranking.workers import Workers
from recgraph.stats.arrays import Floats, Ints

PLACES_A_BATCH = 12_000_000  # outputs × users × k: bounds the running lists, however many users there are

Fitted: TypeAlias = Walk | Factors | Scores | Lister  # what a model's `fit` returns
Name = TypeVar("Name", bound=Hashable)
Kind = TypeVar("Kind", Walk, Factors, Scores)


class Recommender(NamedTuple):
    """A fitted model, and what is done to its scores and its lists."""

    fitted: Fitted
    item_scales: Floats | None = None  # each item's score is multiplied by this
    filler: Lister | None = None  # completes the lists that fall short
    only_for: Ints | None = None  # a walk or stored model then leaves the lists of all other users empty


class _Pass(NamedTuple):
    """One run of the engine over the catalogue."""

    scorer_for: Callable[[Audience], Scorer]
    output_count: int


def lists_of(
    recommenders: Mapping[Name, Recommender],
    training: Training,
    audience: Audience,
    k: int,
    workers: Workers,
    advance: Advance = lambda share: None,
) -> dict[Name, Ints]:
    """Each recommender's lists: users × k items, best first, padded with NO_ITEM."""
    if not len(audience.users):
        return dict.fromkeys(recommenders, np.empty((0, k), np.int32))
    return {name: top.items for name, top in _tops(recommenders, training, audience, k, workers, advance)}


def scored_lists(
    recommender: Recommender,
    training: Training,
    audience: Audience,
    k: int,
    workers: Workers,
    advance: Advance = lambda share: None,
) -> Top:
    """One recommender's lists, with the scores that its definition gives."""
    ((_, top),) = _tops({"it": recommender}, training, audience, k, workers, advance)
    fitted = recommender.fitted
    exponents: Floats = np.zeros(len(audience.users))
    if isinstance(fitted, Walk) and fitted.departure.is_weighted:
        exponents = affinity_of(audience, fitted.departure.half_life).exponents
    elif isinstance(fitted, Factors) and audience.source.log.has_named_weights:
        exponents = affinity_of(audience).exponents
    return Top(top.items, top.scores * np.exp2(exponents)[:, np.newaxis])


def _tops(
    recommenders: Mapping[Name, Recommender],
    training: Training,
    audience: Audience,
    k: int,
    workers: Workers,
    advance: Advance,
) -> Iterator[tuple[Name, Top]]:
    """Yield each recommender's lists. The scores of a product are in the units of the scaled affinities."""
    batches = defaultdict(list)
    recommenders = {name: _without(audience.excluded, each, training) for name, each in recommenders.items()}
    for model, outputs in _outputs_of(recommenders, Scores).items():
        for name, top in ranked_by(model, audience, outputs, k).items():
            batches[name].append(top)
    for name, each in recommenders.items():
        if isinstance(each.fitted, Lister):  # before the passes, since the blend then frees much memory
            batches[name].append(each.fitted.lists(audience, k))
    passes = _passes(recommenders, training)
    all_outputs = sum(each.output_count for each in passes)
    for scorer_for, output_count in passes:
        batch_count = math.ceil(len(audience.users) / max(PLACES_A_BATCH // (output_count * k), 1))
        advance_batch = part_of(advance, output_count / all_outputs / batch_count)
        for users in np.array_split(audience.users, batch_count):
            batch = Audience(audience.source, users)
            for name, top in ranked(scorer_for(batch), batch, k, workers, advance_batch).items():
                batches[name].append(top)

    spare = cache(lambda filler: filler.lists(audience, k).items)
    for name, recommender in recommenders.items():
        own, filler = joined(batches.pop(name)), recommender.filler
        # In a test, an item without a training edge is sure to be held out, so to list it would be to cheat.
        if not training.item_degrees[own.items[own.items != NO_ITEM]].all():
            raise ValueError(f"The model {name!r} listed an item that has no training edge.")
        yield name, filled(own, spare(filler)) if filler and (own.items == NO_ITEM).any() else own


def _without(excluded: Ints, recommender: Recommender, training: Training) -> Recommender:
    """The recommender with the scores of some items set to 0, so that they are never listed."""
    if not len(excluded):
        return recommender
    scales = (
        np.ones(training.log.shape[1]) if recommender.item_scales is None else recommender.item_scales.copy()
    )
    scales[excluded] = 0
    return recommender._replace(item_scales=scales)


def _outputs_of(recommenders: Mapping[Name, Recommender], kind: type[Kind]) -> dict[Kind, list[Output]]:
    """For each fitted model of one kind, the outputs that share it."""
    outputs = defaultdict(list)
    for name, each in recommenders.items():
        if isinstance(each.fitted, kind):
            outputs[each.fitted].append(Output(name, each.item_scales, each.only_for))
    return outputs


def _passes(recommenders: Mapping[Name, Recommender], training: Training) -> list[_Pass]:
    """Group the recommenders: a pass for each stored model, and one for all walks that weigh users alike."""
    stored, walks = _outputs_of(recommenders, Factors), _outputs_of(recommenders, Walk)
    groups: dict[tuple[UserWeights | None, bool], dict[Walk, list[Output]]] = defaultdict(dict)
    for walk, outputs in walks.items():
        groups[walk.user_weights, is_quicker_through_users(walk, training)][walk] = outputs

    passes = []
    for (_, through_users), group in groups.items():
        scorer_for = partial(scorer_through_users if through_users else walk_scorer, training, walks=group)
        passes.append(_Pass(scorer_for, sum(map(len, group.values()))))
    for model, outputs in stored.items():
        passes.append(_Pass(partial(factor_scorer, model, outputs=outputs), len(outputs)))
    return passes
