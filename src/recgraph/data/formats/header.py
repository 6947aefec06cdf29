"""Where a table starts, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from recgraph.data.formats.table import Body, NumberedRow, Row, Table, filled_cells
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.times import is_date
from recgraph.data.spelling.vocabulary import is_known_name, is_name_of, key_of
from recgraph.data.workspace import Workspace

SEARCHED_ROWS = 30  # for a header
COMPARED_ROWS = 100  # with a row that may be one
NEARLY_ALL = 0.9
COMMENT = re.compile(r"\s*(%|#(\s|#|$)|sep=|```)")

BodyReader = Callable[[int, int, Workspace], Body]  # given the first line of the body, and its width


def find_table(
    name: str, described: str, rows: Sequence[NumberedRow], typed_names: Collection[str], body: BodyReader
) -> Table:
    """Find the header and the start of the body among a file's first rows.

    `typed_names` are the columns that the user asked for, which mark a header as known names do.
    """
    data = [(line, row) for line, row in rows if is_data(row)]
    if not data:
        return Table(name, described, None, 0, [], partial(body, 1, 0))
    width, _ = usual_width([row for _, row in data])
    header_line, header = _header_by_names(rows, width, typed_names) or _header_by_contrast(data) or (0, ())
    first_line, width = _first_line_of_body(rows, header_line), len(header) or width
    return Table(
        name,
        described,
        header=tuple(label.strip() for label in header) or None,
        width=width,
        head=[row for line, row in rows if line >= first_line],
        body=partial(body, first_line, width),
        first_line=first_line,
        headings=tuple(line for line, _ in data if line < first_line and line != header_line),
    )


def without_column_numbers(table: Table, workspace: Workspace) -> Table:
    """Leave out the 0,1,2 that pandas writes over unnamed columns, unless user 0 has another row."""
    # The first label is empty over pandas' index.
    labels = ",".join(cell.strip() for cell in table.head[0]).removeprefix(",").split(",")
    is_edge = len(labels) == 2 and table.format.startswith("space")  # most graphs start with 0 1
    if table.header or table.is_lists or is_edge or labels != list(map(str, range(max(len(labels), 2)))):
        return table
    body = table.body(workspace)
    user = "c0" if table.head[0][0].strip() else "c1"
    if len(workspace.run(f"SELECT 1 FROM ({body.query}) WHERE trim({user}) IN ('0', '0.0') LIMIT 2")) > 1:
        return replace(table, body=lambda _: body)
    rest = Body(f"FROM ({body.query}) OFFSET 1", body.lines[1:])
    headings = (*table.headings, table.first_line)
    return replace(table, head=table.head[1:], body=lambda _: rest, headings=headings)


def is_data(row: Row) -> bool:
    """Tell whether a row is neither blank nor a comment."""
    return any(map(str.strip, row)) and not COMMENT.match(row[0])


def names_user_and_item(row: Row) -> bool:
    """Tell whether a row has a usual name for each."""
    return all(any(is_name_of(cell, role) for cell in row) for role in ("user", "item"))


def have_names(rows: Sequence[Row]) -> bool:
    return any(map(names_user_and_item, rows[:SEARCHED_ROWS]))


def usual_width(rows: Sequence[Row]) -> tuple[int, float]:
    """Return the commonest number of cells, and the share of rows that have it."""
    widths = Counter(len(row) for row in rows if any(map(str.strip, row)))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return width, widths[width] / max(widths.total(), 1)


def _header_by_names(rows: Sequence[NumberedRow], width: int, typed: Collection[str]) -> NumberedRow | None:
    """Return the first row with most known names, if it has two. It may be written as a comment."""
    typed_keys = set(map(key_of, typed))

    def count_known(names: Row) -> int:
        words = {name for name in names if not is_number(name)}
        return sum(is_known_name(word) or key_of(word) in typed_keys for word in words)

    candidates = []
    for line, row in rows[:SEARCHED_ROWS]:
        is_comment = bool(row and COMMENT.match(row[0]))
        names = row[1:] if is_comment and len(row) == width + 1 else row  # the mark may be a cell of its own
        if count_known(names) >= 2 and (len(names) == width or not is_comment):
            candidates.append((line, names))
    return max(candidates, key=lambda found: (count_known(found[1]), len(found[1]) == width), default=None)


def _header_by_contrast(data: Sequence[NumberedRow]) -> NumberedRow | None:
    """Return the first full row, if it is all words and one of them is unlike the cells below it."""
    [(full, _)] = Counter(len(filled_cells(row)) for _, row in data).most_common(1)
    # A header's first cell is empty over pandas' index.
    line, first = next((line, row) for line, row in data if 1 + len(filled_cells(row[1:])) >= full)
    if any(is_number(cell) or is_date(cell) for cell in filled_cells(first)):
        return None
    below = [row for other, row in data[:COMPARED_ROWS] if other > line and len(row) == len(first)]
    if any(_is_name_over(name, [row[at] for row in below]) for at, name in enumerate(first) if name.strip()):
        return line, first
    return None


def _is_name_over(word: str, cells: Sequence[str]) -> bool:
    if is_known_name(word) and word not in cells:
        return True
    sets_apart = is_number if _has_digit(word) else _has_digit
    return sum(map(sets_apart, cells)) > NEARLY_ALL * len(cells)


def _first_line_of_body(rows: Sequence[NumberedRow], header_line: int) -> int:
    """Return the line after the titles, the header and any units. `header_line` is 0 for no header."""
    above = [(line, row) for line, row in rows if line < header_line and is_data(row)]
    below = [(line, row) for line, row in rows if line > header_line and is_data(row)]
    # A heading may be wrapped over several lines.
    line_after = dict(pairwise(line for line, _ in rows))
    if _starts_with_labels([row for _, row in below]):
        return line_after[below[0][0]]
    if not header_line:
        return below[0][0]
    # In exports joined end to end, the first may have had no header.
    adjoins_header = bool(above) and above[-1][0] == header_line - 1
    if adjoins_header and below and all(_is_like_event(row, below[0][1]) for _, row in above):
        return above[0][0]
    return line_after.get(header_line, header_line + 1)


def _starts_with_labels(rows: Sequence[Row]) -> bool:
    """Tell whether the first row has words, such as units, over the first two columns of numbers."""
    if len(rows) < 3 or len(rows[0]) < 3:
        return False
    first = rows[0]
    columns = zip(*(row for row in rows[1:SEARCHED_ROWS] if len(row) == len(first)), strict=True)
    over_numbers = [first[at] for at, cells in enumerate(columns) if all(map(is_number, cells))]
    are_filled = filled_cells(over_numbers) == over_numbers
    return len(over_numbers) > 1 and are_filled and not any(map(_has_digit, over_numbers[:2]))


def _is_like_event(row: Row, event: Row) -> bool:
    return any(map(is_number, row)) and list(map(_has_digit, row)) == list(map(_has_digit, event))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
