"""What the advised model would show, with no real user's list or history in it."""

from dataclasses import dataclass, field

import numpy as np

from recgraph.evaluation.metrics import Lists
from recgraph.evaluation.reach import ListsFor
from recgraph.evaluation.splits import Split
from recgraph.findings import Numbers, Titles
from recgraph.graph.projection import project
from recgraph.models.nearest import imagined_users
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Training
from recgraph.stats.arrays import Ints, greatest_first

ITEMS_SHOWN = 5
NEWCOMERS = 3
CHOICES = 50  # an imagined newcomer's item is among this many most popular


@dataclass(frozen=True)
class Showcase:
    numbers: Numbers = field(default_factory=dict)
    titles: Titles = field(default_factory=dict)


def showcase_of(split: Split, lists: Lists, given: ListsFor | None) -> Showcase:
    """The items that the lists hold most, and what `given` lists for imagined users with one popular item.

    It is empty unless every item in it has a name to show.
    """
    log, training = split.log, split.training
    listings = np.bincount(lists.items[lists.items != NO_ITEM])
    most_listed = greatest_first(listings)[:ITEMS_SHOWN]
    shown: dict[str, Ints] = {"showcase.most_listed": most_listed}
    if given and all(map(log.has_name, most_listed.tolist())):
        items = unlike_items(training, NEWCOMERS)
        their_lists = [each[each != NO_ITEM][:ITEMS_SHOWN] for each in given(imagined_users(training, items))]
        if not are_alike(their_lists):
            for place, (item, its_list) in enumerate(zip(items, their_lists, strict=True), 1):
                shown[f"showcase.newcomer{place}.has"] = np.array([item])
                shown[f"showcase.newcomer{place}.list"] = its_list
    if not all(log.has_name(item) for items in shown.values() for item in items.tolist()):
        return Showcase()
    shares = (listings[most_listed] / len(lists.items)).tolist()
    return Showcase(
        {f"showcase.most_listed.p{place}": share for place, share in enumerate(shares, 1)},
        {key: tuple(map(log.label, items.tolist())) for key, items in shown.items()},
    )


def are_alike(lists: list[Ints]) -> bool:
    """Whether the lists are in effect one plain list, from which each omits only its user's own item."""
    return len(np.unique(np.concatenate(lists))) <= max(map(len, lists)) + 1


def unlike_items(training: Training, count: int) -> Ints:
    """The most popular item and then, in turn, the popular one least like any so far, by cosine."""
    popular = project(training.user_items, training.items_by_popularity[:CHOICES])
    cosines = popular.similarity("cosine") + np.eye(len(popular.items)) * 2  # no item is chosen twice
    chosen = [0]
    while len(chosen) < min(count, len(cosines)):
        chosen.append(int(cosines[chosen].max(axis=0).argmin()))
    return popular.items[chosen]
