"""`Findings`: everything a build learned, and all that templates see. It needs no science library."""

from typing import TypeAlias

import msgspec

from recgraph.findings.arguments import Arguments
from recgraph.findings.figures import Figure
from recgraph.findings.reading import Reading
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


class Findings(msgspec.Struct, frozen=True, kw_only=True):
    dataset: Dataset
    settings: dict[str, int | float | str]  # those that bear on the numbers
    numbers: Numbers
    claims: Claims
    titles: Titles  # item titles that the prose mentions, such as "items.most_popular"
    models: tuple[str, ...]  # those that ran, in the order of the table
    stood_aside: dict[str, str]  # the other models, each with its reason, in words that follow "since"
    reading: Reading
    nouns: Nouns
    figures: dict[str, Figure]
    command: str = ""  # rebuilds the article; it names files, never folders
    arguments: Arguments = Arguments()  # of the other commands that the article prints
    title: str | None = None
    author: str | None = None
    url: str | None = None  # of the published folder that holds report/ and figures/

    def __repr__(self) -> str:
        """Not the fields, which hold megabytes of figures."""
        return (
            f"<Findings of {self.dataset.name!r}: {len(self.numbers):,} numbers, {len(self.claims)} claims>"
        )
