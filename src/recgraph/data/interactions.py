"""`Interactions`: a log in its one canonical form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
import scipy  # its sparse matrices load on first use, which reading a log seldom needs

from recgraph.stats.arrays import Bools, Floats, Ints, Texts, changes_in, counts_of

_WORDS = re.compile(r"\D*[^\W\d_]{3}\D*")  # three letters in a row, and no digit
OPTIONAL_FIELDS = ("times", "weights", "in_test_file", "kinds", "is_hit")  # of events, as they break ties

Detail = TypeVar("Detail")


@dataclass(frozen=True)
class Interactions:
    """Events, sorted by user, item, time and weight, so that nothing later depends on row order.

    An id is the log's own text. A number is that id's place in sorted text order.
    """

    user_ids: Texts
    item_ids: Texts
    users: Ints  # int32, a number for each event
    items: Ints
    weights: Floats | None = None  # None: each event weighs 1
    times: Floats | None = None  # float64 seconds
    in_test_file: Bools | None = None
    is_hit: Bools | None = None  # whether each event meets --hits. None: all do
    kinds: Ints | None = None  # a number for each event's kind, where the log tells them apart
    times_are_dates: bool = True  # False: they count from the log's own start, and give only an order
    has_named_weights: bool = False  # the user chose them, with --weight or --events
    items_are_people: bool = False  # a report then names no item by its id
    titles: Mapping[int, str] = field(default_factory=dict)  # by item number, as read. A report uses `label`
    genres: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # What a report may show, as `with_labels` decides. Until then, that is the titles and the ids.
    shown_titles: Mapping[int, str] | None = None
    shown_ranks: Ints | None = None  # of each item that goes by its rank, and 0 for the others

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.user_ids), len(self.item_ids)

    @cached_property
    def starts_edge(self) -> Bools:
        """Whether each event is the first of its user-item pair."""
        return changes_in(self.users) | changes_in(self.items)

    @cached_property
    def user_starts(self) -> Ints:
        """Where each user's events start, and where the last user's end."""
        return np.searchsorted(self.users, np.arange(self.shape[0] + 1, dtype=np.int32))

    @cached_property
    def user_items(self) -> "scipy.sparse.csr_array":
        """The bipartite graph: a 1 for each edge."""
        return self.edges_of(self.starts_edge)

    def edges_of(self, events: Bools) -> "scipy.sparse.csr_array":
        """A users × items matrix with a 1 for each chosen event. Choose at most one of each pair."""
        items, starts = self.items, self.user_starts  # with every event chosen, the matrix shares the items
        if not events.all():
            places = np.flatnonzero(events)  # a third of the time of indexing by the mask
            items, starts = items[places], np.searchsorted(places, starts)
        ones = np.ones(len(items), np.float32)
        return scipy.sparse.csr_array((ones, items, starts.astype(np.int32)), self.shape)

    def whole_edges(self, events: Bools) -> Bools:
        """Widen a choice of events to all the events of their edges."""
        if self.starts_edge.all():
            return events
        edges = np.cumsum(self.starts_edge, dtype=np.int32)
        is_chosen = np.zeros(edges[-1] + 1, dtype=np.bool_)
        is_chosen[edges[events]] = True
        return is_chosen[edges]

    def first_of_each_edge(self, events: Bools) -> Bools:
        """Narrow a choice of events to the earliest chosen one of each edge."""
        if self.starts_edge.all():
            return events
        edges = np.cumsum(self.starts_edge, dtype=np.int32)[events]
        firsts = events.copy()
        firsts[events] = np.diff(edges, prepend=0) > 0
        return firsts

    def hits_among(self, events: Bools) -> Bools:
        """Narrow a choice of events to those that meet --hits."""
        return events if self.is_hit is None else events & self.is_hit

    def subset(self, events: Bools) -> "Interactions":
        """The log that a file of only these events would give. Users and items are numbered anew."""
        places = np.flatnonzero(events)
        optional = {name: getattr(self, name) for name in OPTIONAL_FIELDS}
        kept_users, users = renumbered(self.users[places], len(self.user_ids))
        kept_items, items = renumbered(self.items[places], len(self.item_ids))
        return replace(
            self,
            user_ids=self.user_ids[kept_users],
            item_ids=self.item_ids[kept_items],
            users=users,
            items=items,
            titles=_details_of(kept_items, self.titles),
            genres=_details_of(kept_items, self.genres),
            shown_titles=self.shown_titles and _details_of(kept_items, self.shown_titles),
            shown_ranks=None if self.shown_ranks is None else self.shown_ranks[kept_items],
            **{name: array[places] for name, array in optional.items() if array is not None},
        )

    def has_name(self, item: int) -> bool:
        """Whether the item's label tells a reader what it is: a title, or an id such as `whole milk`."""
        return item in self._shown_titles or bool(_WORDS.fullmatch(self.label(item)))

    def label(self, item: int) -> str:
        """What a report calls the item: its title, its id, or its rank, as in `item 7`."""
        if self.shown_ranks is not None and self.shown_ranks[item]:
            return f"item {self.shown_ranks[item]}"
        return self._shown_titles.get(item, self.item_ids[item])

    @property
    def ranked_count(self) -> int:
        """How many items a report calls by their rank."""
        return 0 if self.shown_ranks is None else int(np.count_nonzero(self.shown_ranks))

    @property
    def _shown_titles(self) -> Mapping[int, str]:
        return self.titles if self.shown_titles is None else self.shown_titles


def renumbered(numbers: Ints, count: int) -> tuple[Ints, Ints]:
    """The numbers below `count` that occur, and `numbers` as places among those."""
    occurs = counts_of(numbers, count) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs, dtype=np.int32) - 1)[numbers]


def _details_of(items: Ints, details: Mapping[int, Detail]) -> dict[int, Detail]:
    """The details of these items, each under its place in `items`."""
    if not details:
        return {}
    return {place: details[item] for place, item in enumerate(items.tolist()) if item in details}
