"""Cutting a text's first lines into cells, to tell which separator it has and where its table starts."""

import csv
from collections.abc import Iterable, Iterator, Sequence

from recgraph.data.formats.header import SEARCHED_ROWS, is_data, names_user_and_item, usual_width
from recgraph.data.formats.table import NumberedRow, Row
from recgraph.data.spelling.numerals import is_number
from recgraph.errors import InputError

SEPARATORS = {"::": "'::'", "\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "space"}
NEVER_IN_CELLS = ("\t", "::")  # so programs that write these separators often quote nothing
STAND_IN = "\x1c"  # for "::", since the csv module takes one character
SAMPLED_ROWS = 200
EVEN_ENOUGH = 0.9  # the share of rows of one width. The rest may be titles and totals


class BrokenQuotesError(InputError):
    def __init__(self, name: str, line: int) -> None:
        self.line = line
        super().__init__(
            f"Line {line} of {name} is not valid CSV: a quote is not closed within the limit on a row's "
            "length, or text or a space follows the closing one. "
            'Put quotes around the whole cell and double those inside it, as in "the ""best"" one".'
        )


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator that best cuts a text's first lines."""
    sample = [line for line in lines if is_data([line])][:SAMPLED_ROWS]
    marks = [mark for mark in SEPARATORS if any(mark in line for line in sample)]
    cuts = {mark: [row for _, row in first_rows(sample, mark) if is_data(row)] for mark in marks}
    # Titles, dates and padding have spaces too, so spaces separate only numbers or what nothing else does.
    by_spaces = cuts.pop(" ", [])
    tabs_are_spaces = "\t" not in cuts or lines[0].startswith("%")  # KONECT mixes them
    if tabs_are_spaces and _are_numbers(by_spaces) and not any(map(_have_names, cuts.values())):
        return " "
    if fitting := [mark for mark, rows in cuts.items() if _are_mostly_cut(rows) or _have_names(rows)]:
        return max(fitting, key=lambda mark: _merit(mark, cuts[mark]))
    return " " if by_spaces else next(iter(cuts), ",")


def first_rows(lines: Sequence[str], separator: str) -> list[NumberedRow]:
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


def csv_rows(lines: Iterable[str], separator: str, first_line: int, name: str = "") -> Iterator[NumberedRow]:
    """Yield the rows of valid CSV, however many cells each has."""
    ended = (single_spaced(line + "\n") if separator == " " else line + "\n" for line in lines)
    mark = STAND_IN if separator == "::" else separator
    reader = csv.reader(
        (line.replace(separator, mark) for line in ended), delimiter=mark, skipinitialspace=True, strict=True
    )
    line = first_line
    try:
        for cells in reader:
            yield line, cells if mark == separator else [cell.replace(mark, separator) for cell in cells]
            line = first_line + reader.line_num
    except csv.Error as error:
        raise BrokenQuotesError(name, line) from error


def single_spaced(block: str) -> str:
    """Return whole lines with one space for each run of spaces and tabs, and none at their ends."""
    block = block.replace("\t", " ")
    while "  " in block:
        block = block.replace("  ", " ")
    return block.replace(" \n", "\n").replace("\n ", "\n").lstrip(" ")


def _merit(separator: str, rows: Sequence[Row]) -> tuple[float, ...]:
    """Return what speaks for a separator that gives these rows, the weightiest first."""
    width, share = usual_width(rows)
    quotes_left = sum(cell.count('"') for row in rows for cell in row)
    is_semicolon = separator == ";"  # commas are then decimal marks
    return (
        _have_names(rows),
        min(share, EVEN_ENOUGH),
        separator in NEVER_IN_CELLS,
        -quotes_left,
        is_semicolon,
        width,
    )


def _have_names(rows: Sequence[Row]) -> bool:
    return any(map(names_user_and_item, rows[:SEARCHED_ROWS]))


def _are_mostly_cut(rows: Sequence[Row]) -> bool:
    return 2 * sum(len(row) > 1 for row in rows) >= len(rows) > 0


def _are_numbers(rows: Sequence[Row]) -> bool:
    """Tell whether the rows below the first are cut into numbers. "1, 2" is separated by its comma."""
    cells = [cell for row in rows[1:] for cell in row]
    return (
        bool(cells) and _are_mostly_cut(rows) and all(is_number(cell) and cell[-1] != "," for cell in cells)
    )
