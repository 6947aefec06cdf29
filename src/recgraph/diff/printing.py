"""`Changes` for a terminal, for a pull request and for a program."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass

from recgraph.diff.changes import Change, Changes, Value
from recgraph.numbers import DIGITS
from recgraph.text import printable

MOST_NUMBERS = 10
MOST_KEYS = 5  # of those added, and of those removed: a new model brings dozens
NOTHING = "Nothing changed."


@dataclass(frozen=True)
class _Section:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    rest: str  # says how many rows were not shown


def as_text(changes: Changes, most: int | None = MOST_NUMBERS, most_claims: int | None = None) -> str:
    """`most` limits the numbers shown, and None is no limit."""
    blocks = []
    for section in _sections(changes, most, most_claims):
        widths = [max(map(len, column)) for column in zip(*section.rows, strict=True)]
        lines = [section.title]
        for row in section.rows:
            key, *values = row
            cells = [value.rjust(width) for value, width in zip(values, widths[1:], strict=True)]
            if len(cells) > 1:
                cells.insert(1, "->")
            lines.append(f"  {key.ljust(widths[0])}  {'  '.join(cells)}".rstrip())
        blocks.append("\n".join(lines + [f"  {section.rest}"] * bool(section.rest)))
    return "\n\n".join(blocks) or NOTHING


def as_markdown(changes: Changes, most: int | None = MOST_NUMBERS) -> str:
    blocks = []
    for section in _sections(changes, most):
        alignment = ":--", *("--:" for _ in section.header[1:])
        rows = section.header, alignment, *(map(_code, row) for row in section.rows)
        blocks += [f"### {section.title}", "\n".join(f"| {' | '.join(row)} |" for row in rows), section.rest]
    return "\n\n".join(filter(None, blocks)) or NOTHING


def as_json(changes: Changes, most: int | None = None) -> str:
    """Always every change: a program can take the first ten for itself."""
    return json.dumps({"changed": bool(changes), **asdict(changes)}, indent=1)


FORMATS: dict[str, Callable[[Changes, int | None], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
}


def _sections(changes: Changes, most: int | None, most_claims: int | None = None) -> Iterator[_Section]:
    most_keys = None if most is None else min(most, MOST_KEYS)
    every = {
        "Data": (changes.data, ("old", "new", "change"), None),
        "Settings": (changes.settings, ("old", "new"), None),
        "Claims that flipped": (changes.claims, ("old", "new"), most_claims),
        "Numbers that moved most": (changes.numbers, ("old", "new", "change"), most),
        "Added": (changes.added, ("new",), most_keys),
        "Removed": (changes.removed, ("old",), most_keys),
    }
    for title, (found, columns, limit) in every.items():
        if found:
            rows = [tuple(_cells(change)[name] for name in ("key", *columns)) for change in found[:limit]]
            hidden = len(found) - len(rows)
            yield _Section(title, ("key", *columns), rows, f"and {hidden:,} more" if hidden else "")


def _cells(change: Change) -> dict[str, str]:
    return {
        "key": _shown(change.key),
        "old": _shown(change.old),
        "new": _shown(change.new),
        "change": _movement(change.old, change.new),
    }


def _shown(value: Value) -> str:
    if isinstance(value, str):
        return printable(value).replace("\n", r"\n")
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{DIGITS}g}"


def _movement(old: Value, new: Value) -> str:
    if not isinstance(old, int | float) or not isinstance(new, int | float):
        return ""
    step = f"{new - old:+,}" if isinstance(new - old, int) else _brief(new - old)
    return f"{step} ({_brief(100 * (new - old) / abs(old))}%)" if old else step


def _brief(number: float) -> str:
    return f"{number:+,.0f}" if abs(number) >= 10 else f"{number:+.2g}"


def _code(text: str) -> str:
    """As code, where no name becomes a link, a mention or markup."""
    if re.fullmatch(r"[\d,.e+\-% ()]*", text):
        return text
    if re.fullmatch(r"\w[\w.\- ]*", text):
        return f"`{text}`"
    return "<code>" + re.sub(r"[\W_]", lambda match: f"&#{ord(match[0])};", text) + "</code>"
