"""The fonts that text is measured in, and that PNGs are lettered in.

DejaVu Sans comes with the package, so that a figure is the same on every machine. A browser's fonts are
narrower, so what fits here fits in the page. A font never changes once open, so threads share it.
"""

import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL.ImageFont import FreeTypeFont, Layout, truetype

FOLDER = Path(__file__).with_name("fonts")
CJK_FILES = "NotoSansCJK-Regular.ttc", "Hiragino Sans GB.ttc", "msyh.ttc"  # of Linux, macOS and Windows
EM = 2048  # DejaVu's own grid. At this size, no width is rounded
UNKNOWN_WIDTH = 1.2  # in ems: enough for an ideograph or an emoji
NO_CHARACTER = "\uffff"


@cache
def character_width(character: str, bold: bool) -> float:
    """Measure a character, in ems."""
    return _dejavu(EM, bold).getlength(character) / EM if _has_glyph(character) else UNKNOWN_WIDTH


def font_for(text: str, size: float, bold: bool) -> FreeTypeFont:
    """Choose the font for a line: DejaVu, or an installed one with ideographs where DejaVu lacks a glyph."""
    if not all(map(_has_glyph, text)) and (font := _cjk_font(size)):
        return font
    is_right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return _dejavu(size, bold, is_right_to_left)


@cache
def _dejavu(size: float, bold: bool, is_right_to_left: bool = False) -> FreeTypeFont:
    file = FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    # Pillow's other layout needs a library that some machines lack, so only scripts that need it get it.
    return truetype(file, size, layout_engine=None if is_right_to_left else Layout.BASIC)


@cache
def _cjk_font(size: float) -> FreeTypeFont | None:
    for name in CJK_FILES:
        with suppress(OSError):  # not installed
            return truetype(name, size)
    return None


@cache
def _has_glyph(character: str) -> bool:
    """Tell whether DejaVu has a character. Pillow does not say, but draws all that it lacks as one box."""
    font = _dejavu(EM, False)
    return font.getbbox(character) != font.getbbox(NO_CHARACTER)
