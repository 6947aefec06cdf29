"""`Findings`: everything a build learned, and all that templates see. It needs no science library."""

from typing import Literal, TypeAlias

import msgspec

from recgraph.settings import Nouns

Number: TypeAlias = int | float | None
Numbers: TypeAlias = dict[str, Number]
Claim: TypeAlias = bool | str | None
Claims: TypeAlias = dict[str, Claim]
Titles: TypeAlias = dict[str, tuple[str, ...]]


class Dataset(msgspec.Struct, frozen=True, omit_defaults=True):
    """Which log a report is about."""

    name: str
    fingerprint: str  # of the events, not of the file's bytes or row order
    left_out: dict[str, int] = {}  # rows that were not used, under the keys of `REASONS`


class Filter(msgspec.Struct, frozen=True):
    """One of the user's choices of rows, in the form that may be published."""

    option: Literal["keep", "events", "core", "hits"]
    text: str  # "rating>=4", "StockCode!=<3 values>", "cart=3,view=1", "5"
    rows: int  # that failed it and no filter before it. Those that fail "hits" stay in the log


DoubtKind: TypeAlias = Literal[
    "kinds_alike",  # the column has `count` kinds of event, and all count alike
    "not_ratings",  # the column is not used as weights, since `rows` of its values are unlike ratings
    "not_times",  # the column is named like a time, but holds none
    "not_titles",  # the column is named like titles, but is no property of the item
    "titles_unread",  # the file of titles beside the log could not be used
    "gap_like_users",  # `count` ids such as -1 are read as users, though they may mark a gap
    "gap_like_items",
    "respelled_users",  # `count` ids are kept apart, though they differ only in case or by a final ".0"
    "respelled_items",
    "people",  # `count` items are people, and are shown by rank
    "test_unfiltered",  # the test file lacks this column of a filter, so its rows all stay
]


class Doubt(msgspec.Struct, frozen=True):
    """Something that the reader did which the log's owner may not expect. It quotes no cell."""

    kind: DoubtKind
    column: str = ""  # the header's name, or a position from 1
    rows: int = 0  # that it bears on
    count: int = 0


class Reading(msgspec.Struct, frozen=True):
    """How the log was read, as far as may be published: no path, no row, no user."""

    columns: dict[str, str]  # "user", "item", "weight", "time", "event" -> a name, or a position from 1
    # "named": by --weight or --events. "ignored": a column was found, but is unlike ratings.
    weights: Literal["none", "ratings", "named", "ignored"]
    origin: Literal["movielens", "sample", "own"]  # decides the default nouns and the citation
    rows: int = 0  # the events and all that was left out, in the log and its test file
    filters: tuple[Filter, ...] = ()  # in the order in which they apply
    doubts: tuple[Doubt, ...] = ()

    @property
    def conditions(self) -> dict[str, tuple[str, ...]]:
        """The texts of --keep and of --hits, for each of the two that was given."""
        texts = {
            option: tuple(each.text for each in self.filters if each.option == option)
            for option in ("keep", "hits")
        }
        return {option: given for option, given in texts.items() if given}


# Every figure that plots/ can draw. A log gets those that it supports.
FIGURE_NAMES = (
    "degrees", "lorenz", "similarity", "network", "communities", "twin", "tradeoff", "splits", "segments",
)  # fmt: skip


class Figure(msgspec.Struct, frozen=True):
    panels: tuple[str, ...]  # SVG to inline in the page, one a panel so that they stack on a phone
    svg: str  # the whole figure as a file of its own
    png: bytes


class Findings(msgspec.Struct, frozen=True, kw_only=True):
    dataset: Dataset
    settings: dict[str, int | float | str]  # those that bear on the numbers
    numbers: Numbers
    claims: Claims
    titles: Titles  # item titles that the prose mentions, such as "items.most_popular"
    models: tuple[str, ...]  # those that ran, in the order of the table
    reading: Reading
    nouns: Nouns
    figures: dict[str, Figure]
    command: str = ""  # rebuilds the article; it names files, never folders
    title: str | None = None
    author: str | None = None
    url: str | None = None  # of the published folder that holds report/ and figures/

    def __repr__(self) -> str:
        """Not the fields, which hold megabytes of figures."""
        return (
            f"<Findings of {self.dataset.name!r}: {len(self.numbers):,} numbers, {len(self.claims)} claims>"
        )
