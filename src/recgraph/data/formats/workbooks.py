"""A workbook's sheet as a `Table`."""

import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import msgspec

from recgraph.data import limits
from recgraph.data.formats.header import find_table, names_user_and_item
from recgraph.data.formats.parsing import rows_body
from recgraph.data.formats.table import HEAD_ROWS, Body, NumberedRow, Table
from recgraph.data.formats.typed import ROUNDED_IN_WORKBOOK, cell_text
from recgraph.data.sources.archives import File
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import first_few, quoted, shortened

Sheet: TypeAlias = Sequence[msgspec.Raw]  # rows of JSON. Holding them all as lists would take twice the time


def workbook_table(file: File, typed_names: Collection[str]) -> Table:
    """Return the sheet that names a user and an item column, or else the longest."""
    if file.parts:
        raise InputError(f"{file.name} holds several workbooks. Name one of them, or save each as CSV.")
    sheets = _visible_sheets(file)
    tables = {}
    for name, sheet in sheets.items():
        described, rows = f"workbook, sheet {quoted(name)}", list(_rows_of(sheet[:HEAD_ROWS]))
        tables[name] = find_table(file.name, described, rows, typed_names, partial(_body_of, sheet))
    if not sheets:
        raise InputError(f"{file.name} has no rows on any sheet that is not hidden. Export the log again.")
    logs = [name for name, table in tables.items() if names_user_and_item(table.header or ())]
    longest = tables[max(sheets, key=lambda name: len(sheets[name]))]
    if not logs:  # a long log goes on over the next sheet, under the same header
        logs = [name for name, table in tables.items() if table.header and table.header == longest.header]
    if len(logs) > 1:
        raise InputError(
            f"{file.name} has several sheets that could be the log: {first_few(logs)}. "
            "Save the one you mean, or all their rows together, as a file of its own."
        )
    return tables[logs[0]] if logs else longest


def _visible_sheets(file: File) -> Mapping[str, Sheet]:
    """Return the sheets by name, but for charts and those that are hidden or empty."""
    memory = limits.WORKBOOK_MEMORY_BYTES + limits.MAX_UNPACKING_RATIO * file.path.stat().st_size
    program = [sys.executable, "-P", str(Path(__file__).with_name("sheets.py")), str(file.path), str(memory)]
    reader = subprocess.run(program, capture_output=True)
    if reader.returncode:
        cause = reader.stderr.decode(errors="replace").strip().rpartition("\n")[2].split(": ", 1)[-1]
        raise InputError(
            f"{file.name} is a damaged or locked workbook, or has a stray cell far from its table "
            f"({shortened(cause, 80)}). Delete any such cell (Ctrl+End finds it), or save the log as CSV."
        )
    return msgspec.json.decode(reader.stdout, type=dict[str, list[msgspec.Raw]])


def _body_of(sheet: Sheet, first_line: int, width: int, workspace: Workspace) -> Body:
    return rows_body(islice(_rows_of(sheet), first_line - 1, None), width, workspace)


def _rows_of(sheet: Sheet) -> Iterator[NumberedRow]:
    for line, values in enumerate(map(msgspec.json.decode, sheet), 1):
        yield line, [cell if type(cell) is str else cell_text(cell, ROUNDED_IN_WORKBOOK) for cell in values]
