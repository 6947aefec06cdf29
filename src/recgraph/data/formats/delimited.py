"""Delimited text as a `Table`: its separator, and whether it has a row for each event or adjacency lists."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Literal, TypeAlias

from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.header import COMMENT, find_table, have_names, is_data, usual_width
from recgraph.data.formats.parsing import NEVER_IN_CELLS, BrokenQuotesError, csv_rows, rows_body, text_body
from recgraph.data.formats.table import HEAD_ROWS, NumberedRow, Row, Table, filled_cells
from recgraph.data.spelling.numerals import is_number
from recgraph.errors import InputError
from recgraph.text import quoted

Layout: TypeAlias = Literal["table", "lists"] | None

SEPARATORS = {"::": "'::'", "\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "space"}
SAMPLED_ROWS = 200
SHARED_WIDTH = 0.9  # the share of a table's lines that have one width. The rest may be titles and totals
ENOUGH_LINES = 10_000  # to say that a file is a table
_KONECT = re.compile(r"%\s*(sym|asym|bip)\b")
_MATRIX_MARKET = re.compile(r"%%?MatrixMarket\b", re.IGNORECASE)


def delimited_table(text: TextFile, layout: Layout, typed_names: Collection[str]) -> Table:
    """Return the text as a table. With no `layout`, its content says whether it is adjacency lists."""
    largest_part = replace(text, file=replace(text.file, parts=()))
    lines = list(islice(largest_part.lines(), HEAD_ROWS))
    first_line = next(filter(str.strip, lines), "")
    if _MATRIX_MARKET.match(first_line):
        return _matrix_market_table(text, lines, first_line.lower().split())
    separator = _find_separator(lines)
    described, body = f"{SEPARATORS[separator]}-separated text", partial(text_body, text, separator)
    table = find_table(text.name, described, _first_rows(lines, separator), typed_names, body)
    if table.header and table.first_line > 1:
        _require_one_header(text, table.first_line - 1, lines[table.first_line - 2])
    if _KONECT.match(first_line):
        return replace(table, konect=frozenset(first_line[1:].split()))
    if not layout and not text.name.startswith("out."):  # KONECT publishes only tables
        layout = _find_layout(text, separator, table)
    return _as_lists(table, text, separator) if layout == "lists" else table


def _require_one_header(text: TextFile, line: int, header: str) -> None:
    for part in text.file.parts:
        found = next(replace(text, file=part).lines(line), "")
        if found.strip() != header.strip():
            raise InputError(
                f"{part.name} brings a second header into {text.name}: {quoted(found)}, beside "
                f"{quoted(header)}. Give all the files the same columns, or name one of them."
            )


def _as_lists(table: Table, text: TextFile, separator: str) -> Table:
    # DuckDB would need a column for each item of the busiest user.
    lists = csv_rows(text.lines(table.first_line), separator, table.first_line, text.name)
    body = partial(rows_body, _pairs_in(lists), 2)
    head = [pair for _, pair in islice(_pairs_in(enumerate(table.head)), HEAD_ROWS)]
    return Table(text.name, "adjacency lists", None, 2, head, body, is_lists=True, headings=table.headings)


def _matrix_market_table(text: TextFile, lines: Sequence[str], banner: Sequence[str]) -> Table:
    """Return the entries of a sparse matrix. The line above them gives its size, and looks like one."""
    rows = [(line, row) for line, row in _first_rows(lines, " ") if is_data(row)]
    table = find_table(text.name, "Matrix Market", rows[1:], (), partial(text_body, text, " "))
    one_sided = frozenset(["sym"] if "symmetric" in banner else [])
    return replace(table, konect=one_sided, headings=tuple(line for line, _ in rows[:1]))


def _find_separator(lines: Sequence[str]) -> str:
    """Return the separator that best cuts a text's first lines."""
    sample = [line for line in lines if is_data([line])][:SAMPLED_ROWS]
    marks = [mark for mark in SEPARATORS if any(mark in line for line in sample)]
    cuts = {mark: [row for _, row in _first_rows(sample, mark) if is_data(row)] for mark in marks}
    # Titles, dates and padding have spaces too, so spaces separate only numbers or what nothing else does.
    by_spaces = cuts.pop(" ", [])
    tabs_are_spaces = "\t" not in cuts or lines[0].startswith("%")  # KONECT mixes them
    if tabs_are_spaces and _are_numbers(by_spaces) and not any(map(have_names, cuts.values())):
        return " "
    if fitting := [mark for mark, rows in cuts.items() if _are_mostly_cut(rows) or have_names(rows)]:
        return max(fitting, key=lambda mark: _merit(mark, cuts[mark]))
    return " " if by_spaces else next(iter(cuts), ",")


def _first_rows(lines: Sequence[str], separator: str) -> list[NumberedRow]:
    """Cut a text's first lines as CSV. One that is not valid so is cut at every separator."""
    rows: list[NumberedRow] = []
    start = 0
    while True:
        try:
            rows.extend(csv_rows(lines[start:], separator, start + 1))
            return rows
        except BrokenQuotesError as error:
            start = error.line
            rows.append((start, [cell.strip('"') for cell in lines[start - 1].split(separator)]))


def _merit(separator: str, rows: Sequence[Row]) -> tuple[float, ...]:
    """Return what speaks for a separator that gives these rows, the weightiest first."""
    width, share = usual_width(rows)
    quotes_left = sum(cell.count('"') for row in rows for cell in row)
    evenness, is_semicolon = min(share, SHARED_WIDTH), separator == ";"  # commas are then decimal marks
    return have_names(rows), evenness, separator in NEVER_IN_CELLS, -quotes_left, is_semicolon, width


def _are_mostly_cut(rows: Sequence[Row]) -> bool:
    return 2 * sum(len(row) > 1 for row in rows) >= len(rows) > 0


def _are_numbers(rows: Sequence[Row]) -> bool:
    """Tell whether the rows below the first are cut into numbers. "1, 2" is separated by its comma."""
    are_numbers = all(is_number(cell) and cell[-1] != "," for row in rows[1:] for cell in row)
    return are_numbers and len(rows) > 1 and _are_mostly_cut(rows)


def _find_layout(text: TextFile, separator: str, table: Table) -> Layout:
    """Tell adjacency lists, a user and then their items on each line, from a table. Refuse all else."""
    rows = [row for row in table.head if is_data(row)]
    if table.header or not rows:
        return "table"
    filled = [filled_cells(row) for row in rows]  # a spreadsheet pads short lines
    if len({len(row) for row in filled}) > 1 and all(row[0] == str(len(row) - 1) for row in filled):
        raise _question_on(text.name, "has a count and then that many items on each line, but no user")
    if _are_baskets(filled):
        raise _question_on(text.name, "seems to have a basket of items on each line, but no user")
    if separator == " " and all(cell.isdecimal() for row in rows for cell in row):
        return _layout_of_whole_numbers(text)
    if len({len(row) for row in rows}) > 2 and usual_width(rows)[1] <= 0.5:
        raise _question_on(text.name)
    return "table"


def _pairs_in(lists: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    """Yield a row for each user and item. A user with no item gets an empty one, so as to be counted."""
    for line, cells in lists:
        user, *items = cells or [""]
        if not COMMENT.match(user):
            for item in filled_cells(items) or [""]:
                yield line, (user, item)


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
    raise _question_on(text.name)


def _question_on(name: str, problem: str = "could be a table or adjacency lists") -> InputError:
    return InputError(
        f"{name} {problem}. Pass --layout table if each line is a user, an item and perhaps more, or "
        "--layout lists if it is a user and then all their items. A basket must first start with its number."
    )
