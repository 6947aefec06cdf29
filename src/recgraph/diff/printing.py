"""`Changes` for a terminal, for a pull request and for a program."""

import json
from collections.abc import Callable
from dataclasses import asdict

from recgraph.diff.changes import KINDS, Changes
from recgraph.diff.keys import flat
from recgraph.diff.notation import in_markdown
from recgraph.diff.sections import Section, minor_changes, sections_of
from recgraph.diff.verdict import Escape, on_version, verdict
from recgraph.text import listed

MOST_NUMBERS = 10


def as_text(changes: Changes, most: int | None = MOST_NUMBERS) -> str:
    """Write the verdict and the changes in aligned columns. With `most` None, write every change."""
    blocks = ["\n".join(opening(changes)), *map(_aligned, sections_of(changes, most))]
    return _joined(blocks, changes, most)


def as_markdown(changes: Changes, most: int | None = MOST_NUMBERS) -> str:
    """Write the verdict as a list and the changes as tables."""
    lines = opening(changes, in_markdown)
    blocks = ["\n".join(f"- {line}" for line in lines)] if len(lines) > 1 else lines
    for section in sections_of(changes, most):
        alignment = [":--"] + ["--:"] * (len(section.header) - 1)
        rows = [section.header, alignment, *([in_markdown(cell) for cell in row] for row in section.rows)]
        blocks += [f"### {section.title}", "\n".join(f"| {' | '.join(row)} |" for row in rows), section.rest]
    return _joined(blocks, changes, most)


def as_json(changes: Changes, most: int | None = None) -> str:
    """Write every change, whatever `most` is: a program can take the first ten for itself."""
    lists = {kind: [asdict(change) for change in getattr(changes, kind)] for kind in KINDS}
    return json.dumps({"changed": bool(changes), **lists}, indent=1)


FORMATS: dict[str, Callable[[Changes, int | None], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
}


def opening(changes: Changes, escape: Escape = str) -> list[str]:
    """Return the lines of the verdict. It judges whole reports, so a diff of chosen keys has none."""
    old, new = changes.old, changes.new
    on_tests = []
    if changes.only_significant and changes.settings:  # --significant keeps only the settings of the test
        options = listed(f"--{change.key}" for change in changes.settings)
        on_tests = [f"What cannot be compared has not passed. Build both with the same {options}."]
    if not changes.of_chosen_keys and (changes or (changes.only_significant and flat(old) != flat(new))):
        return verdict(old, new, escape) + on_tests
    if changes:
        return on_tests
    if changes.only_significant:
        return ["Nothing moved beyond noise."]
    if old.version != new.version:
        return [f"Nothing changed, though {on_version(old, new, escape)}"]
    return ["Nothing changed."]


def _aligned(section: Section) -> str:
    widths = [max(map(len, column)) for column in zip(*section.rows, strict=True)]
    lines = [section.title]
    for key, *values in section.rows:
        cells = [value.rjust(width) for value, width in zip(values, widths[1:], strict=True)]
        if len(cells) > 1:
            cells.insert(1, "->")
        lines.append(f"  {key.ljust(widths[0])}  {'  '.join(cells)}".rstrip())
    if section.rest:
        lines.append(f"  {section.rest}")
    return "\n".join(lines)


def _joined(blocks: list[str], changes: Changes, most: int | None) -> str:
    closing = "" if most is None else minor_changes(changes)
    return "\n\n".join(block for block in (*blocks, closing) if block)
