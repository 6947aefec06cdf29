"""Every setting, declared once. The command line, recgraph.toml and the library all derive from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args

import msgspec
from msgspec import Meta

from recgraph.catalogue import grids_with
from recgraph.errors import InputError

# "data", "reading" and "measuring" bear on the numbers. "article" and "running" do not.
Group: TypeAlias = Literal["data", "reading", "measuring", "article", "running"]
Count: TypeAlias = Annotated[int, Meta(ge=1)]
Word: TypeAlias = Annotated[str, Meta(min_length=1)]
Weight: TypeAlias = Annotated[float, Meta(gt=0, le=10**9)]
Candidates: TypeAlias = Annotated[tuple[float, ...], Meta(min_length=1)]
Conditions: TypeAlias = Mapping[str, tuple[str, ...]]  # under "keep" and "hits"


@dataclass(frozen=True)
class About:
    """What is said of a setting, beside its type and its default."""

    group: Group
    placeholder: str  # stands for the value in --help, and tells a path or a column from other text
    help: str

    @property
    def is_path(self) -> bool:
        return self.placeholder in ("DATA", "FILE", "NAME=FILE", "DIR")


class InMemory(str):
    """A DataFrame or a function that a library call gives in place of a file. Its text is its name."""

    value: Any

    def __new__(cls, name: str, value: object) -> Self:
        named = super().__new__(cls, name)
        named.value = value
        return named

    def __repr__(self) -> str:
        """The name without quotes, since in a printed call it stands for a variable."""
        return str(self)


class Nouns(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the article calls things."""

    user: Word = "user"
    users: Word = "users"
    item: Word = "item"
    items: Word = "items"
    interaction: Word = "interaction"
    interactions: Word = "interactions"


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    data: Annotated[
        Word | None,
        About("data", "DATA", "a file, an archive, a folder, sample, or a MovieLens name such as ml-1m"),
    ] = None

    items: Annotated[Word | None, About("reading", "FILE", "a table of item ids and titles")] = None
    test: Annotated[Word | None, About("reading", "FILE", "held-out events, in place of a split")] = None
    user: Annotated[Word | None, About("reading", "COLUMN", "the users' column")] = None
    item: Annotated[Word | None, About("reading", "COLUMN", "the items' column")] = None
    weight: Annotated[Word | None, About("reading", "COLUMN", "the weights' column, or none")] = None
    time: Annotated[Word | None, About("reading", "COLUMN", "the times' column, or none")] = None
    dates: Annotated[
        Literal["dmy", "mdy"] | None,
        About("reading", "dmy|mdy", "whether 01/02/2020 has the day or the month first"),
    ] = None
    encoding: Annotated[
        Word | None, About("reading", "NAME", "the files' text encoding, in place of the one found")
    ] = None
    layout: Annotated[
        Literal["table", "lists"] | None,
        About("reading", "table|lists", "an event on each line, or a user and all their items"),
    ] = None
    keep: Annotated[
        tuple[Word, ...], About("reading", "CONDITION", "use only the rows that meet it; repeatable")
    ] = ()
    core: Annotated[
        int, Meta(ge=1, le=10**9), About("reading", "N", "then drop users and items with under N edges")
    ] = 1
    events: Annotated[
        dict[Word, Weight],
        About("reading", "TYPE=WEIGHT,...", "weights by kind of event; other kinds are left out"),
    ] = {}
    event: Annotated[Word | None, About("reading", "COLUMN", "the column of the kinds of event")] = None
    hits: Annotated[
        tuple[Word, ...],
        About("reading", "CONDITION", "only held-out events that meet it count as hits; repeatable"),
    ] = ()

    k: Annotated[int, Meta(ge=1, le=1000), About("measuring", "N", "the length of each user's list")] = 10
    half_life: Annotated[
        float, Meta(gt=0, le=1_000_000), About("measuring", "DAYS", "how fast old events lose weight")
    ] = 30.0
    threshold: Annotated[
        int, Meta(ge=1, le=10**9), About("measuring", "N", "the fewest shared users that make items similar")
    ] = 1
    split: Annotated[
        Literal["auto", "random", "user-time", "global-time"],
        About("measuring", "auto|random|user-time|global-time", "which edges are held out"),
    ] = "auto"
    cut: Annotated[
        Word | None,
        About("measuring", "DATE", "hold out this day and all after it, in place of the last quarter"),
    ] = None
    seed: Annotated[int, Meta(ge=0, le=2**32 - 1), About("measuring", "N", "fixes every random choice")] = 0
    eval_users: Annotated[
        Count | Literal["all"], About("measuring", "N|all", "evaluate a sample of at most this many users")
    ] = 10_000
    grid: Annotated[
        dict[Word, Candidates],
        About("measuring", "MODEL.PARAMETER=V,...", "the values that tuning tries; repeatable"),
    ] = {}
    recs: Annotated[
        dict[str, Word], About("measuring", "NAME=FILE", "your own system's lists, to measure; repeatable")
    ] = {}
    plugins: Annotated[
        tuple[Word, ...], About("measuring", "FILE", "your own measurements, figures and models; repeatable")
    ] = ()

    title: Annotated[Word | None, About("article", "TEXT", "the article's title")] = None
    author: Annotated[Word | None, About("article", "TEXT", "who signs it")] = None
    url: Annotated[
        Word | None, About("article", "URL", "where the folder of report/ and figures/ is published")
    ] = None
    nouns: Annotated[Nouns | None, About("article", "TABLE", "what to call users, items and events")] = None

    out: Annotated[
        Word | None, About("running", "DIR", "where report/ and figures/ go (default: out/NAME)")
    ] = None
    templates: Annotated[
        Word | None, About("running", "DIR", "templates that replace the built-in ones of the same name")
    ] = None
    figures: Annotated[
        tuple[Literal["svg", "png", "pdf"], ...],
        About("running", "svg,png,pdf", "formats for figures/. SVG and PNG are always written"),
    ] = ()
    style: Annotated[
        Word | None, About("running", "FILE", "a matplotlib style sheet for the files in figures/")
    ] = None
    cache: Annotated[bool, About("running", "", "measure afresh, and keep nothing in the cache")] = True
    scheduler: Annotated[Word | None, About("running", "ADDRESS", "rank on this Dask cluster")] = None

    def __post_init__(self) -> None:
        if self.cut is not None and (self.test or self.split not in ("auto", "global-time")):
            rival = "--test" if self.test else f"--split {self.split}"
            raise InputError(f"--cut and {rival} each say which edges are held out. Give only one of them.")
        if not self.plugins:  # otherwise the grid is checked once their models are known
            grids_with(self.grid)

    @property
    def holds_objects(self) -> bool:
        """Whether a DataFrame or a function stands in for a file."""
        return any(isinstance(each, InMemory) for each in (self.test, *self.recs.values(), *self.plugins))


