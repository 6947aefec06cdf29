"""Text in figures: how wide it is, and how to shorten it to fit."""

import re
from collections.abc import Iterable
from os.path import commonprefix

from recgraph.plots.kit.style import TEXT_SIZE
from recgraph.plots.kit.typeface import character_width
from recgraph.text import one_line

LAST_NOTE = re.compile(r"\s+\([^()]*\)$")  # such as a year
LAST_WORD_CUT = re.compile(r"\W+\w*…$")


def text_width(text: str, size: float = TEXT_SIZE, *, bold: bool = False) -> float:
    """Measure a line of text."""
    return size * sum(character_width(character, bold) for character in text)


def shorten(text: str, room: float, size: float = TEXT_SIZE, *, bold: bool = False) -> str:
    """Put text on one line no wider than `room`, which ends in an ellipsis if it had to be cut."""
    line = one_line(text)
    if text_width(line, size, bold=bold) <= room:
        return line
    kept, width = "", text_width("…", size, bold=bold)
    for character in line:
        width += size * character_width(character, bold)
        if width > room:
            break
        kept += character
    return kept.rstrip(" ,:;-(") + "…"


def shorten_title(title: str, room: float, among: Iterable[str]) -> str:
    """Shorten a title, but keep what tells it from the others, as in "Star Wars…IV - A New Hope"."""
    if text_width(title) <= room:
        return one_line(title)
    starts = (commonprefix([title, other]) for other in among if other != title)  # noqa: RUF071 (not paths)
    shared = max(starts, key=len, default="")
    without_note = LAST_NOTE.sub("", title)
    start_alone = shorten(without_note, room)
    if not shared or len(start_alone.rstrip("…")) > len(shared) + 2:
        return start_alone

    # The part that differs starts with the word in which the titles diverge, unless that word is long.
    differs_from = max(shared.rfind(" ") + 1, len(shared) - 6)
    head = shorten(title[:differs_from], 0.45 * room)
    if not head.endswith("…"):
        return shorten(title, room)
    differs_in_note = len(without_note) <= len(shared)
    rest = title[differs_from:] if differs_in_note else without_note[differs_from:]
    return shorten(LAST_WORD_CUT.sub("…", head) + rest, room)
