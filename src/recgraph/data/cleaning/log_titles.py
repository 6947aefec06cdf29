"""Titles from a column of the log itself, which must first show that it describes the items."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from unicodedata import normalize

import numpy as np

from recgraph.data.cleaning.gaps import EMPTY
from recgraph.data.columns.cells import Cells
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import BY_NAME, Column
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.spreadsheet import unguarded
from recgraph.stats.arrays import Bools, Ints
from recgraph.text import one_line

ENOUGH_VARIETY = 10  # more than there are forms of address, or numbers of stars
ENOUGH_REPEATS = 10  # items with several of the first rows, to rule a column out by those alone
NEARLY_ALL = 0.9

Titles = dict[str, tuple[str, int]]  # by item id: its title, and how many users have that text for it


def title_columns(plan: Plan) -> list[Column]:
    """Return the columns that are worth reading whole. Free text, which may be most of the file, is not.

    It shows in the first rows, where nearly every item that comes again has a new text each time.
    """
    item, columns = plan.roles["item"], []
    for column in plan.titles:
        texts = defaultdict(list)
        for row in plan.table.head:
            if len(row) > max(item.position, column.position) and row[column.position].strip():
                texts[row[item.position]].append(row[column.position])
        repeats = [cells for cells in texts.values() if len(cells) > 1]
        agreeing = sum(2 * max(Counter(cells).values()) > len(cells) for cells in repeats)
        if len(repeats) < ENOUGH_REPEATS or 10 * agreeing > len(repeats):
            columns.append(column)
    return columns


def with_names_for_missing_ids(plan: Plan, cells: Cells) -> Plan:
    """Take the items' names for the items, unless nearly all rows with a name have an id such as a SKU."""
    item = plan.roles["item"]
    name = next((column for column in title_columns(plan) if is_name_of(column.name, "item name")), None)
    if not name or item.why != BY_NAME:
        return plan
    has_name, has_id = ~cells.matching(name, " *"), ~cells.matching(item, " *")
    if np.sum(has_name & has_id) >= NEARLY_ALL * np.sum(has_name):
        return plan
    return replace(plan, roles=plan.roles | {"item": name}, titles=[])


def titles_in_log(plan: Plan, cells: Cells, rows: Bools, users: Coded, items: Coded) -> tuple[str, Titles]:
    """Return the name and the titles of the first column that describes the `items`, on the marked rows.

    It is filled on most rows, agrees among the users of most items that have several, and differs between
    items.
    """
    for column in title_columns(plan):
        texts = as_titles(cells.coded(column).only(rows))
        if 2 * texts.rows_with(bool).sum() <= len(texts.codes):
            continue
        titles, agreeing, votes = commonest_texts(items.codes, texts, voters=users.codes)
        agrees = (votes > 1) & (2 * agreeing > votes)
        if np.any(votes > 1) and 2 * agrees.sum() <= np.sum(votes > 1):
            continue
        # Reviews agree only on a few stock phrases, so variety is looked for among the items that agree.
        if _differ(list(compress(titles.values(), agrees)) or list(titles.values())):
            found = zip(titles.items(), agreeing.tolist(), strict=True)
            return column.name, {items.texts[item]: (title, count) for (item, title), count in found}
    return "", {}


def as_titles(cells: Coded) -> Coded:
    """Put each text on one line, and empty those that stand for none."""
    texts = ["" if cell in EMPTY else normalize("NFC", unguarded(one_line(cell))) for cell in cells.texts]
    return cells.respelled(texts)


def commonest_texts(items: Ints, cells: Coded, voters: Ints) -> tuple[dict[int, str], Ints, Ints]:
    """Return each item's commonest text and, in step with those, the votes for it and for any text.

    A voter counts once for an item and a text. Of two texts that are as common, the first in order wins.
    """
    is_filled, most_voters = cells.rows_with(bool), int(voters.max()) + 1
    pairs = items[is_filled].astype(np.int64) * len(cells.texts) + cells.codes[is_filled]
    pairs, places = np.unique(pairs, return_inverse=True)
    votes = np.sort(places * most_voters + voters[is_filled])
    counts = np.bincount(votes[np.diff(votes, prepend=-1) > 0] // most_voters)
    owners, codes = np.divmod(pairs, len(cells.texts))
    order = np.lexsort((codes, -counts, owners))
    best = order[np.diff(owners[order], prepend=-1) > 0]
    titles = dict(zip(owners[best].tolist(), (cells.texts[code] for code in codes[best]), strict=True))
    return titles, counts[best], np.bincount(owners, counts)[owners[best]].astype(np.int64)


def _differ(texts: Sequence[str]) -> bool:
    """Tell whether texts are varied, by the inverse of the chance that two drawn at random are the same."""
    variety = len(texts) ** 2 / sum(count**2 for count in Counter(texts).values())
    return variety > min(len(texts) / 2, ENOUGH_VARIETY)
