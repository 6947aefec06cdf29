"""JSON as a `Table`: an object on each line, or one document that holds a list of objects."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeAlias

from recgraph.data import limits
from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.parsing import rows_body
from recgraph.data.formats.table import HEAD_ROWS, Body, Table
from recgraph.data.formats.typed import cell_text
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError

Fields: TypeAlias = Mapping[str, object]

START_OF_JSON = re.compile(r'((```|#|//).*\n)*\s*(\{\s*["\'}]|\[\s*[{\[\]])')
_LAST_COMMA = re.compile(r"(?<=[^,\s]),\s*}\s*$")  # JSON forbids it, but people type it
BROKEN_ROW = ["?"]  # it has too few cells, and is left out as a short row
# Numbers keep their own spelling, since they may be ids. NaN, which Python writes, is a gap.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)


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

    def body(workspace: Workspace) -> Body:
        return rows_body(enumerate(map(cells, objects()), 1), len(keys), workspace)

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
