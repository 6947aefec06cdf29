"""`Changes`: what differs between two records, with what matters most first."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from recgraph.diff.keys import Value, flat, matching
from recgraph.diff.noise import significant_keys
from recgraph.diff.prominence import prominence_between
from recgraph.diff.tolerances import Agreement
from recgraph.store.record import Record

KINDS = ("data", "settings", "claims", "numbers", "added", "removed")
DATA_COUNTS = ("graph.users", "graph.items", "graph.edges", "graph.events")


@dataclass(frozen=True)
class Change:
    key: str
    old: Value
    new: Value


@dataclass(frozen=True)
class Changes:
    """The differences between two records. It is false where there are none.

    A claim that only one record has is in `added` or `removed`, as claims.KEY.
    """

    data: tuple[Change, ...]
    settings: tuple[Change, ...]
    claims: tuple[Change, ...]
    numbers: tuple[Change, ...]  # the one that moved most is first
    added: tuple[Change, ...]
    removed: tuple[Change, ...]

    old: Record = field(compare=False, repr=False)
    new: Record = field(compare=False, repr=False)
    of_chosen_keys: bool = False  # whether --only was given
    only_significant: bool = False

    def __bool__(self) -> bool:
        return any(getattr(self, kind) for kind in KINDS)


def changes_between(
    old: Record, new: Record, agree: Agreement, only: Sequence[str] = (), significant: bool = False
) -> Changes:
    """Return what differs, among the keys that match `only` and, if `significant`, moved beyond noise."""
    before, after = flat(old), flat(new)
    keys = set(matching(before | after, only) if only else before | after)
    if significant:
        keys = significant_keys(old, new, keys)

    found: dict[str, list[Change]] = {kind: [] for kind in KINDS}
    for key in sorted(keys):
        kind = _kind_of(key, was_there=key in before, is_there=key in after)
        change = Change(key.removeprefix(f"{kind}."), before.get(key), after.get(key))
        if kind in ("added", "removed") or _differs(change, agree if key in new.numbers else None):
            found[kind].append(change)

    prominence = prominence_between(old, new)
    found["numbers"].sort(key=lambda change: prominence(change.key), reverse=True)
    found["data"].sort(key=_counts_first)
    lists = {kind: tuple(found[kind]) for kind in KINDS}
    return Changes(**lists, old=old, new=new, of_chosen_keys=bool(only), only_significant=significant)


def _kind_of(key: str, was_there: bool, is_there: bool) -> str:
    if key.startswith("settings."):
        return "settings"
    if key.startswith("dataset.") or key in DATA_COUNTS:
        return "data"
    if was_there != is_there:
        return "added" if is_there else "removed"
    return "claims" if key.startswith("claims.") else "numbers"


def _differs(change: Change, agree: Agreement | None) -> bool:
    if agree and isinstance(change.old, int | float) and isinstance(change.new, int | float):
        return not agree(change.key, change.old, change.new)
    return change.old != change.new


def _counts_first(change: Change) -> int:
    return DATA_COUNTS.index(change.key) if change.key in DATA_COUNTS else len(DATA_COUNTS)
