"""Text in figures: how wide it is, and how to shorten it."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from operator import eq

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags

from recgraph.plots.kit.style import FONT, TEXT_SIZE

UNKNOWN_GLYPH_WIDTH = 1.2  # in ems: enough for an ideograph or an emoji


def text_width(text: str, size: float = TEXT_SIZE, *, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


def shorten(text: str, room: float, size: float = TEXT_SIZE, *, bold: bool = False) -> str:
    """The text on one line, without control characters, ending in an ellipsis if it had to be cut."""
    text = " ".join("".join(character if character.isprintable() else " " for character in text).split())
    if text_width(text, size, bold=bold) <= room:
        return text
    ends = size * np.cumsum([_advance(character, bold) for character in "…" + text])
    return text[: np.count_nonzero(ends[1:] <= room)].rstrip(" ,:;-(") + "…"


def shorten_title(title: str, room: float, among: Iterable[str]) -> str:
    """Shorten a title but keep what tells it from the others, as in "Star Wars…IV - A New Hope"."""
    if text_width(title) <= room:
        return shorten(title, room)
    shared = max((_common_start(title, other) for other in among if other != title), key=len, default="")
    without_note = re.sub(r"\s+\([^()]*\)$", "", title)  # such as a year
    cut = shorten(without_note, room)
    if len(cut.rstrip("…")) > len(shared) + 2 or not shared:
        return cut
    # The part that differs starts with the word in which the titles diverge, unless that word is long.
    differs_from = max(shared.rfind(" ") + 1, len(shared) - 6)
    head = shorten(title[:differs_from], 0.45 * room)
    if not head.endswith("…"):
        return shorten(title, room)
    rest = without_note[differs_from:] if len(without_note) > len(shared) else title[differs_from:]
    return shorten(re.sub(r"\W+\w*…$", "…", head) + rest, room)


def _common_start(title: str, other: str) -> str:
    return title[: sum(takewhile(bool, map(eq, title, other)))]


@cache
def _advance(character: str, bold: bool) -> float:
    font = get_font(findfont(FontProperties(family=[FONT], weight="bold" if bold else "normal")))
    if not font.get_char_index(ord(character)):
        return UNKNOWN_GLYPH_WIDTH
    font.set_size(100, 72)
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
