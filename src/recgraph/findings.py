"""`Findings`: everything a build learned, and all that templates see. It needs no science library."""

from typing import TYPE_CHECKING, Literal, TypeAlias

import msgspec

from recgraph.settings import Nouns

if TYPE_CHECKING:
    from pandas import DataFrame

Number: TypeAlias = int | float | None
Numbers: TypeAlias = dict[str, Number]
Claim: TypeAlias = bool | str | None
Claims: TypeAlias = dict[str, Claim]
Titles: TypeAlias = dict[str, tuple[str, ...]]


class Dataset(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    fingerprint: str  # of the events, not of the file's bytes or row order
    left_out: dict[str, int] = {}  # rows that were not used, by reason


class Reading(msgspec.Struct, frozen=True):
    """How the log was read, as far as may be published: no path, no row, no user."""

    columns: dict[str, str]  # "user", "item", "weight", "time" -> the header's name, or a position from 1
    weights: Literal["none", "ratings", "named", "ignored"]  # "ignored": a column found, but unlike ratings
    origin: Literal["movielens", "sample", "own"]  # decides the default nouns and the citation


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

    def model_table(self) -> "DataFrame":
        """A row for each model and a column for each metric. NaN stands where a number is undefined."""
        from recgraph.overview import model_table

        return model_table(self)

    def __repr__(self) -> str:
        """Not the fields, which hold megabytes of figures."""
        return (
            f"<Findings of {self.dataset.name!r}: {len(self.numbers):,} numbers, {len(self.claims)} claims>"
        )

    def _repr_html_(self) -> str:
        from recgraph.overview import as_html

        return as_html(self)
