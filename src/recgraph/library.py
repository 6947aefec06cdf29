"""recgraph from Python. Nothing is printed, and settings come from the arguments alone."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import asdict, replace

from recgraph import findings, pipeline
from recgraph.data.sources.locating import Source, locate
from recgraph.diff import changes, printing, sides
from recgraph.diff.tolerances import within
from recgraph.errors import InputError
from recgraph.findings import overview
from recgraph.progress import Progress
from recgraph.settings import InMemory, Settings, names_in
from recgraph.settings.validation import Values, checked
from recgraph.store.record import Record, record_of

if TYPE_CHECKING:
    from pandas import DataFrame

    from recgraph.data.interactions import Interactions
    from recgraph.graph.log import Log
    from recgraph.models.serving import FittedModel

Location: TypeAlias = str | os.PathLike[str]


class Findings(findings.Findings, frozen=True):
    """Everything that a build learned. A notebook shows it as the headlines and the table of models."""

    def model_table(self) -> "DataFrame":
        """Return a row for each model and a column for each metric, with NaN where one is undefined."""
        return overview.model_table(self)

    def _repr_html_(self) -> str:
        return overview.as_html(self)


class Changes(changes.Changes):
    """What differs between two reports. It is false where nothing does, and prints as the diff."""

    @property
    def verdict(self) -> str:
        """The lines that open the diff."""
        return "\n".join(printing.opening(self))

    def __repr__(self) -> str:
        return printing.as_text(self)

    def _repr_markdown_(self) -> str:
        return printing.as_markdown(self)


def measure(data: "Location | DataFrame", **settings: object) -> Findings:
    """Measure a log and draw its figures, without writing a report.

    `data` is a DataFrame with a row for each event, or what `recgraph build` takes: a file, a folder,
    "sample" or a MovieLens name. `settings` are those of recgraph.toml, such as `k=20` or `user="customer"`.
    Raises `InputError` on bad data or settings.
    """
    log, chosen = _prepared(data, settings)
    return Findings(**asdict(pipeline.measure(log, chosen, Progress())))


def build(data: "Location | DataFrame", out: Location | None = None, **settings: object) -> Findings:
    """Do as `measure` does, and write report/ and figures/ in `out`, which defaults to out/NAME."""
    log, chosen = _prepared(data, {**settings, "out": out})
    return Findings(**asdict(pipeline.build(log, chosen, Progress())))


def recommend(
    data: "Location | DataFrame",
    model: str | None = None,
    audience: str = "users",
    exclude: Iterable[object] = (),
    **settings: object,
) -> "DataFrame":
    """Return lists, as rows of user, item, rank, title and score. The ids are text.

    `audience` is "users", "items", "newcomers" or "again", as for `recgraph recommend --for`. The lists are
    from `model` or else from the model that a build would advise or, where it would advise none, from the
    plain list. No item of `exclude` is listed. The table's `attrs` say which model it was.
    """
    log, chosen = _read("recommend", data, settings, next_step="recgraph.pipeline.recommending")
    import pandas as pd

    from recgraph.models.serving import ids_in
    from recgraph.pipeline.recommending import recommendations

    excluded = ids_in([exclude] if isinstance(exclude, str) else exclude, "exclude")
    with recommendations(log, chosen, Progress(), model, audience, excluded) as found:
        lists, choice = pd.concat(found.batches, ignore_index=True), found.choice
    lists.attrs = {
        "model": choice.model,
        "parameters": dict(choice.parameters),
        "is_advised": choice.is_advised,
    }
    return lists


def fit(data: "Location | DataFrame", model: str | None = None, **settings: object) -> "FittedModel":
    """Return a model that lists for any visitor, from the items that they have chosen so far.

    It is the one that the replay advises, or `model`, fitted on the whole log.
    """
    log, chosen = _read("fit", data, settings, next_step="recgraph.pipeline.fitting")
    from recgraph.pipeline.fitting import fitted_model

    return fitted_model(log, chosen, Progress(), model)


def read(data: "Location | DataFrame", **settings: object) -> "Log":
    """Return a log as a build reads it: its events, its matrix and its graphs.

    `settings` are those for reading, such as `user="customer"`, and the `seed` for finding communities.
    """
    for name in settings.keys() & {*names_in("measuring", "article", "running")} - {"seed"}:
        raise InputError(f"read takes only the settings for reading a log, and {name} is not one of them.")
    log, chosen = _read("read", data, settings, next_step="recgraph.graph.log")
    from recgraph.graph.log import Log

    return Log(log, chosen.seed)


def compare(
    old: Findings | Location,
    new: Findings | Location,
    *,
    rtol: float = 0.0,
    atol: float = 0.0,
    only: str | Sequence[str] = (),
    significant: bool = False,
) -> Changes:
    """Return what changed, as `recgraph diff` finds it. A side is `Findings` or what that command takes."""
    patterns = [only] if isinstance(only, str) else only
    before, after = sides.read_sides(_side(old), _side(new))
    return Changes(**vars(changes.changes_between(before, after, within(rtol, atol), patterns, significant)))


def _side(side: Findings | Location) -> Record | str:
    return record_of(side) if isinstance(side, Findings) else os.fspath(side)


def _read(
    function: str, data: "Location | DataFrame", given: dict[str, object], next_step: str
) -> "tuple[Interactions, Settings]":
    source, settings = _prepared(data, given)
    if settings.out:
        raise InputError(f"{function} writes no file, so takes no out. Save what it returns.")
    return pipeline.read(source, settings, Progress(), next_step).log, settings


def _prepared(
    data: "Location | DataFrame", given: dict[str, object]
) -> "tuple[Source | DataFrame, Settings]":
    is_location = isinstance(data, str | os.PathLike)
    settings = Settings(**_checked_with_objects({**given, "data": data} if is_location else given))
    if settings.holds_objects or not is_location:
        settings = replace(settings, cache=False)  # only files have bytes to key the cache by
    if is_location:
        return locate(settings), settings
    from pandas import DataFrame

    if not isinstance(data, DataFrame):
        hint = " Pass data.to_pandas()." if hasattr(data, "to_pandas") else ""  # as polars and Arrow have
        raise InputError(
            f"data must be a pandas DataFrame, a path or a name, not a {_class_name(data)}.{hint}"
        )
    return data, settings


def _checked_with_objects(given: dict[str, object]) -> Values:
    """Check the settings, where `test` and `recs` may hold DataFrames, and `plugins` functions."""
    named = dict(given)
    if _is_frame(given.get("test")):
        named["test"] = InMemory("test", given["test"])
    if isinstance(recs := given.get("recs"), Mapping):
        named["recs"] = {
            name: InMemory(str(name), each) if _is_frame(each) else each for name, each in recs.items()
        }
    plugins = [given["plugins"]] if callable(given.get("plugins")) else given.get("plugins")
    if isinstance(plugins, list | tuple):
        named["plugins"] = [
            InMemory(getattr(each, "__name__", "plugin"), each) if callable(each) else each
            for each in plugins
        ]
    return checked(named)


def _is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # a cached build never imports it
    return pandas is not None and isinstance(value, pandas.DataFrame)


def _class_name(value: object) -> str:
    """Name the value's class with its package, since polars has a DataFrame too."""
    package = type(value).__module__.partition(".")[0]
    return f"{package} {type(value).__name__}".removeprefix("builtins ")
