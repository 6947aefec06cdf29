"""How a log was read, for the terminal: in a few lines, in full, and as JSON."""

from collections.abc import Sequence

import msgspec

from recgraph.data.cleaning.account import SHOWN_LINES, Account
from recgraph.data.load import Loaded
from recgraph.data.spelling.times import time_text
from recgraph.findings.reading import DoubtKind, Filter
from recgraph.findings.reasons import REASON_OF_FILTER, REASONS
from recgraph.text import count, counted, first_few, percent, shortened

WEIGHT_USES = {"ratings": "used as ratings", "named": "used as it is", "ignored": "not used"}
DOUBTS: dict[DoubtKind, str] = {
    "kinds_alike": "Column {column} has {count} kinds of event, and all kinds count alike. "
    "Weigh or choose them with --events.",
    "not_ratings": "Each event weighs 1: column {column} does not look like ratings on {rows}. "
    "Name it with --weight to use it as it is.",
    "counts_unused": "Each event weighs 1: column {column} holds counts, which are never taken for ratings. "
    "Name it with --weight to use it as it is.",
    "not_times": "The events have no times: column {column} holds no dates. Name another with --time.",
    "not_titles": "Column {column} gives no titles: it is mostly empty, or does not go with the item. "
    "Name a file of titles with --items.",
    "titles_unread": "Titles were not taken from the file beside the log, which could not be used.",
    "gap_like_users": "On {rows} the user looks like a gap, but is read as an id. --keep can leave it out.",
    "gap_like_items": "On {rows} the item looks like a gap, but is read as an id. --keep can leave it out.",
    "respelled_users": "{count} users, on {rows}, differ only in case or by a final .0. Ids are text.",
    "respelled_items": "{count} items, on {rows}, differ only in case or by a final .0. Ids are text.",
    "people": "The items in column {column} are people, so a report shows them by rank and never by id.",
    "test_unfiltered": "The test file has no column {column}, so no filter on it applies to its {rows}.",
}


def summary(loaded: Loaded) -> str:
    """Return what a build prints. It is kept in the cache, so it quotes no cell and no private condition."""
    lines = []
    for account in loaded.accounts:
        used = [role for role in account.columns if role != "weight" or account.weights != "ignored"]
        roles = ", ".join(f"{role}: {_column_text(account, role)}" for role in used)
        file = account.plan.table.name + account.plan.table.encoding_remark
        lines.append(f"Read {counted(account.events, 'event')} from {file} ({roles}).")
        if left_out := _left_out_texts(account):
            lines.append(f"Left out {'; '.join(left_out)}.")
    if loaded.titles_origin:
        lines[0] += f" Titles are from {loaded.titles_origin}."
    lines += [_filter_text(each, loaded.reading.rows) for each in loaded.reading.filters]
    notes = _notes(loaded)
    lines += list(notes)
    if any(notes.values()):
        lines.append("`recgraph inspect` shows the cells.")
    return "\n".join(lines)


def report(loaded: Loaded) -> str:
    """Return what `recgraph inspect` prints: all that the summary says, and the cells behind it."""
    sections = [section for account in loaded.accounts for section in _sections_on(account)]
    if filters := loaded.reading.filters:
        sections.append(_section("Filters", [[_filter_text(each, loaded.reading.rows)] for each in filters]))
    if notes := _notes(loaded):
        lines = [line for text, evidence in notes.items() for line in (text, f"  {evidence}") if line.strip()]
        sections.append(_section("Notes", [[line] for line in lines]))
    return "\n\n".join([*sections, _section("Counts", _totals(loaded))])


def as_json(loaded: Loaded) -> dict[str, object]:
    """Return what `recgraph inspect --json` prints. It holds no row and no line number."""
    account = loaded.accounts[0]
    return {
        **{f"graph.{name}": size for name, size in _sizes(loaded).items()},
        "name": loaded.dataset.name,
        "fingerprint": loaded.dataset.fingerprint,
        "format": account.plan.table.format,
        "header": account.plan.table.header is not None,
        "columns": loaded.reading.columns,
        "weights": loaded.reading.weights,
        "times": account.time_spelling,
        "titles": len(loaded.log.titles),
        "rows": loaded.reading.rows,
        "left_out": loaded.dataset.left_out,
        "filters": msgspec.to_builtins(list(loaded.reading.filters)),
        "doubts": msgspec.to_builtins(list(loaded.reading.doubts)),
    }