TYPES: dict[str, Any] = Settings.__annotations__
ABOUT: dict[str, About] = {name: get_args(hint)[-1] for name, hint in TYPES.items()}
DEFAULTS = msgspec.structs.asdict(Settings())
# What numbers.json records. The second kind is left out where it has its default.
ALWAYS_RECORDED = ("k", "half_life", "threshold", "split", "seed", "eval_users")
RECORDED_IF_GIVEN = ("keep", "core", "events", "hits", "cut", "grid")


def names_in(*groups: Group) -> list[str]:
    return [name for name, about in ABOUT.items() if about.group in groups]


def option_of(name: str) -> str:
    """Return the setting's name as the command line spells it."""
    if name in ("data", "plugins"):
        return "DATA" if name == "data" else "--plugin"
    return ("--no-" if DEFAULTS[name] is True else "--") + name.replace("_", "-")


def option_texts(name: str, value: Any) -> list[str]:
    """Return the value as the command line spells it: a text for each time that its option is given."""
    match name:
        case "keep" | "hits" | "plugins" | "figures":
            return list(value)
        case "events":
            return [",".join(f"{kind}={_number_text(weight)}" for kind, weight in sorted(value.items()))]
        case "grid":
            return [f"{key}={','.join(map(_number_text, value[key]))}" for key in sorted(value)]
        case "recs":
            return [f"{model}={file}" for model, file in value.items()]
    return [str(value)]


def publishable(settings: Settings, conditions: Conditions) -> Settings:
    """Return the settings with their conditions as a report may show them. One as typed can name a person."""
    return msgspec.structs.replace(settings, keep=conditions.get("keep", ()), hits=conditions.get("hits", ()))


def recorded(settings: Settings, conditions: Conditions) -> dict[str, int | float | str]:
    """Return the settings that numbers.json records. `keep` and `hits` come from `conditions` alone."""
    values = msgspec.structs.asdict(publishable(settings, conditions))
    record = {name: values[name] for name in ALWAYS_RECORDED}
    for name in RECORDED_IF_GIVEN:
        if (value := values[name]) != DEFAULTS[name]:
            record[name] = value if isinstance(value, int) else "; ".join(option_texts(name, value))
    return record


def _number_text(number: float) -> str:
    return str(number).removesuffix(".0")
