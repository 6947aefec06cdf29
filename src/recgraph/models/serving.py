"""`FittedModel`, which `recgraph.fit` returns: it lists for any visitor, and keeps up with what is chosen."""

import math
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from numbers import Integral, Real
from threading import Lock
from typing import Any
from uuid import UUID

import numpy as np

from recgraph.errors import InputError
from recgraph.findings.picks import Pick
from recgraph.models.blend.loops import Spans
from recgraph.models.blend.recipes import Plain, Recipe
from recgraph.models.blend.signals import Signals
from recgraph.models.blend.timelines import timelines_of
from recgraph.ranking.top import NO_ITEM
from recgraph.text import shortened


@dataclass(frozen=True)
class Server:
    """What makes lists that keep up."""

    signals: Signals
    recipe: Recipe
    for_newcomers: Plain


class FittedModel:
    """A model that lists for any history of items. It holds no user's id, and threads can share it.

    `name` is `blend`, `fresh` or the key of another model, and `parameters` are its weights or tuned values.
    `description` says in a sentence what it is, and why it was chosen.
    """

    def __init__(
        self,
        server: Server,
        item_ids: Iterable[str],
        titles: Mapping[int, str],
        k: int,
        name: str,
        parameters: Mapping[str, float],
        description: str,
    ) -> None:
        self.name, self.parameters, self.description = name, dict(parameters), description
        self._server, self._ids, self._titles, self._k = server, list(item_ids), dict(titles), k
        self._prepare()

    def recommend(
        self, history: Iterable[Any], k: int | None = None, exclude: Iterable[Any] = ()
    ) -> list[Pick]:
        """List the k best items for a visitor who has chosen those in `history`, the oldest first.

        An inner list holds items that were chosen together. Unknown items are passed over, and an item that
        stands twice counts at its first place. No item of `history` or `exclude` is listed.
        """
        k = self._k if k is None else k
        if not isinstance(k, Integral) or isinstance(k, bool) or k < 1:
            raise InputError(f"k must be a whole number from 1 up, not {k!r}.")
        moments = [
            ids_in(each, "history") if _is_list(each) else [id_of(each)] for each in _list(history, "history")
        ]
        excluded_ids = ids_in([exclude] if isinstance(exclude, str) else exclude, "exclude")
        with self._lock:
            items, starts_moment = self._timeline_of(moments)
            excluded = np.array(
                [self._numbers[each] for each in excluded_ids if each in self._numbers], np.int32
            )
            server, k = self._server, min(int(k), len(self._ids))
            recipe = server.recipe if items else server.for_newcomers
            timelines = timelines_of(np.array(items, np.int32), np.array(starts_moment, np.bool_))
            span = Spans(np.zeros(1, np.int32), np.full(1, len(items), np.int32))
            candidates = server.signals.candidates(timelines, span, recipe.depths(k), excluded, self._scratch)
        top = recipe.lists(candidates, k)
        return [
            Pick(self._ids[item], None if math.isnan(score) else score, self._titles.get(item, ""))
            for item, score in zip(top.items[0].tolist(), top.scores[0].tolist(), strict=True)
            if item != NO_ITEM
        ]

    def observe(self, items: Iterable[Any]) -> None:
        """Count items that users have just chosen for the first time, so that the trend stays fresh.

        Every one is counted, so remove repeats and robots first. An item that is new can then be listed.
        """
        ids = ids_in(items, "items")
        with self._lock:
            numbers = np.array(
                [self._numbers[each] if each in self._numbers else self._add(each) for each in ids], np.int32
            )
            self._server.signals.counts.observe(numbers, np.full(len(ids), len(ids)))

    def __repr__(self) -> str:
        return f"<FittedModel of {len(self._ids):,} items. {self.description}>"

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled. It is copied under the lock, since another thread may be observing."""
        with self._lock:
            kept = {
                name: value
                for name, value in vars(self).items()
                if name not in ("_lock", "_numbers", "_scratch")
            }
            signals = replace(self._server.signals, counts=deepcopy(self._server.signals.counts))
            return kept | {"_ids": list(self._ids), "_server": replace(self._server, signals=signals)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def _prepare(self) -> None:
        self._lock = Lock()
        self._numbers = {item: number for number, item in enumerate(self._ids)}
        self._scratch = self._server.signals.new_scratch()

    def _timeline_of(self, moments: Sequence[Sequence[str]]) -> tuple[list[int], list[bool]]:
        """The known items of a history, and whether each starts a moment."""
        starts_moment: dict[int, bool] = {}
        for moment in moments:
            is_first = True
            for item in sorted(self._numbers[each] for each in moment if each in self._numbers):
                if item not in starts_moment:
                    starts_moment[item], is_first = is_first, False
        return list(starts_moment), list(starts_moment.values())

    def _add(self, item: str) -> int:
        """Give a new item a number. Room is made for many at once, so that each costs little."""
        number, signals = len(self._ids), self._server.signals
        if number == signals.counts.stored.shape[1]:
            signals.counts.make_room(number + number // 4 + 16)
            self._scratch = signals.new_scratch()
        self._ids.append(item)
        self._numbers[item] = number
        return number


def ids_in(items: Any, name: str) -> list[str]:
    """The ids in a list of items. `name` is what a message calls the list."""
    return [id_of(item) for item in _list(items, name)]


def id_of(item: Any) -> str:
    """An id as the text that a log would have for it: 7 and 7.0 are both `7`."""
    if isinstance(item, str):
        return str(item)
    if isinstance(item, Real) and math.isfinite(item):
        return str(int(item) if item == int(item) else item)  # type: ignore[call-overload]
    if isinstance(item, UUID):
        return str(item)
    raise InputError(f"An item's id must be text or a number, not {shortened(repr(item))}.")


def _list(items: Any, name: str) -> Iterable[Any]:
    if not _is_list(items):
        shown = shortened(repr(items))
        raise InputError(f"{name} must be a list of items, not {shown}. For one item, write [{shown}].")
    return items  # type: ignore[no-any-return]


def _is_list(value: object) -> bool:
    return not isinstance(value, str | bytes | Mapping) and isinstance(value, Iterable)