def _sizes(loaded: Loaded) -> dict[str, int]:
    log = loaded.log
    users, items = log.shape
    return {"users": users, "items": items, "edges": int(log.starts_edge.sum()), "events": len(log.users)}


def _totals(loaded: Loaded) -> list[list[str]]:
    log, origin = loaded.log, loaded.titles_origin
    totals = [[name, count(size)] for name, size in _sizes(loaded).items()]
    if log.times is not None and log.times_are_dates:
        totals.append(["times", f"{time_text(log.times.min())} to {time_text(log.times.max())} UTC"])
    found = f"{count(len(log.titles))} of {counted(log.shape[1], 'item')}, from {origin}"
    totals.append(["titles", found if origin else "none found: name a file of them with --items"])
    if log.ranked_count:
        totals.append(["by rank", f"{counted(log.ranked_count, 'item')}, whose text a report may not show"])
    return [*totals, ["fingerprint", loaded.dataset.fingerprint]]


def _sections_on(account: Account) -> list[str]:
    details = {"weight": WEIGHT_USES.get(account.weights), "time": f"read as {account.time_spelling}"}
    columns = [
        [role, _column_text(account, role), ", ".join(filter(None, [column.why, details.get(role)]))]
        for role, column in account.columns.items()
    ]
    table, unused = account.plan.table, account.unused_columns
    first_rows = [[shortened(cell, 30) for cell in row.values()] for row in account.first_rows]
    nothing = "nothing but what the filters take" if account.left_out else "nothing"
    return [
        f"{table.name}: {table.format}, with {'a' if table.header else 'no'} header{table.encoding_remark}",
        _section("Columns", columns) + (f"\n  Not used: {first_few(unused)}" if unused else ""),
        _section("First rows, as read", [list(account.first_rows[0]), *first_rows]),
        _section("Left out", [[text] for text in _left_out_texts(account) or [nothing]]),
    ]


def _section(title: str, rows: Sequence[Sequence[str]]) -> str:
    """Set rows under a title, indented and in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n  ".join([title, *lines])


def _column_text(account: Account, role: str) -> str:
    name = account.columns[role].name
    if account.plan.table.is_lists and role == "item":
        return "the rest of each line"
    return name if account.plan.table.header else f"column {name}"


def _left_out_texts(account: Account) -> list[str]:
    """Describe the rows that were left out, apart from those that a filter took: each has its own line."""
    texts = []
    for reason, rows in account.left_out.items():
        if reason not in REASON_OF_FILTER.values():
            lines = ", ".join(map(str, rows.first_lines)) + (", ..." if rows.count > SHOWN_LINES else "")
            noun = "lines" if rows.count > 1 else "line"
            texts.append(f"{counted(rows.count, 'row')} {REASONS[reason]} ({noun} {lines})")
    return texts


def _filter_text(applied: Filter, all_rows: int) -> str:
    rows = f"{counted(applied.rows, 'row')} ({percent(applied.rows / all_rows)})"
    effect = f"bars {rows} from counting as hits" if applied.option == "hits" else f"leaves out {rows}"
    return f"--{applied.option} {applied.text} {effect}."


def _notes(loaded: Loaded) -> dict[str, str]:
    """Return the sentences on whatever the log's owner may not expect, each with the cells behind it."""
    notes = {}
    for note in loaded.notes:
        if isinstance(doubt := note.doubt, str):
            notes[doubt] = note.evidence
        else:
            words = {"column": doubt.column, "rows": counted(doubt.rows, "row"), "count": count(doubt.count)}
            notes[DOUBTS[doubt.kind].format(**words)] = note.evidence
    if loaded.log.times is not None and not loaded.log.times_are_dates:
        notes["The times count from the log's own start, so their order is used and no date is given."] = ""
    return notes
