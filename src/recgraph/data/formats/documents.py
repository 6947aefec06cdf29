"""Workbooks and JSON as a `Table`. Python reads their values, and hands them to DuckDB as rows of text."""

import json
import re
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import msgspec

from recgraph.data import limits
from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.header import find_table, names_user_and_item
from recgraph.data.formats.parsing import rows_body
from recgraph.data.formats.table import HEAD_ROWS, Body, NumberedRow, Table
from recgraph.data.formats.typed import ROUNDED_IN_WORKBOOK, cell_text
from recgraph.data.sources.archives import File
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import first_few, quoted, shortened

Sheet: TypeAlias = Sequence[msgspec.Raw]  # rows of JSON. Holding them all as lists would take twice the time
Fields: TypeAlias = Mapping[str, object]

START_OF_JSON = re.compile(r'((```|#|//).*\n)*\s*(\{\s*["\'}]|\[\s*[{\[\]])')
_LAST_COMMA = re.compile(r"(?<=[^,\s]),\s*}\s*$")  # JSON forbids it, but people type it
BROKEN_ROW = ["?"]  # it has too few cells, and is left out as a short row
# Numbers keep their own spelling, since they may be ids. NaN, which Python writes, is a gap.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)


def workbook_table(file: File, typed_names: Collection[str]) -> Table:
    """Return the sheet that names a user and an item column, or else the longest."""
    if file.parts:
        raise InputError(f"{file.name} holds several workbooks. Name one of them, or save each as CSV.")
    sheets = _visible_sheets(file)
    tables = {}
    for name, sheet in sheets.items():
        described = f"workbook, sheet {quoted(name)}"
        rows = [(line, list(map(cell_text, cells))) for line, cells in _rows_of(sheet[:HEAD_ROWS])]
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
    # Ids and ratings recur, so each is spelled once.
    number_text = lru_cache(1 << 16)(lambda text: cell_text(float(text), ROUNDED_IN_WORKBOOK))
    return enumerate(map(msgspec.json.Decoder(float_hook=number_text).decode, sheet), 1)


def json_table(text: TextFile) -> Table:
    """Return the objects as a table, whose columns are the keys of the first ones."""
    listed = None if text.file.parts or _is_json_lines(text) else _list_in_document(text)

    def objects() -> Iterator[Fields | None]:
        values = map(_decoded, text.lines()) if listed is None else listed
        return (_flattened(value) if isinstance(value, dict) else None for value in values)

    first = [fields for fields in islice(objects(), HEAD_ROWS) if fields]
    keys = tuple(dict.fromkeys(key for fields in first for key in fields))
    if not keys:
        raise InputError(
            f"{text.name} is not valid JSON with an object for each event. "
            'Write one on each line, such as {"user": 1, "item": 2}.'
        )

    def cells(fields: Fields | None) -> list[str]:
        return BROKEN_ROW if fields is None else [cell_text(fields.get(key)) for key in keys]

    body = partial(rows_body, enumerate(map(cells, objects()), 1), len(keys))
    described = "JSON Lines" if listed is None else "JSON"
    return Table(text.name, described, keys, len(keys), list(map(cells, first)), body)


def _is_json_lines(text: TextFile) -> bool:
    """Tell whether the text has several lines, and the first that is no comment is a whole object."""
    lines = text.read(2 * limits.MAX_LINE_CHARACTERS).split("\n")
    values = [line for line in lines if line.strip() and not line.startswith(("```", "#", "//"))]
    return len(values) > 1 and isinstance(_decoded(values[0]), dict)


def _list_in_document(text: TextFile) -> Iterable[object] | None:
    """Return the document if it is a list, or its first list of objects. Return None if it is broken."""
    if text.file.path.stat().st_size > limits.MAX_DOCUMENT_BYTES:
        raise InputError(
            f"{text.name} is one JSON document, larger than the limit of "
            f"{limits.size_text(limits.MAX_DOCUMENT_BYTES)} for those. Save it as JSON Lines, with an object "
            "on each line, as `jq -c '.[]'` does."
        )
    document = _decoded(text.read())
    if isinstance(document, dict):
        lists = (value for value in document.values() if isinstance(value, list) and value)
        return next((value for value in lists if isinstance(value[0], dict)), [document])
    return document if isinstance(document, list) else None


def _decoded(text: str) -> object:
    """Return the value, an object with no fields for a blank text, or None for a broken one."""
    try:
        return _DECODER.decode(text.strip("\ufeff, ")) if text.strip() else {}
    except (json.JSONDecodeError, RecursionError):
        mended = _LAST_COMMA.sub("}", text)
        return _decoded(mended) if mended != text else None


def _flattened(fields: Fields, levels: int = limits.MAX_NESTING) -> Fields:
    """Return the fields with those of inner objects among them: {"user": {"id": 1}} has user.id."""
    flat: dict[str, object] = {}
    for key, value in fields.items():
        if isinstance(value, dict) and levels:
            flat.update((f"{key}.{name}", inner) for name, inner in _flattened(value, levels - 1).items())
        else:
            flat[key] = value
    return flat
