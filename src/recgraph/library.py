"""recgraph from Python. Nothing is printed, and settings come from the arguments alone."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from recgraph import pipeline
from recgraph.data.sources.locating import Source, locate
from recgraph.diff import sides
from recgraph.diff.changes import Changes, changes_between
from recgraph.diff.tolerances import within
from recgraph.errors import InputError
from recgraph.findings import Findings
from recgraph.progress import Progress
from recgraph.settings import Settings
from recgraph.store.record import Record, record_of
from recgraph.validation import checked

if TYPE_CHECKING:
    from pandas import DataFrame

Location: TypeAlias = str | os.PathLike[str]


def measure(data: "Location | DataFrame", **settings: object) -> Findings:
    """Measures a log and draws its figures, without writing a report.

    `data` is a DataFrame with a row for each event, or what `recgraph build` takes: a file, a folder,
    "sample" or a MovieLens name. `settings` are those of recgraph.toml, such as `k=20` or `user="customer"`.
    Raises `InputError` on bad data or settings.
    """
    return pipeline.measure(*_prepared(data, settings), Progress())


def build(data: "Location | DataFrame", out: Location | None = None, **settings: object) -> Findings:
    """As `measure`, and writes report/ and figures/ in `out`, which defaults to out/NAME."""
    log, chosen = _prepared(data, {**settings, "out": out})
    return pipeline.build(log, chosen, Progress())


def compare(
    old: Findings | Location,
    new: Findings | Location,
    *,
    rtol: float = 0.0,
    atol: float = 0.0,
    only: str | Sequence[str] = (),
) -> Changes:
    """What changed, as `recgraph diff` finds it. A side is `Findings` or anything that command takes."""
    patterns = [only] if isinstance(only, str) else only
    return changes_between(*sides.read_sides(_side(old), _side(new)), within(rtol, atol), patterns)


def _side(side: Findings | Location) -> Record | str:
    return record_of(side) if isinstance(side, Findings) else os.fspath(side)


def _prepared(
    data: "Location | DataFrame", given: dict[str, object]
) -> "tuple[Source | DataFrame, Settings]":
    if isinstance(data, str | os.PathLike):
        settings = Settings(**checked({**given, "data": data}))
        return locate(settings), settings
    from pandas import DataFrame

    if not isinstance(data, DataFrame):
        raise InputError(f"data must be a pandas DataFrame, a path or a name, not a {type(data).__name__}.")
    return data, Settings(**checked(given))
