"""`recgraph table`: a row for each of several reports."""

from collections.abc import Sequence

from recgraph.diff.keys import dated, flat, matching
from recgraph.diff.noise import GRAPH_HEADLINES
from recgraph.diff.recorded_models import (
    advised_in,
    label_in,
    margin_of,
    ndcg_key,
    plain_list_in,
    replay_advice_in,
)
from recgraph.diff.table_formats import Column, Entry
from recgraph.store.record import Record


def columns_of(sides: Sequence[str], records: Sequence[Record], only: Sequence[str] = ()) -> list[Column]:
    """Return the table's columns: the log's name, then the summary or the keys that match `only`."""
    names = [record.dataset.name for record in records]
    columns = [Column("log", [Entry(name) for name in names])]
    if len(set(names)) < len(names):
        columns.insert(0, Column("report", [Entry(side) for side in sides]))
    rows = _chosen_rows(records, only) if only else _summary_rows(records)
    return columns + [Column(heading, [row[heading] for row in rows]) for heading in rows[0]]


def _summary_rows(records: Sequence[Record]) -> list[dict[str, Entry]]:
    shows_k = len({record.settings.get("k") for record in records}) > 1
    rows = []
    for record in records:
        plain, advised, k = plain_list_in(record), advised_in(record), record.settings.get("k")
        row = {label: _number(record, key) for key, label in GRAPH_HEADLINES.items()}
        row["split"] = Entry(record.settings.get("split"))
        if shows_k:
            row["k"] = Entry(k)
        row["plain list"] = Entry(plain and label_in(record, plain))
        row["its nDCG" if shows_k else f"its nDCG@{k}"] = (
            _number(record, ndcg_key(plain)) if plain else Entry()
        )
        row["advised"] = Entry(advised and label_in(record, advised))
        row["its lead"] = _lead(record, advised, plain)
        if any(map(replay_advice_in, records)):
            row["replayed fresh list"] = _number(record, "replay.fresh.ndcg")
            row["blend's lead on it"] = _number(record, "replay.blend.gain_on_fresh")
            row["advised to keep up"] = Entry(record.claims.get("replay.start_with"))
        rows.append(row)
    return rows


def _lead(record: Record, advised: str | None, plain: str | None) -> Entry:
    """Return the advised model's gain in nDCG on the plain list, where it is another model."""
    if advised in (None, plain):
        return Entry()
    if (filled := f"filled.{advised}.gain_on_plain") in record.numbers:
        return _number(record, filled)
    gain = "gain_on_popularity" if plain == "popularity" else "gain_on_plain"  # 0.1.0 has only the first
    return _number(record, f"models.{advised}.{gain}")


def _number(record: Record, key: str) -> Entry:
    return Entry(record.numbers.get(key), _shown_margin(record, key))


def _shown_margin(record: Record, key: str) -> float | None:
    """Return a number's margin, but none for the graph's headlines, which describe the log exactly."""
    return None if key in GRAPH_HEADLINES else margin_of(record, key)


def _chosen_rows(records: Sequence[Record], only: Sequence[str]) -> list[dict[str, Entry]]:
    tables = [flat(record) for record in records]
    keys = matching({key for table in tables for key in table}, only)
    margins = {f"{key}_margin" for key in keys}  # shown with their numbers, so they need no columns
    return [
        {
            key: Entry(dated(key, table.get(key)), _shown_margin(record, key))
            for key in keys
            if key not in margins
        }
        for record, table in zip(records, tables, strict=True)
    ]
