"""Users' text as it may appear in titles, messages and on the terminal."""

import re
from collections.abc import Iterable

# Control characters, lone surrogates, and the marks that reorder the text around them.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]+")


def plain(text: object) -> str:
    """One line that no terminal acts on."""
    return _BLANKS.sub(" ", str(text)).strip()


def shortened(text: object, width: int = 40) -> str:
    line = plain(text)
    return line if len(line) <= width else line[: width - 1] + "…"


def quoted(text: object) -> str:
    return f'"{shortened(text)}"'


def listed(texts: Iterable[object], most: int = 12) -> str:
    shown = [shortened(text, 60) for text in texts]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
