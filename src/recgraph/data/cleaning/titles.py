"""Titles and genres: from a file of items, or from the log itself."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np

from recgraph.data.cleaning.left_out import MISSING
from recgraph.data.columns.cells import WHOLE, load_cells
from recgraph.data.columns.ids import Coded, in_text_order, numbers_among, tidied
from recgraph.data.columns.roles import BY_NAME, Column, Columns
from recgraph.data.formats.table import Table
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.vocabulary import best_named, key_of
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools, Ints
from recgraph.text import first_few, one_line, quoted

# ML-100K's u.item has five columns and then a flag for each of these.
FLAGGED_GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama"),
    *("Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War"),
    "Western",
)
FLAG_POSITIONS = range(5, 5 + len(FLAGGED_GENRES))
NO_GENRE = ("", "unknown", "(no genres listed)")
ENOUGH_REPEATS = 3


@dataclass(frozen=True)
class ItemTitles:
    titles: dict[int, str] = field(default_factory=dict)
    genres: dict[int, tuple[str, ...]] = field(default_factory=dict)
    origin: str | None = None  # a file's or a column's name
    notes: tuple[str, ...] = ()


def read_titles(table: Table, item_ids: Sequence[str], item_name: str, workspace: Workspace) -> ItemTitles:
    """`item_name` is what the log calls its item column."""
    columns = _title_columns(table, item_name)
    cells = load_cells(table, columns, workspace)
    ids = tidied(cells.coded("item"))
    items = numbers_among(ids.texts, item_ids)[ids.codes]
    known = (items >= 0) & (cells.shapes() == WHOLE)
    if not known.any():
        raise InputError(
            f"No id in column {columns['item'].name} of {table.name}, such as {quoted(ids.at(0))}, is an "
            f"item of the log, such as {quoted(item_ids[0])}. --items takes a file of item ids and titles."
        )
    titles = _commonest(items[known], cells.coded("title").only(known))[0]
    genres: dict[int, tuple[str, ...]] = {}
    if "genres" in columns:
        lists = _commonest(items[known], cells.coded("genres").only(known))[0]
        split = {text: _genres(_names_in(text, columns["genres"])) for text in set(lists.values())}
        genres = {item: split[text] for item, text in lists.items()}
    elif "flag0" in columns:
        flags = [cells.coded(f"flag{at}").rows_with("1".__eq__)[known] for at in range(len(FLAGGED_GENRES))]
        genres = _flagged_genres(items[known], np.column_stack(flags))
    return ItemTitles(titles, {item: names for item, names in genres.items() if names}, table.name)


def titles_in_log(items: Ints, titles: Coded, column: Column) -> ItemTitles:
    """Empty where the column varies from row to row of an item: then it holds the titles of reviews."""
    commonest, agreeing, repeats = _commonest(items, titles)
    if repeats >= ENOUGH_REPEATS and 3 * agreeing < repeats:
        return ItemTitles()
    return ItemTitles(commonest, origin=f"column {column.name}")


def told_apart(titles: Mapping[int, str], item_ids: Sequence[str]) -> dict[int, str]:
    """Titles such that no two items have the same label, and no label holds a control character."""
    odd_ids = {item: one_line(text) or "?" for item, text in enumerate(item_ids) if not text.isprintable()}
    labels = {**odd_ids, **titles}
    if not labels:
        return {}
    uses = Counter(labels.get(item, text) for item, text in enumerate(item_ids))
    return {
        item: f"{label} [{repr(item_ids[item])[1:-1] if item in odd_ids else item_ids[item]}]"
        if uses[label] > 1
        else label
        for item, label in sorted(labels.items())
    }


def _title_columns(table: Table, item_name: str) -> Columns:
    positions = _by_name(table.header, item_name) if table.header else {}
    item = positions.setdefault("item", 0)
    words = [
        position
        for position in range(table.width)
        if position not in positions.values() and not all(map(is_number, table.sample(position)[:50]))
    ]
    if "title" not in positions:
        if table.header and len(words) != 1 and table.width > 2:
            raise InputError(
                f"{table.name} has no column of titles. Its columns are: {first_few(table.header, most=30)}. "
                "Call one of them title."
            )
        positions["title"] = words[0] if words else int(item == 0)
    if not table.header and table.width == 3 and any("|" in cell for cell in table.sample(2)):
        positions["genres"] = 2
    if not table.header and table.width == FLAG_POSITIONS.stop:
        positions |= {f"flag{at}": position for at, position in enumerate(FLAG_POSITIONS)}
    return {
        role: Column(position, table.column_name(position), BY_NAME) for role, position in positions.items()
    }


def _by_name(header: Sequence[str], item_name: str) -> dict[str, int]:
    as_in_log = [position for position, name in enumerate(header) if key_of(name) == key_of(item_name)]
    titles = best_named(header, "title or name", as_in_log)
    ids = as_in_log or best_named(header, "id") or best_named(header, "item", titles)
    found = {
        "item": ids,
        "title": titles or best_named(header, "title"),
        "genres": best_named(header, "genres"),
    }
    return {role: positions[0] for role, positions in found.items() if positions}


def _commonest(items: Ints, column: Coded) -> tuple[dict[int, str], int, int]:
    """Each item's commonest text, ties in text order; then, of the rows after an item's first, how many
    have that text and how many there are."""
    cleaned = ["" if text in MISSING else normalize("NFC", one_line(text)) for text in column.texts]
    column = in_text_order(Coded(column.codes, cleaned))
    filled = column.rows_with(bool)
    pairs, counts = np.unique(
        items[filled].astype(np.int64) * len(column.texts) + column.codes[filled], return_counts=True
    )
    owners, codes = np.divmod(pairs, len(column.texts))
    order = np.lexsort((codes, -counts, owners))
    best = order[np.unique(owners[order], return_index=True)[1]]
    texts = {
        item: column.texts[code]
        for item, code in zip(owners[best].tolist(), codes[best].tolist(), strict=True)
    }
    return texts, int(counts[best].sum()) - len(best), int(counts.sum()) - len(best)


def _flagged_genres(items: Ints, flags: Bools) -> dict[int, tuple[str, ...]]:
    names = np.array(FLAGGED_GENRES)
    return {item: _genres(names[row].tolist()) for item, row in zip(items.tolist(), flags, strict=True)}


def _names_in(text: str, column: Column) -> list[str]:
    if text.startswith("["):
        return [name.strip(" '\"") for name in text.strip("[]").split(",")]
    # RecBole separates the words of a sequence with spaces.
    return text.split(" " if column.name.endswith(":token_seq") else "|")


def _genres(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(str.strip, names) if name not in NO_GENRE)
