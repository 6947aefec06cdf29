"""Telling which separator a text has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.header import SEARCHED_ROWS, is_data, names_user_and_item, usual_width
from recgraph.data.formats.quoting import NEVER_IN_CELLS, BrokenQuotesError, read_rows
from recgraph.data.formats.table import NumberedRow, Row
from recgraph.data.spelling.numerals import is_number

SEPARATORS = {"::": "'::'", "\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "space"}
SAMPLED_ROWS = 200
EVEN_ENOUGH = 0.9  # the share of rows of one width. The rest may be titles and totals


@dataclass(frozen=True)
class _Cut:
    """The first rows of a text, as one separator cuts them."""

    separator: str
    rows: Sequence[Row]
    quoted_cells: int  # those that open with a quote, in a text that is valid CSV with this separator

    @property
    def has_names(self) -> bool:
        return any(map(names_user_and_item, self.rows[:SEARCHED_ROWS]))

    @property
    def cuts_most_rows(self) -> bool:
        return 2 * sum(len(row) > 1 for row in self.rows) >= len(self.rows) > 0

    @property
    def is_numbers(self) -> bool:
        """Whether all is numbers below the first row. "1, 2" has a comma for a separator, not a space."""
        cells = [cell for row in self.rows[1:] for cell in row]
        return bool(cells) and all(is_number(cell) and not cell.endswith(",") for cell in cells)

    def merit(self) -> tuple[float, ...]:
        """Return what speaks for the separator, the weightiest first."""
        width, share = usual_width(self.rows)
        return (
            self.has_names,
            min(share, EVEN_ENOUGH),
            self.separator in NEVER_IN_CELLS,
            self.quoted_cells,
            self.separator == ";",  # commas are then decimal marks
            width,
        )


def find_separator(text: TextFile, lines: Sequence[str]) -> str:
    """Return the separator that best cuts the text, of which `lines` are the first."""
    sample = [line for line in lines if is_data([line])][:SAMPLED_ROWS]
    cuts = {mark: _cut(text, sample, mark) for mark in SEPARATORS if any(mark in line for line in sample)}
    # Titles, dates and padding have spaces too, so spaces separate only numbers or what nothing else does.
    by_spaces = cuts.pop(" ", None)
    tabs_are_spaces = "\t" not in cuts or lines[0].startswith("%")  # KONECT mixes them
    are_spaced_numbers = by_spaces and by_spaces.cuts_most_rows and by_spaces.is_numbers
    if are_spaced_numbers and tabs_are_spaces and not any(cut.has_names for cut in cuts.values()):
        return " "
    if fitting := [cut for cut in cuts.values() if cut.cuts_most_rows or cut.has_names]:
        return max(fitting, key=_Cut.merit).separator
    return " " if by_spaces else next(iter(cuts), ",")


def _cut(text: TextFile, sample: Sequence[str], separator: str) -> _Cut:
    """Cut the first rows as CSV if they are valid so, and otherwise at every separator."""

    def first_rows(rows: Iterator[NumberedRow]) -> list[Row]:
        return list(islice((row for _, row in rows if is_data(row)), SAMPLED_ROWS))

    try:
        rows = read_rows(text, separator, first_rows)
    except BrokenQuotesError:
        return _Cut(separator, [line.split(separator) for line in sample], quoted_cells=0)
    quoted_cells = sum(f"{separator}{line}".count(f'{separator}"') for line in sample)
    return _Cut(separator, rows, quoted_cells)
