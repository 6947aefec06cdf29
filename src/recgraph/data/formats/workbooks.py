"""A workbook's sheet as a `Table`."""

import re
import zipfile
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import IO, TYPE_CHECKING

from recgraph.data import limits
from recgraph.data.formats.header import Top, find_top, names_user_and_item
from recgraph.data.formats.staging import stage_rows
from recgraph.data.formats.table import HEAD_ROWS, Body, NumberedRow, Table
from recgraph.data.formats.typed import ROUNDED_IN_WORKBOOK, cell_text
from recgraph.data.sources.archives import DAMAGE, ZIP, File
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import first_few, quoted, shortened

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

BLOCK_SIZE = 1 << 22
_DECLARED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)><(?!/)')


def workbook_table(file: File, typed_names: Collection[str]) -> Table:
    """Return the sheet that names a user and an item column, or else the longest."""
    sheets = _visible_sheets(file)
    tops = {name: find_top(list(_rows_of(sheet, HEAD_ROWS)), typed_names) for name, sheet in sheets.items()}
    chosen = _name_of_log(sheets, tops, file)
    top = tops[chosen]

    def body(workspace: Workspace) -> Body:
        rows = islice(_rows_of(sheets[chosen]), top.first_line - 1, None)
        return stage_rows(rows, top.width, workspace.new_file())

    return top.table(file.name, f"workbook, sheet {quoted(chosen)}", body)


def _visible_sheets(file: File) -> dict[str, "CalamineSheet"]:
    """Return the sheets by name, but for charts and those that are hidden or empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if file.start().startswith(ZIP):
            _refuse_stray_cells(file)
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            sheets = [
                workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            ]
    except (CalamineError, *DAMAGE) as error:
        raise InputError(
            f"{file.name} is a damaged or locked workbook ({shortened(error, 80)}). Save it again, or as CSV."
        ) from error
    return {sheet.name: sheet for sheet in sheets if sheet.height}


def _name_of_log(sheets: Mapping[str, "CalamineSheet"], tops: Mapping[str, Top], file: File) -> str:
    if not sheets:
        raise InputError(f"{file.name} has no rows on any sheet that is not hidden. Export the log again.")
    logs = [name for name, top in tops.items() if names_user_and_item(top.header or ())]
    longest = max(sheets, key=lambda name: sheets[name].height)
    if not logs:  # a long log goes on over the next sheet, under the same header
        logs = [name for name, top in tops.items() if top.header and top.header == tops[longest].header]
    if len(logs) > 1:
        raise InputError(
            f"{file.name} has several sheets that could be the log: {first_few(logs)}. "
            "Save the one you mean, or all their rows together, as a file of its own."
        )
    return logs[0] if logs else longest


def _rows_of(sheet: "CalamineSheet", most: int | None = None) -> Iterator[NumberedRow]:
    for line, values in enumerate(sheet.to_python(skip_empty_area=False, nrows=most), 1):
        yield line, [cell_text(value, ROUNDED_IN_WORKBOOK) for value in values]


def _refuse_stray_cells(file: File) -> None:
    """Refuse an .xlsx sheet that is nearly all empty, before calamine takes memory for each cell of it."""
    with zipfile.ZipFile(file.path) as archive:
        for part in archive.infolist():
            if not (part.filename.startswith("xl/worksheets/") and part.filename.endswith(".xml")):
                continue
            most_cells = limits.MAX_EMPTY_CELLS + part.file_size // 10  # a filled one takes more bytes
            with archive.open(part) as sheet:
                declared = _DECLARED_CORNER.search(sheet.read(4096))
                if declared and _cells_up_to(declared[1], int(declared[2])) <= most_cells:
                    continue
                sheet.seek(0)
                column, row = _last_filled(sheet)  # what is declared includes cells that only have a style
            if _cells_up_to(column, row) > most_cells:
                raise InputError(
                    f"{file.name} has a sheet that is nearly empty, yet reaches column {column.decode()} and "
                    f"row {row}. Delete the stray cells there (Ctrl+End finds them), or save the log as CSV."
                )


def _last_filled(sheet: IO[bytes]) -> tuple[bytes, int]:
    """Return the last column and the last row with a value, in a sheet's XML."""
    columns, last_row, previous = {b"A"}, 1, b""
    while block := sheet.read(BLOCK_SIZE):
        if cells := _FILLED_CELL.findall(previous[-200:] + block):  # a block may end within a cell
            columns.update(column for column, _ in cells)
            last_row = int(cells[-1][1])
        previous = block
    return max(columns, key=lambda letters: (len(letters), letters)), last_row


def _cells_up_to(column: bytes, row: int) -> int:
    """Return the number of cells from A1 to this one."""
    width = 0
    for letter in column:
        width = 26 * width + letter - ord("A") + 1
    return width * row
