"""`Changes`: what differs between two records, with what matters most first."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TypeAlias

from recgraph.diff.tolerances import RANKED, Agreement
from recgraph.errors import InputError
from recgraph.store.record import Record

Value: TypeAlias = bool | int | float | str | None

DATA_COUNTS = ("graph.users", "graph.items", "graph.edges", "graph.events")
NEAR_ZERO = 0.01  # below this, a change relative to the number itself is mostly noise
# What a reader would quote. A move in any other number must be many times as large to be shown first.
HEADLINE = re.compile(
    r"graph\.(density|components|giant_share)"
    r"|(users|items)\.(gini|median|max|ccdf_slope|bottom_half_share|top_tenth_share)"
    r"|neighbors\.\w+\.modularity"
    r"|models\.(?!random\.)[^.]+\.(ndcg|arp|coverage)"
)
NOISE = ("_margin", ".p", ".z")  # margins and test statistics swing at the least change
HEADLINE_WEIGHT, DETAIL_WEIGHT, NOISE_WEIGHT = 1.0, 0.02, 0.001


@dataclass(frozen=True)
class Change:
    key: str
    old: Value
    new: Value


@dataclass(frozen=True)
class Changes:
    """False where nothing changed. A claim of one side only is in `added` or `removed`, as claims.KEY."""

    data: tuple[Change, ...]
    settings: tuple[Change, ...]
    claims: tuple[Change, ...]
    numbers: tuple[Change, ...]  # the one that moved most is first
    added: tuple[Change, ...]
    removed: tuple[Change, ...]

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __repr__(self) -> str:
        from recgraph.diff.printing import as_text

        return as_text(self)

    def _repr_markdown_(self) -> str:
        from recgraph.diff.printing import as_markdown

        return as_markdown(self)


def changes_between(old: Record, new: Record, agree: Agreement, only: Sequence[str] = ()) -> Changes:
    before, after = _flat(old), _flat(new)
    keys = _chosen(sorted(before | after), only)
    found = defaultdict(list)
    for key in keys:
        change = Change(key, before.get(key), after.get(key))
        section, _, name = key.partition(".")
        if section == "settings":
            kind, change = "settings", Change(name, change.old, change.new)
        elif section == "dataset" or key in DATA_COUNTS:
            kind = "data"
        elif key not in before or key not in after:
            found["added" if key in after else "removed"].append(change)
            continue
        elif section == "claims":
            kind, change = "claims", Change(name, change.old, change.new)
        else:
            kind = "numbers"
        if _differs(change, agree if key in new.numbers else None):
            found[kind].append(change)

    scales = _scales(old, new)
    found["numbers"].sort(key=lambda change: -_movement(change, scales))
    found["data"].sort(key=lambda change: (*DATA_COUNTS, change.key).index(change.key))
    return Changes(**{kind: tuple(found[kind]) for kind in Changes.__annotations__})


def _flat(record: Record) -> dict[str, Value]:
    dataset = record.dataset
    sections: dict[str, Mapping[str, Value]] = {
        "dataset.": {"name": dataset.name, "fingerprint": dataset.fingerprint},
        "dataset.left_out.": dataset.left_out,
        "settings.": record.settings,
        "claims.": record.claims,
        "": record.numbers,
    }
    return {prefix + key: value for prefix, values in sections.items() for key, value in values.items()}


def _chosen(keys: list[str], patterns: Sequence[str]) -> list[str]:
    """A pattern takes the keys it matches and those below them. A claim goes with or without `claims.`."""
    chosen = set() if patterns else set(keys)
    for pattern in patterns:
        globs = [start + pattern + end for start in ("", "claims.") for end in ("", ".*")]
        matches = {key for key in keys if any(fnmatchcase(key, glob) for glob in globs)}
        if not matches:  # or a slip of the pen would pass for "nothing changed"
            raise InputError(f"No key matches {pattern!r}. Try a pattern such as 'graph' or 'models.*.ndcg'.")
        chosen |= matches
    return sorted(chosen)


def _differs(change: Change, agree: Agreement | None) -> bool:
    if agree and isinstance(change.old, int | float) and isinstance(change.new, int | float):
        return not agree(change.key, change.old, change.new)
    return change.old != change.new


def _family(key: str) -> str:
    """Every model's nDCG is one family. Most other numbers are alone in theirs."""
    return key.rpartition(".")[2] if key.startswith(RANKED) else key


def _scales(old: Record, new: Record) -> dict[str, float]:
    """The largest value of each family: an nDCG that doubles from 0.0004 has hardly moved beside 0.4."""
    scales: dict[str, float] = defaultdict(lambda: NEAR_ZERO)
    for key, number in (*old.numbers.items(), *new.numbers.items()):
        scales[_family(key)] = max(scales[_family(key)], abs(number or 0))
    return scales


def _movement(change: Change, scales: Mapping[str, float]) -> float:
    if HEADLINE.fullmatch(change.key):
        weight = HEADLINE_WEIGHT
    else:
        weight = NOISE_WEIGHT if change.key.endswith(NOISE) else DETAIL_WEIGHT
    if isinstance(change.old, int | float) and isinstance(change.new, int | float):
        return weight * abs(change.new - change.old) / scales[_family(change.key)]
    return weight  # it became defined, or undefined
