"""Text in figures: how wide it is, and how to wrap it.

It is measured in DejaVu Sans. Browsers' fonts and most others are narrower, so what fits here fits there.
"""

import textwrap
from collections.abc import Collection
from functools import cache
from pathlib import Path

import numpy as np
from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from matplotlib.ft2font import LoadFlags
from numpy.typing import ArrayLike

from recgraph.plots.kit.style import LINE_HEIGHT, TEXT_SIZE
from recgraph.text import shortened

LONGEST_TEXT = 120  # characters. Past it, one title would crowd out the figure
UNKNOWN_WIDTH = 1.2  # in ems: enough for an ideograph or an emoji


class Rows:
    """Texts one under another, each wrapped to its `room`.

    One line needs `row_height`, and no row is lower than `least_height`.
    """

    def __init__(
        self,
        texts: Collection[str],
        room: ArrayLike,
        row_height: float = LINE_HEIGHT,
        least_height: float = 0,
    ) -> None:
        self.texts = list(map(wrapped, texts, np.broadcast_to(room, len(texts))))
        heights = [max(row_height + LINE_HEIGHT * text.count("\n"), least_height) for text in self.texts]
        self.edges = np.cumsum([0, *heights])
        self.middles = (self.edges[:-1] + self.edges[1:]) / 2
        self.height = float(self.edges[-1])


def wrapped(text: str, room: float) -> str:
    """Break text into lines that are no wider than `room`, between words where it can."""
    lines = line = shortened(text, LONGEST_TEXT)
    for columns in range(len(line) - 1, 0, -1):
        if text_width(lines) <= room:
            break
        lines = textwrap.fill(line, columns)
    return lines


def text_width(text: str) -> float:
    """Measure the widest line of a text."""
    return TEXT_SIZE * max(sum(map(_character_width, line)) for line in text.split("\n"))


@cache
def _character_width(character: str) -> float:
    font = get_font(Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf"))
    glyph = font.get_char_index(ord(character))
    return (
        font.load_glyph(glyph, LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM if glyph else UNKNOWN_WIDTH
    )
