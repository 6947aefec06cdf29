"""Adjacency lists, as LightGCN writes them: each line is a user, then their items."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from recgraph.data.formats.header import COMMENT, usual_width
from recgraph.data.formats.table import Record
from recgraph.errors import InputError

SHARED_WIDTH = 0.9
ENOUGH_LINES = 10_000
_WHOLE_NUMBERS = re.compile(r"[\d\s]*")


def are_whole_numbers(lines: Iterable[str]) -> bool:
    return all(map(_WHOLE_NUMBERS.fullmatch, lines))


def numbers_are_lists(lines: Iterable[str], name: str) -> bool:
    """Tells lists from a table, in a file of whole numbers with spaces and no header."""
    widths: Counter[int] = Counter()
    firsts = set()
    for count, fields in enumerate(filter(None, map(str.split, lines)), 1):
        widths[len(fields)] += 1
        firsts.add(fields[0])
        if count % ENOUGH_LINES == 0 and len(firsts) < count and max(widths.values()) >= SHARED_WIDTH * count:
            return False  # plainly a table, and it may be a very long one
    repeats = len(firsts) < widths.total()
    even = max(widths.values()) >= SHARED_WIDTH * widths.total()
    if max(widths) <= 2 or (repeats and even):
        return False
    if not repeats and not even:
        return True
    raise unclear_layout(name)


def may_be_lists(rows: Sequence[Sequence[str]]) -> bool:
    """For any other file with no header: rows of many lengths, each for another user."""
    rows = [row for row in rows if row]
    ragged = len({len(row) for row in rows}) > 2 and usual_width(rows)[1] <= 0.5
    return ragged and len({row[0] for row in rows}) == len(rows)


def unclear_layout(name: str) -> InputError:
    return InputError(
        f"{name} could be a table (a user, an item and more on each line) or adjacency lists "
        "(a user, then all their items). Say which with --layout table or --layout lists."
    )


def pairs_in(records: Iterable[Record]) -> Iterator[Record]:
    """A user with no item gives one row with an empty item, so that it is counted among those left out."""
    for line, cells in records:
        user, *items = cells or [""]
        if not COMMENT.match(user):
            for item in [item for item in items if item.strip()] or [""]:
                yield line, (user, item)
