"""Text in a CSV cell, written so that a spreadsheet shows it and does not run it as a formula."""

import re

# Apostrophes may come first, so that text which really starts with `'=` is told from guarded text.
_FORMULA = re.compile(r"'*\s*(?![+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\Z)[=+@-]", re.ASCII)


def guarded(text: str) -> str:
    """Put an apostrophe before text that starts with `=`, `+`, `-` or `@` and is no number."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """Undo `guarded`. Any other apostrophe stays, as in `'Til Tuesday`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
