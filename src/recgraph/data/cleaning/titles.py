"""The items' titles and genres: from a file of items, or from a column of the log that describes them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from unicodedata import normalize

import numpy as np

from recgraph.data.columns.cells import Cells, Coded, load_cells
from recgraph.data.columns.choosing import Columns, best_named
from recgraph.data.columns.ids import EMPTY, numbers_among, tidied
from recgraph.data.columns.plan import Plan
from recgraph.data.formats.table import BY_NAME, JUDGED_CELLS, Column, Table
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.vocabulary import is_name_of, key_of
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.spreadsheet import unguarded
from recgraph.stats.arrays import Bools, Ints
from recgraph.text import one_line, quoted

# ML-100K's u.item has five columns and then a flag for each of these.
FLAGGED_GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama"),
    *("Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War"),
    "Western",
)
NO_GENRE = ("", "unknown", "(no genres listed)")
_IN_QUOTES = re.compile(r"""(['"])(.*?)\1(?=\s*(?:,|$))""")
ENOUGH_VARIETY = 10  # more than there are forms of address, or numbers of stars
ENOUGH_REPEATS = 10  # items with several of the first rows, to rule a column out by those alone
NEARLY_ALL = 0.9

Titles = dict[str, tuple[str, int]]  # by item id: its title, and how many users have that text for it


@dataclass(frozen=True)
class ItemTitles:
    """Titles and genres by item number."""

    titles: dict[int, str] = field(default_factory=dict)
    genres: dict[int, tuple[str, ...]] = field(default_factory=dict)
    origin: str | None = None  # a file's or a column's name
    users: dict[str, int] = field(default_factory=dict)  # by item id: who have its title, if the log gave it


def read_titles(table: Table, item_ids: Sequence[str], item_name: str, workspace: Workspace) -> ItemTitles:
    """Read the titles of a log's items. `item_name` is what the log calls their column."""
    columns = _columns_of(table, item_name)
    flags = table.columns[5:] if not table.header and table.width == 5 + len(FLAGGED_GENRES) else []
    cells = load_cells(table, workspace, [columns["item"], *flags], columns.values())
    ids = tidied(cells.coded(columns["item"]))
    items = numbers_among(ids.texts, item_ids)[ids.codes]
    is_known = (items >= 0) & ~cells.where("is_blank OR is_short OR is_long")
    if not is_known.any():
        raise InputError(
            f"No id in column {columns['item'].name} of {table.name}, such as {quoted(ids.at(0))}, is an "
            f"item of the log, such as {quoted(item_ids[0])}. --items takes a file of item ids and titles."
        )

    def texts_of(role: str) -> dict[int, str]:
        texts = as_titles(cells.coded(columns[role]).only(is_known))
        return commonest_texts(items[is_known], texts, voters=np.flatnonzero(is_known))[0]

    genres = {}
    if "genres" in columns:
        texts = texts_of("genres")
        split = _split_genres(set(texts.values()), columns["genres"].name)
        genres = {item: split[text] for item, text in texts.items()}
    elif flags:
        are_set = np.column_stack([cells.matching(flag, "1")[is_known] for flag in flags])
        names = np.array(FLAGGED_GENRES)
        for item, is_set in zip(items[is_known].tolist(), are_set, strict=True):
            genres[item] = _genres(names[is_set].tolist())
    genres = {item: names for item, names in genres.items() if names}
    return ItemTitles(texts_of("title"), genres, table.name + table.encoding_remark)


def _columns_of(table: Table, item_name: str) -> Columns:
    """Find the ids, the titles and any genres: by name, or else the first column and the first of words."""
    as_in_log = [column for column in table.columns if key_of(column.label) == key_of(item_name) != ""]
    titles = best_named(table.besides(as_in_log), "title or name")
    ids = as_in_log or best_named(table.columns, "id") or best_named(table.besides(titles), "item")
    ids = ids or table.columns
    titles, genres = titles or best_named(table.columns, "title"), best_named(table.columns, "genres")[:1]
    if not titles:
        free = table.besides([ids[0], *genres])
        words = [column for column in free if not all(map(is_number, column.sample(JUDGED_CELLS)))]
        if table.header and len(words) != 1 and table.width > 2:
            raise InputError(
                f"{table.name} has no column of titles. {table.columns_sentence} Call one of them title."
            )
        titles = words or table.besides(ids[:1])
    if not table.header and table.width == 3 and any("|" in cell for cell in table.columns[2].sample()):
        genres = table.columns[2:]
    return dict(zip(("item", "title", "genres"), (ids[0], titles[0], *genres), strict=False))


def _split_genres(texts: Collection[str], column_name: str) -> dict[str, tuple[str, ...]]:
    """Split each text into its genres, by one separator for the whole column."""
    if any("|" in text for text in texts):
        separator = r"\|"
    elif any("," in text for text in texts) or not column_name.endswith(":token_seq"):
        separator = ","
    else:
        separator = "(?<!&) (?!&)"  # RecBole puts spaces between the words of a sequence
    genres = {}
    for text in texts:
        listed = text.strip("[]")
        in_quotes = [name for _, name in _IN_QUOTES.findall(listed)] if _IN_QUOTES.match(listed) else []
        genres[text] = _genres(in_quotes or re.split(separator, listed))
    return genres


def _genres(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(str.strip, names) if name not in NO_GENRE)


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
        varied = list(compress(titles.values(), agrees)) or list(titles.values())
        # This is the inverse of the chance that two titles drawn at random are the same.
        variety = len(varied) ** 2 / sum(count**2 for count in Counter(varied).values())
        if variety > min(len(varied) / 2, ENOUGH_VARIETY):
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
