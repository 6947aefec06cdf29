"""Telling a file's format from its content, and opening it as a `Table`."""

import re
from collections.abc import Collection
from dataclasses import replace

from recgraph.data import limits
from recgraph.data.formats.decoding import TextFile, as_text
from recgraph.data.formats.delimited import delimited_table
from recgraph.data.formats.header import without_column_numbers
from recgraph.data.formats.json_objects import START_OF_JSON, json_table
from recgraph.data.formats.layouts import Layout
from recgraph.data.formats.parquet import parquet_table
from recgraph.data.formats.table import Table, filled_cells
from recgraph.data.formats.workbooks import workbook_table
from recgraph.data.sources.archives import ZIP, File
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import counted, first_few, quoted

PARQUET = b"PAR1"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
PICTURES_AND_PAPERS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF")
# What may well hold a log but is not read, by its first bytes: what it is, and the way out.
UNREAD_FORMATS = {
    b"SQLite format 3\0": (
        "an SQLite database",
        "Export the log's table, as with: sqlite3 -header -csv FILE 'SELECT * FROM events' > log.csv",
    ),
    b"ARROW1": ("an Arrow or Feather file", "Save it as Parquet or CSV."),
    b"\x93NUMPY": ("a NumPy array", "Save it as CSV."),
    b"\x28\xb5\x2f\xfd": ("packed with Zstandard", "Unpack it first."),
    b"7z\xbc\xaf": ("a 7-Zip archive", "Unpack it first."),
    b"Rar!\x1a": ("a RAR archive", "Unpack it first."),
}
_MARKUP = re.compile(r"\s*<(!doctype|!--|html|head|body|\?xml)", re.IGNORECASE)
_NEVER_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a]")
_LFS_POINTER = "version https://git-lfs"


def open_table(
    file: File,
    workspace: Workspace,
    layout: Layout,
    typed_names: Collection[str] = (),
    encoding: str | None = None,
) -> Table:
    """Return the file as a table. `typed_names` are columns that the user named, which mark its header."""
    start = file.start()
    for magic, (kind, way_out) in UNREAD_FORMATS.items():
        if start.startswith(magic):
            raise InputError(f"{file.name} is {kind}, which recgraph does not read. {way_out}")
    if start.startswith(PICTURES_AND_PAPERS):
        raise _not_text(file.name)
    if start.startswith(PARQUET):
        table = parquet_table(file, workspace)
    elif start.startswith((*ZIP, OLD_EXCEL)):
        table = workbook_table(file, typed_names)
    else:
        table = _text_table(as_text(file, encoding), layout, typed_names)
    if file.is_in_numbered_parts and not checked(table).header:
        raise InputError(
            f"{file.name} holds several files that could be the log: "
            f"{first_few(part.name for part in file.parts)}. Name one of them or, if they make up one table, "
            "give them all the same header."
        )
    return checked(table if file.parts else without_column_numbers(checked(table), workspace))


def checked(table: Table) -> Table:
    """Return the table, unless it has no rows, one column or too many."""
    if not any(map(filled_cells, table.head)):
        problem = "has a header but no rows" if table.header or table.left_out else "is empty"
        raise InputError(f"{table.name} {problem}. Export it again.")
    if table.width < 2:
        first = table.header[0] if table.header else next(iter(table.sample(0)), "")
        raise InputError(
            f"{table.name} has one column, starting with {quoted(first)}. It needs at least two, "
            "separated by commas, semicolons, tabs, pipes, spaces or '::'."
        )
    if table.width > limits.MAX_COLUMNS:
        raise InputError(
            f"{table.name} has {counted(table.width, 'column')}, and the limit is {limits.MAX_COLUMNS:,}. "
            "A log has a row for each event, not a column for each item."
        )
    return table


def _text_table(text: TextFile, layout: Layout, typed_names: Collection[str]) -> Table:
    start = text.read(4096)
    if len(_NEVER_IN_TEXT.findall(start)) > 10 + len(start) / 50:
        raise _not_text(text.name)
    if _MARKUP.match(start):
        raise InputError(
            f"{text.name} is an HTML or XML page, not a table. If it was downloaded, the server may have "
            "sent an error or a log-in page: download it again."
        )
    if start.startswith(_LFS_POINTER):
        raise InputError(f"{text.name} is a Git LFS pointer, not the data. Run `git lfs pull`.")
    table = json_table(text) if START_OF_JSON.match(start) else delimited_table(text, layout, typed_names)
    return table if text.encoding == "utf-8" else replace(table, encoding=text.encoding)


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is not a table: it is a binary file, or text in an encoding that --encoding must name. "
        "Give delimited text, Parquet, JSON Lines or an Excel workbook."
    )
