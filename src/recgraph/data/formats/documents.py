"""JSON and workbooks as a `Table`."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice

from recgraph.data import limits
from recgraph.data.formats.decoding import blocks_of, lines_in
from recgraph.data.formats.header import find_top
from recgraph.data.formats.table import HEAD_ROWS, Record, Table, body_of, runs_of
from recgraph.data.sources.archives import File
from recgraph.data.spelling.vocabulary import best_named
from recgraph.errors import InputError
from recgraph.text import first_few, quoted, shortened

# Numbers keep their own spelling, since they may be ids. NaN, which Python writes, is a gap.
_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)


def json_table(file: File, encoding: str) -> Table:
    """JSON Lines, or one document that holds a list of objects."""
    values = None
    if file.path.stat().st_size <= limits.MAX_DOCUMENT_BYTES:
        values = _list_in_document(file, encoding)
    described = "JSON Lines" if values is None else "JSON"
    if values is None:
        values = map(_decode_line, lines_in(blocks_of(file, encoding)))
    objects = (_flattened(value) if isinstance(value, dict) else None for value in values)
    first = list(islice(objects, HEAD_ROWS))
    keys = tuple(dict.fromkeys(key for fields in first if fields for key in fields))
    if not keys:
        raise InputError(
            f"{file.name} is not valid JSON with an object for each event. "
            'Write one on each line, such as {"user": 1, "item": 2}.'
        )

    def cells(fields: Mapping[str, object] | None) -> list[str]:
        return ["?"] if fields is None else [cell_text(fields.get(key)) for key in keys]

    runs = runs_of(enumerate(map(cells, chain(first, objects)), 1))
    head = [cells(fields) for fields in first if fields]
    return Table(file.name, described, keys, len(keys), head, partial(body_of, runs, len(keys)))


def workbook_table(file: File, typed_names: Collection[str]) -> Table:
    """The first sheet that names a user and an item column, or else the longest."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            sheets = {
                name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                for name in workbook.sheet_names
            }
    except CalamineError as error:
        raise InputError(
            f"{file.name} is a damaged or locked workbook ({shortened(error, 80)}). Save it again, or as CSV."
        ) from error
    tops = {
        name: find_top(list(_records(rows[:HEAD_ROWS])), typed_names) for name, rows in sheets.items() if rows
    }
    if not tops:
        raise InputError(f"{file.name} has no rows. Export the log again.")
    logs = [
        name
        for name, top in tops.items()
        if all(best_named(top.header or (), side) for side in ("user", "item"))
    ]
    if len(logs) > 1:
        raise InputError(
            f"{file.name} has several sheets that could be the log: {first_few(logs)}. "
            "Save the one you mean, or all their rows together, as a file of its own."
        )
    chosen = logs[0] if logs else max(tops, key=lambda name: len(sheets[name]))
    top = tops[chosen]
    start = top.rows[0][0] if top.rows else len(sheets[chosen]) + 1
    body = partial(body_of, runs_of(islice(_records(sheets[chosen]), start - 1, None)), top.width)
    head = [row for _, row in top.rows]
    return Table(
        file.name, f"workbook, sheet {quoted(chosen)}", top.header, top.width, head, body, notes=top.notes
    )


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    # A spreadsheet keeps the id 7 as 7.0.
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _records(rows: Iterable[Iterable[object]]) -> Iterator[Record]:
    return enumerate(([cell_text(value) for value in row] for row in rows), 1)


def _list_in_document(file: File, encoding: str) -> Iterable[object] | None:
    with file.path.open(encoding=encoding, errors="replace") as stream:
        start = stream.read(1 << 16).lstrip("\ufeff \n")
        first, _, rest = start.partition("\n")
        if first.startswith("{") and _decode_line(first) and rest.strip():
            return None  # JSON Lines, which need not be held whole
        document = _decode_line(start + stream.read())
    if isinstance(document, dict):
        lists = [value for value in document.values() if value and isinstance(value, list)]
        document = next((value for value in lists if isinstance(value[0], dict)), [document])
    return document if isinstance(document, list) else None


def _decode_line(line: str) -> object:
    """A blank line has no fields. A broken line is None, and is left out as a short row."""
    try:
        return _JSON.decode(line.rstrip(", ")) if line.strip() else {}
    except (json.JSONDecodeError, RecursionError):
        return None


def _flattened(fields: Mapping[str, object]) -> dict[str, object]:
    """{"user": {"id": 1}} has the column user.id."""
    flat: dict[str, object] = {}
    for key, value in fields.items():
        if isinstance(value, dict):
            flat.update((f"{key}.{inner}", nested) for inner, nested in value.items())
        else:
            flat[key] = value
    return flat
