"""Layouts other than a row for each event. Adjacency lists are read, and the rest are refused by name."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, TypeAlias

from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.header import COMMENT, is_data, names_user_and_item, usual_width
from recgraph.data.formats.table import ENOUGH_ROWS, NumberedRow, Row, Table, filled_cells
from recgraph.data.spelling.numerals import MAX_RATING, any_number, is_number
from recgraph.data.spelling.vocabulary import is_known_name
from recgraph.errors import InputError

Layout: TypeAlias = Literal["table", "lists"] | None

SHARED_WIDTH = 0.9  # the share of a table's lines that have one width, at least
ENOUGH_LINES = 10_000  # to say that a file is a table
FLAGS = {"0": 0, "0.0": 0, "false": 0, "": 0, "na": 0, "nan": 0, "1": 1, "1.0": 1, "true": 1}


def find_layout(text: TextFile, separator: str, table: Table) -> Layout:
    """Tell adjacency lists, a user and then their items on each line, from a table. Refuse all else."""
    rows = [row for row in table.head if is_data(row)]
    if table.header or not rows:
        return "table"
    filled = [filled_cells(row) for row in rows]  # a spreadsheet pads short lines
    if len({len(row) for row in filled}) > 1 and all(row[0] == str(len(row) - 1) for row in filled):
        raise _lacks_users(text.name, "has a count and then that many items")
    if _are_baskets(filled):
        raise _lacks_users(text.name, "seems to be a basket of items")
    if separator == " " and all(cell.isdecimal() for row in rows for cell in row):
        return _layout_of_whole_numbers(text)
    if len({len(row) for row in rows}) > 2 and usual_width(rows)[1] <= 0.5:
        raise _unclear_layout(text.name)
    return "table"


def pairs_in(lists: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    """Yield a row for each user and item. A user with no item gets an empty one, so as to be counted."""
    for line, cells in lists:
        user, *items = cells or [""]
        if not COMMENT.match(user):
            for item in filled_cells(items) or [""]:
                yield line, (user, item)


def refuse_matrix(table: Table) -> None:
    """Refuse a table with a row for each user and a column for each item, or the other way round."""
    if _is_matrix(table):
        raise InputError(
            f"{table.name} seems to be a matrix, with a column for each item or each user. A log has a row "
            "for each event: melt it, as pandas' melt does, and drop the empty cells and the zeros. "
            "If it is a log, name its columns with --user and --item."
        )


def _is_matrix(table: Table) -> bool:
    """Tell whether all but the first column are flags or, under no usual names, ratings or sparse counts."""
    labels, *rows = [table.header, *table.head] if table.header else table.head
    rows = [row for row in rows if is_data(row)]
    if table.width < 3 or len(rows) < 2:
        return False
    if len(rows) >= ENOUGH_ROWS and _are_flags(rows):
        return True
    # Where the items are numbers, their row is not taken for a header, and only the corner marks it.
    is_labelled = table.header or not "".join(labels[:1]).strip() or is_known_name(labels[0])
    if not is_labelled or names_user_and_item(labels) or table.width == 3:
        return False
    return len({row[0] for row in rows}) == len(rows) and _are_ratings_or_sparse_counts(rows)


def _are_flags(rows: Sequence[Row]) -> bool:
    """Tell whether all columns but the first are flags, in no order. A log sorted by item has 0s, then 1s."""
    _, *columns = zip_longest(*rows, fillvalue="")
    flags = [[FLAGS.get(cell.strip().lower(), -1) for cell in column] for column in columns]
    return not any(-1 in column for column in flags) and sum(column != sorted(column) for column in flags) > 1


def _are_ratings_or_sparse_counts(rows: Sequence[Row]) -> bool:
    cells = Counter(cell.strip().lower() for row in rows for cell in row[1:])
    values = {cell: FLAGS[cell] if cell in FLAGS else any_number(cell) for cell in cells}
    zeros = sum(cells[cell] for cell, value in values.items() if value == 0)
    highest = math.inf if 2 * zeros > cells.total() else MAX_RATING
    return all(0 <= value <= highest for value in values.values())


def _are_baskets(rows: Sequence[Row]) -> bool:
    """Tell whether rows of many lengths draw their first word from the same stock as their later ones."""
    firsts = [row[0].strip() for row in rows]
    if usual_width(rows)[1] >= SHARED_WIDTH or any(map(is_number, firsts)):
        return False
    later = {cell.strip() for row in rows for cell in row[2:]}  # a log's second column may hold users too
    return 2 * sum(first in later for first in firsts) >= len(firsts)


def _layout_of_whole_numbers(text: TextFile) -> Layout:
    """Return "lists" for lines of many lengths, each for another user, and "table" for the opposite."""
    widths: Counter[int] = Counter()
    firsts = set()

    def is_even() -> bool:
        return max(widths.values()) >= SHARED_WIDTH * widths.total()

    rows = (line.split() for line in text.lines() if line.strip() and not COMMENT.match(line))
    for count, cells in enumerate(rows, 1):
        widths[len(cells)] += 1
        firsts.add(cells[0])
        if count % ENOUGH_LINES == 0 and len(firsts) < count and is_even():
            return "table"  # plainly, and it may be a very long one
    users_repeat = len(firsts) < widths.total()
    if max(widths) <= 2 or (users_repeat and is_even()):
        return "table"
    if not users_repeat and not is_even():
        return "lists"
    raise _unclear_layout(text.name)


def _lacks_users(name: str, form: str) -> InputError:
    return InputError(
        f"Each line of {name} {form}, but names no user. Write each line as its customer, or its number, "
        "and then its items, and pass --layout lists."
    )


def _unclear_layout(name: str) -> InputError:
    return InputError(
        f"{name} could be a table (a user, an item and more on each line) or adjacency lists "
        "(a user, then all their items). Say which with --layout table or --layout lists. "
        "If each line is a basket with no user, first start it with its number."
    )
