"""Users' text as it may appear in titles, messages and on the terminal."""

import re
from collections.abc import Iterable

# Control characters, lone surrogates, and the marks that reorder the text around them.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]+")
# Control characters but the line feed, lone surrogates, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: object) -> str:
    """One line that no terminal acts on."""
    return _BLANKS.sub(" ", str(text)).strip()


def shortened(text: object, width: int = 40) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"


def quoted(text: object) -> str:
    return f'"{shortened(text)}"'


def first_few(texts: Iterable[object], most: int = 12) -> str:
    shown = [shortened(text, 60) for text in texts]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
