"""Titles from a column of the log itself, which must first show that it holds no private notes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from recgraph.data.cleaning.gaps import EMPTY
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.roles import Column
from recgraph.data.formats.table import Table
from recgraph.spreadsheet import unguarded
from recgraph.stats.arrays import Ints
from recgraph.text import one_line

ENOUGH_VARIETY = 10  # more than there are forms of address, or numbers of stars
ENOUGH_REPEATS = 10  # items with several of the first rows, to rule a column out by those alone


@dataclass(frozen=True)
class Commonest:
    """The commonest text of each item that has any. All four run in step."""

    items: list[int]
    texts: list[str]
    agreeing_rows: Ints  # that have this text
    filled_rows: Ints  # that have any

    def by_item(self) -> dict[int, str]:
        return dict(zip(self.items, self.texts, strict=True))


def commonest_texts(items: Ints, cells: Coded) -> Commonest:
    """Find each item's commonest text. Of two that are as common, the first in text order wins."""
    cells = cells.respelled(list(map(_as_title, cells.texts)))
    is_filled = cells.rows_with(bool)
    pairs = items[is_filled].astype(np.int64) * len(cells.texts) + cells.codes[is_filled]
    pairs, counts = np.unique(pairs, return_counts=True)
    owners, codes = np.divmod(pairs, len(cells.texts))
    order = np.lexsort((codes, -counts, owners))
    _, firsts = np.unique(owners[order], return_index=True)
    best = order[firsts]
    return Commonest(
        items=owners[best].tolist(),
        texts=[cells.texts[code] for code in codes[best].tolist()],
        agreeing_rows=counts[best],
        filled_rows=np.bincount(items[is_filled])[owners[best]],
    )


def may_hold_titles(table: Table, item: Column, candidate: Column) -> bool:
    """Tell whether a column is worth reading whole. Free text, which may be most of the file, is not.

    It shows in the first rows, where nearly every item that comes again has a new text each time.
    """
    texts = defaultdict(list)
    for row in table.head:
        if len(row) > max(item.position, candidate.position) and row[candidate.position].strip():
            texts[row[item.position]].append(row[candidate.position])
    repeats = [cells for cells in texts.values() if len(cells) > 1]
    agreeing = sum(2 * max(Counter(cells).values()) > len(cells) for cells in repeats)
    return len(repeats) < ENOUGH_REPEATS or 10 * agreeing > len(repeats)


def titles_in_column(items: Coded, cells: Coded) -> dict[str, str]:
    """Return titles by item id, or none at all unless the column describes the items.

    It does where it is filled on most rows, agrees within most items that have several rows, and differs
    between items.
    """
    found = commonest_texts(items.codes, cells)
    if 2 * found.filled_rows.sum() <= len(items.codes):
        return {}
    repeats = found.filled_rows > 1
    agrees = repeats & (2 * found.agreeing_rows > found.filled_rows)
    if repeats.any() and 2 * agrees.sum() <= repeats.sum():
        return {}
    # Reviews agree only on a few stock phrases, so variety is looked for among the items that agree.
    witnesses = [found.texts[place] for place in np.flatnonzero(agrees)] or found.texts
    if not _differ(witnesses):
        return {}
    return {items.texts[item]: title for item, title in found.by_item().items()}


def _differ(texts: Sequence[str]) -> bool:
    """Tell whether texts are varied, by the inverse of the chance that two drawn at random are the same."""
    variety = len(texts) ** 2 / sum(count**2 for count in Counter(texts).values())
    return variety > min(len(texts) / 2, ENOUGH_VARIETY)


def _as_title(cell: str) -> str:
    return "" if cell in EMPTY else normalize("NFC", unguarded(one_line(cell)))
