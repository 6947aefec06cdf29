"""How a log was read, for the terminal: in a line or two, in full, and as JSON."""

from collections.abc import Sequence

from recgraph.data.cleaning.events import Account
from recgraph.data.cleaning.left_out import LeftOut
from recgraph.data.load import Loaded
from recgraph.data.spelling.times import time_text
from recgraph.reasons import REASONS
from recgraph.text import counted, first_few, shortened

WEIGHT_USES = {"ratings": "used as ratings", "named": "used as it is", "ignored": "not used"}


def summary(loaded: Loaded) -> str:
    """What a build prints."""
    lines = []
    for account in loaded.accounts:
        roles = ", ".join(f"{role}: {_column_text(account, role)}" for role in account.roles)
        lines.append(f"Read {counted(account.events, 'event')} from {account.name} ({roles}).")
        if account.left_out:
            lines.append(f"Left out {'; '.join(_left_out_texts(account))}.")
        lines += account.notes
    if loaded.titles.origin:
        lines[0] += f" Titles are from {loaded.titles.origin}."
    return "\n".join([*lines, *loaded.titles.notes])


def report(loaded: Loaded) -> str:
    """What `recgraph inspect` prints."""
    log, titles = loaded.log, loaded.titles
    totals = [[key.removeprefix("graph."), f"{count:,}"] for key, count in _counts(loaded).items()]
    if log.times is not None:
        totals.append(["times", f"{time_text(log.times.min())} to {time_text(log.times.max())} UTC"])
    titled = f"{len(titles.titles):,} of {counted(log.shape[1], 'item')}, from {titles.origin}"
    totals.append(["titles", titled if titles.origin else "none found: name a file of them with --items"])
    totals.append(["fingerprint", loaded.dataset.fingerprint])
    sections = [section for account in loaded.accounts for section in _sections(account)]
    return "\n\n".join([*sections, _section("Counts", totals), *titles.notes])


def as_json(loaded: Loaded) -> dict[str, object]:
    """What `recgraph inspect --json` prints. It holds no row and no line number."""
    account = loaded.accounts[0]
    return {
        **_counts(loaded),
        "name": loaded.dataset.name,
        "fingerprint": loaded.dataset.fingerprint,
        "format": account.format,
        "header": account.header is not None,
        "columns": loaded.reading.columns,
        "weights": loaded.reading.weights,
        "times": account.time_spelling,
        "titles": len(loaded.titles.titles),
        "left_out": loaded.dataset.left_out,
    }


def _counts(loaded: Loaded) -> dict[str, int]:
    log = loaded.log
    return {
        "graph.users": log.shape[0],
        "graph.items": log.shape[1],
        "graph.edges": int(log.starts_edge.sum()),
        "graph.events": len(log.users),
    }


def _sections(account: Account) -> list[str]:
    details = {"weight": WEIGHT_USES.get(account.weights), "time": f"read as {account.time_spelling}"}
    columns = [
        [role, _column_text(account, role), ", ".join(filter(None, [column.why, details.get(role)]))]
        for role, column in account.columns.items()
    ]
    taken = [column.position for column in account.columns.values()]
    header = account.header or [""] * account.width
    unused = [name or f"column {at + 1}" for at, name in enumerate(header) if at not in taken]
    rows = [[shortened(cell, 30) for cell in row.values()] for row in account.first_rows]
    sections = [
        f"{account.name}: {account.format}, {'with a' if account.header else 'with no'} header",
        _section("Columns", columns) + (f"\n  Not used: {first_few(unused)}" if unused else ""),
        _section("First rows, as read", [list(account.first_rows[0]), *rows] if rows else []),
        _section("Left out", [[text] for text in _left_out_texts(account)] or [["nothing"]]),
    ]
    return [*sections, "\n".join(account.notes)] if account.notes else sections


def _section(title: str, rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n  ".join([title, *lines])


def _column_text(account: Account, role: str) -> str:
    name = account.columns[role].name
    if account.is_lists and role == "item":
        return "the rest of each line"
    return name if account.header else f"column {name}"


def _left_out_texts(account: Account) -> list[str]:
    return [
        f"{counted(rows.count, 'row')} {REASONS[reason]} ({_lines_text(rows)})"
        for reason, rows in account.left_out.items()
    ]


def _lines_text(rows: LeftOut) -> str:
    more = ", ..." if rows.count > len(rows.first_lines) else ""
    return f"line{'s' if rows.count > 1 else ''} {', '.join(map(str, rows.first_lines))}{more}"
