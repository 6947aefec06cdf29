"""Where a table starts, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from recgraph.data.formats.table import Record
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.times import is_date, is_stamp
from recgraph.data.spelling.vocabulary import is_known_name, key_of
from recgraph.text import counted

SEARCHED_ROWS = 30
COMMENT = re.compile(r"\s*(%|#(\s|#|$)|sep=|```)")


@dataclass(frozen=True)
class Top:
    header: tuple[str, ...] | None
    width: int
    rows: Sequence[Record]  # those below the header
    notes: tuple[str, ...] = ()


def usual_width(rows: Sequence[Sequence[str]]) -> tuple[int, float]:
    """The commonest number of cells, and the share of rows that have it."""
    widths = Counter(len(row) for row in rows if _filled(row))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return width, widths[width] / max(widths.total(), 1)


def find_top(records: Sequence[Record], typed_names: Collection[str]) -> Top:
    """`typed_names` are the columns that the user asked for, which mark a header as known names do."""
    data = [(line, row) for line, row in records if _filled(row) and not COMMENT.match(row[0])]
    if not data:
        return Top(None, 0, [])
    width, _ = usual_width([row for _, row in data])
    found = _named_header(records, width, {key_of(name) for name in typed_names}) or _unnamed_header(data)
    header_line, header = found or (0, None)
    below = [record for record in data if record[0] > header_line]
    start = header_line + 1 if header else data[0][0]
    if _starts_with_labels(below):
        start = below[0][0] + 1
    elif header and below:
        # In exports joined end to end, the first may have had no header.
        above = [record for record in data if record[0] < header_line]
        if above and above[-1][0] == header_line - 1 and all(_alike(row, below[0][1]) for _, row in above):
            start = above[0][0]
    skipped = sum(line < start and line != header_line for line, _ in data)
    notes = (f"Skipped {counted(skipped, 'line')} of titles or labels at the top.",) if skipped else ()
    rows = [record for record in records if record[0] >= start]
    if header:
        return Top(tuple(name.strip() for name in header), len(header), rows, notes)
    return Top(None, width, rows, notes)


def _named_header(records: Sequence[Record], width: int, typed: set[str]) -> Record | None:
    """Of the first rows, the one with most known names, if it has two. It may be written as a comment."""
    best, most = None, (1, True)
    for line, row in records[:SEARCHED_ROWS]:
        commented = bool(row and COMMENT.match(row[0]))
        names = row[1:] if commented and len(row) == width + 1 else row
        known = {
            name for name in names if not is_number(name) and (is_known_name(name) or key_of(name) in typed)
        }
        fit = len(known), len(names) == width
        if fit > most and (len(names) == width or not commented):
            best, most = (line, names), fit
    return best


def _unnamed_header(data: Sequence[Record]) -> Record | None:
    """The first full row, if it is all words and something marks it off from the rows below."""
    full = Counter(len(_filled(row)) for _, row in data).most_common(1)[0][0]
    line, first = next((line, row) for line, row in data if len(_filled(row)) >= full - (not row[0].strip()))
    below = [row for other, row in data[:100] if other > line and len(row) == len(first)]
    if _has_values(first):
        return None
    for position, name in enumerate(first):
        cells = [row[position] for row in below]
        if is_known_name(name) and name not in cells:
            return line, first
        if name.strip() and not _has_digit(name) and sum(map(_has_digit, cells)) > 0.9 * len(cells):
            return line, first
        if name.strip() and sum(map(is_number, cells)) > 0.9 * len(cells):
            return line, first
    return None


def _starts_with_labels(data: Sequence[Record]) -> bool:
    """Units or a title where the rows below have numbers, or the 0,1,2,3 that pandas puts over a log."""
    if len(data) < 3 or len(first := data[0][1]) < 3:
        return False
    below = [row for _, row in data[1:20] if len(row) == len(first)]
    if list(first) == ["0", "1", "2", "3"]:
        return bool(below) and is_stamp(below[0][3])
    numeric = [first[at] for at, cells in enumerate(zip(*below, strict=True)) if all(map(is_number, cells))]
    return (
        len(numeric) > 1 and not any(map(_has_digit, numeric[:2])) and len(_filled(numeric)) == len(numeric)
    )


def _alike(row: Sequence[str], event: Sequence[str]) -> bool:
    return any(map(is_number, row)) and list(map(_has_digit, row)) == list(map(_has_digit, event))


def _has_values(row: Sequence[str]) -> bool:
    return any(is_number(cell) or is_date(cell) for cell in _filled(row))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]
