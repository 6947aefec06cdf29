"""The lists under a diff's verdict: which changes they show, and which they only count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from recgraph.diff import noise
from recgraph.diff.changes import Change, Changes
from recgraph.diff.keys import dated
from recgraph.diff.notation import for_reading, in_full, step
from recgraph.diff.recorded_models import margin_of
from recgraph.diff.tolerances import RANKED
from recgraph.store.record import Record
from recgraph.text import count, counted, listed

MOST_KEYS = 5  # of those added, and of those removed: a new model brings dozens
# The claims and numbers that follow from the split and the lists.
ON_MODELS = (
    *RANKED,
    "evaluation.",
    "tuning.",
    "tuned.",
    "reach.",
    "blend.",
    "advice.",
    "segments.",
    "leader",
    "best",
)
# What is only counted, in the singular and the plural.
TIED = "flip among tied models", "flips among tied models"
SEGMENT = "detail of a segment", "details of segments"
UNLIKE = "result of the models on another test", "results of the models on another test"


@dataclass(frozen=True)
class Section:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    rest: str  # says how many rows were not shown


def sections_of(changes: Changes, most: int | None) -> list[Section]:
    """Return the sections that have a row. `most` limits the numbers shown, and None shows every change."""
    claims, numbers = list(changes.claims), list(changes.numbers)
    most_keys = None
    if most is not None:
        claims = [change for change in claims if not _why_minor(change, changes)]
        numbers = [change for change in _without_margins(changes) if not _why_minor(change, changes)]
        most_keys = min(most, MOST_KEYS)
    sections = [
        _section("Data", ("old", "new", "change"), changes.data, changes),
        _section("Settings", ("old", "new"), changes.settings, changes),
        _section("Claims that flipped", ("old", "new"), claims, changes),
        _section("Numbers that moved most", ("old", "new", "change", "noise"), numbers, changes, most),
        _section("Added", ("new",), changes.added, changes, most_keys),
        _section("Removed", ("old",), changes.removed, changes, most_keys),
    ]
    return [section for section in sections if section.rows]


def minor_changes(changes: Changes) -> str:
    """Return a line that counts the changes that only --all lists, or an empty one."""
    reasons = Counter(_why_minor(change, changes) for change in (*changes.claims, *_without_margins(changes)))
    counts = [counted(reasons[reason], *reason) for reason in (TIED, SEGMENT, UNLIKE) if reasons[reason]]
    return f"Not shown: {listed(counts)}. `recgraph diff --all` lists them." if counts else ""


def _without_margins(changes: Changes) -> list[Change]:
    """Return the numbers that moved, without the margins that are already shown beside their numbers."""
    margins = {f"{change.key}_margin" for change in (*changes.data, *changes.numbers)}
    return [change for change in changes.numbers if change.key not in margins]


def _why_minor(change: Change, changes: Changes) -> tuple[str, str] | None:
    """Return why a change is counted rather than shown, or None to show it. --only shows all it matches."""
    if changes.of_chosen_keys:
        return None
    if change.key.startswith(ON_MODELS) and noise.unlike_tests(changes.old, changes.new):
        return UNLIKE
    if noise.is_of_a_segment(change.key):
        return SEGMENT
    if change.key in changes.new.claims and noise.is_flip_among_tied(change.key, changes.old, changes.new):
        return TIED
    return None


def _section(
    title: str, columns: tuple[str, ...], found: Sequence[Change], changes: Changes, most: int | None = None
) -> Section:
    header = ("key", *columns)
    cells = [_cells(change, changes.old, changes.new) for change in found[:most]]
    rows = [tuple(row[column] for column in header) for row in cells]
    hidden = len(found) - len(rows)
    return Section(title, header, rows, f"and {count(hidden)} more" if hidden else "")


def _cells(change: Change, old: Record, new: Record) -> dict[str, str]:
    key = change.key
    before, after = dated(key, change.old), dated(key, change.new)
    cells = {"key": in_full(key), "old": in_full(before), "new": in_full(after), "noise": ""}
    old_margin, new_margin = margin_of(old, key), margin_of(new, key)
    if old_margin is not None:
        cells["old"] = for_reading(before, old_margin)
    if new_margin is not None:
        cells["new"] = for_reading(after, new_margin)
    if old_margin is not None or new_margin is not None:
        cells["noise"] = "beyond noise" if noise.is_beyond_noise(key, old, new) else "within noise"
    return cells | {"change": step(before, after)}
