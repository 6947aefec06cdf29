"""Reading delimited text with DuckDB, from a working copy in UTF-8.

One way of quoting holds for a whole file, or the file is refused. A reader that passed over broken lines
would take the second line of a review for an event.
"""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recgraph.data import limits
from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.table import Body, NumberedRow
from recgraph.data.workspace import Workspace, sql_path
from recgraph.errors import InputError
from recgraph.stats.arrays import Ints

NEVER_IN_CELLS = ("\t", "::")  # so programs that write these separators often quote nothing
STAND_IN = "\x1c"  # for "::", since the csv module takes one character
# A control character that is no part of any cell. It keeps DuckDB from skipping an empty line.
FILLER = "\x18"
# The copy of a quoted text ends so, since DuckDB reports an unclosed quote only when it meets another.
LAST_LINE = f'{FILLER}"{FILLER}'
MAX_ROW_BYTES = 4 * limits.MAX_LINE_CHARACTERS


class BrokenQuotesError(InputError):
    def __init__(self, name: str, line: int) -> None:
        self.line = line
        super().__init__(
            f"Line {line} of {name} is not valid CSV: a quote is not closed within the limit on a row's "
            "length, or text or a space follows the closing one. "
            'Put quotes around the whole cell and double those inside it, as in "the ""best"" one".'
        )


@dataclass(frozen=True)
class _Copy:
    path: Path
    separator: str
    width: int

    def relation(self, escape: str, options: str = "strict_mode = false") -> str:
        """Return SQL for the rows. `escape` goes before a quote within a cell. With none, quotes are text."""
        columns = ", ".join(f"c{position}: 'VARCHAR'" for position in range(self.width + 1))
        quote = '"' if escape else ""
        # DuckDB pads short rows in parallel only where no cell can span lines.
        return f"""read_csv({sql_path(self.path)}, columns = {{{columns}}}, auto_detect = false,
            header = false, delim = '{self.separator}', quote = '{quote}', escape = '{escape}',
            new_line = '\\n', nullstr = '{FILLER}', null_padding = true, parallel = {not quote},
            max_line_size = {MAX_ROW_BYTES}, buffer_size = {2 * MAX_ROW_BYTES}, hive_partitioning = false,
            {options})"""


def text_body(text: TextFile, separator: str, first_line: int, width: int, workspace: Workspace) -> Body:
    """Return the rows from a line on, under the first way of quoting that fits all of them."""
    copy = _Copy(workspace.new_file(), separator, width)
    broken_lines = []
    for escape in ['"', "\\", ""] if separator in NEVER_IN_CELLS else ['"', "\\"]:
        count, has_quotes = _write(text.blocks(first_line), copy, escape)
        if not has_quotes:
            return Body(f"FROM {copy.relation('')}", range(first_line, first_line + count))
        broken_row = _first_broken_row(copy, escape, workspace)
        lines = first_line + _lines_above_rows(copy, escape, broken_row, workspace)
        # Where tabs or colons cut all lines alike, a quote that spans lines is part of a title.
        may_be_text = separator in NEVER_IN_CELLS and len(lines) - 1 != count
        if broken_row:
            broken_lines.append(int(lines[-1]))
        elif not may_be_text or len({line.count(separator) for line in text.lines(first_line) if line}) != 1:
            rows = f"{copy.relation(escape)} WHERE c0 IS DISTINCT FROM '{LAST_LINE}'"
            return Body(f"SELECT replace(COLUMNS(*), '{FILLER}', '') AS '\\0' FROM {rows}", lines[:-1])
    raise BrokenQuotesError(text.name, max(broken_lines))  # the way that got furthest is the file's own


def rows_body(rows: Iterable[NumberedRow], width: int, workspace: Workspace) -> Body:
    """Return rows that are already cut into cells, which may hold any text."""
    copy, lines = _Copy(workspace.new_file(), ",", width), array("I")
    with copy.path.open("w", encoding="utf-8", errors="replace", newline="") as target:
        write = csv.writer(target, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow
        for line, cells in rows:
            lines.append(line)
            write(cells)
    return Body("FROM " + copy.relation('"'), lines)


def csv_rows(lines: Iterable[str], separator: str, first_line: int, name: str = "") -> Iterator[NumberedRow]:
    """Yield the rows of valid CSV, however many cells each has. It is for a text's first lines, and lists."""
    ended = (_single_spaced(line + "\n") if separator == " " else line + "\n" for line in lines)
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


def _single_spaced(block: str) -> str:
    """Return whole lines with one space for each run of spaces and tabs, and none at their ends."""
    block = block.replace("\t", " ")
    while "  " in block:
        block = block.replace("  ", " ")
    return block.replace(" \n", "\n").replace("\n ", "\n").lstrip(" ")


def _write(blocks: Iterable[str], copy: _Copy, escape: str) -> tuple[int, bool]:
    """Write the copy. Return its number of lines, and whether it has quotes that are more than text."""
    count, has_quotes = 0, False
    with copy.path.open("wb") as target:
        for block in map(_single_spaced, blocks) if copy.separator == " " else blocks:
            if escape and '"' in block:
                has_quotes, block = True, _with_strict_quotes(block, copy.separator)
            if escape == "\\":
                block = block.replace("\\N", "\\\\N")  # MySQL's empty cell is not the id N
            encoded = block.encode(errors="replace")
            ends_line = np.frombuffer(encoded, np.uint8) == ord("\n")  # six times faster than searching text
            if ends_line[0] or np.any(ends_line[1:] & ends_line[:-1]):
                encoded = re.sub(rb"(?m)^(?=\n)", FILLER.encode(), encoded)
            count += int(np.count_nonzero(ends_line))
            target.write(encoded)
        if has_quotes:
            target.write(f"{LAST_LINE}\n".encode())
    return count, has_quotes


def _with_strict_quotes(block: str, separator: str) -> str:
    """Have DuckDB skip all spaces before an opening quote, and reject any text after a closing one."""
    if separator == " ":
        return block
    if '  "' in block:
        block = re.sub(rf'(?m)(^|{re.escape(separator)})  +"', r'\1 "', block)
    return re.sub(r'"(?= |:(?!:))', f'"{FILLER}', block)


def _first_broken_row(copy: _Copy, escape: str, workspace: Workspace) -> int | None:
    """Return the number, from 1, of the first row that DuckDB rejects for more than its number of cells."""
    workspace.run("DROP TABLE IF EXISTS reject_errors; DROP TABLE IF EXISTS reject_scans")
    workspace.run(f"SELECT count(*) FROM {copy.relation(escape, 'store_rejects = true')}")
    [(row,)] = workspace.run("SELECT min(line) FROM reject_errors WHERE error_type <> 'TOO MANY COLUMNS'")
    return int(row) if row else None


def _lines_above_rows(copy: _Copy, escape: str, last_row: int | None, workspace: Workspace) -> Ints:
    """Return the number of lines above each row, up to the last. A cell may span several."""
    rows = copy.relation(escape, "strict_mode = false, ignore_errors = true")
    query = f"SELECT len(string_split(concat(*COLUMNS(*)), '\n'))::UINTEGER AS span FROM {rows}"
    spans = workspace.arrays(query)["span"]
    return np.cumulative_sum(spans, dtype=np.uint32, include_initial=True)[: last_row or -1]
