"""Titles and genres from a file of items."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from recgraph.data.cleaning.log_titles import as_titles, commonest_texts
from recgraph.data.columns.cells import WHOLE, load_cells
from recgraph.data.columns.ids import numbers_among, tidied
from recgraph.data.columns.roles import (
    BY_NAME,
    BY_POSITION,
    JUDGED_CELLS,
    Columns,
    column_at,
    columns_sentence,
)
from recgraph.data.formats.table import Table
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.vocabulary import best_named, key_of
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import quoted

# ML-100K's u.item has five columns and then a flag for each of these.
FLAGGED_GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama"),
    *("Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War"),
    "Western",
)
FLAG_POSITIONS = range(5, 5 + len(FLAGGED_GENRES))
NO_GENRE = ("", "unknown", "(no genres listed)")
_IN_QUOTES = re.compile(r"""(['"])(.*?)\1(?=\s*(?:,|$))""")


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
    has_flags = not table.header and table.width == FLAG_POSITIONS.stop
    flags = [column_at(table, position, BY_POSITION) for position in FLAG_POSITIONS] if has_flags else []
    cells = load_cells(table, workspace, [columns["item"], *flags], columns.values())
    ids = tidied(cells.coded(columns["item"]))
    items = numbers_among(ids.texts, item_ids)[ids.codes]
    is_known = (items >= 0) & cells.with_shape(WHOLE)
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
    return ItemTitles(texts_of("title"), {item: names for item, names in genres.items() if names}, table.name)


def _columns_of(table: Table, item_name: str) -> Columns:
    """Find the ids, the titles and any genres: by name, or else the first column and the first of words."""
    positions = {"item": 0} | _by_name(table.header or (), item_name)
    if "title" not in positions:
        free = [position for position in range(table.width) if position not in positions.values()]
        words = [at for at in free if not all(map(is_number, table.sample(at)[:JUDGED_CELLS]))]
        if table.header and len(words) != 1 and table.width > 2:
            raise InputError(
                f"{table.name} has no column of titles. {columns_sentence(table)} Call one of them title."
            )
        other_of_two = 1 if positions["item"] == 0 else 0
        positions["title"] = words[0] if words else other_of_two
    if not table.header and table.width == 3 and any("|" in cell for cell in table.sample(2)):
        positions["genres"] = 2
    return {role: column_at(table, position, BY_NAME) for role, position in positions.items()}


def _by_name(header: Sequence[str], item_name: str) -> dict[str, int]:
    as_in_log = [position for position, name in enumerate(header) if key_of(name) == key_of(item_name)]
    titles = best_named(header, "title or name", as_in_log)
    found = {
        "item": as_in_log or best_named(header, "id") or best_named(header, "item", titles),
        "title": titles or best_named(header, "title"),
        "genres": best_named(header, "genres"),
    }
    return {role: positions[0] for role, positions in found.items() if positions}


def _split_genres(texts: Collection[str], column_name: str) -> dict[str, tuple[str, ...]]:
    """Split each text into its genres, by one separator for the whole column."""
    if any("|" in text for text in texts):
        separator = r"\|"
    elif any("," in text for text in texts) or not column_name.endswith(":token_seq"):
        separator = ","
    else:
        separator = "(?<!&) (?!&)"  # RecBole puts spaces between the words of a sequence

    def names_in(text: str) -> list[str]:
        if _IN_QUOTES.match(text):
            return [name for _, name in _IN_QUOTES.findall(text)]
        return re.split(separator, text)

    return {text: _genres(names_in(text.strip("[]"))) for text in texts}


def _genres(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(str.strip, names) if name not in NO_GENRE)
