"""Panels as a PNG, painted by matplotlib's Agg renderer."""

import io
import warnings
from functools import cache

import matplotlib.style
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from recgraph.plots.kit.panel import DASHES, GAP, Shapes, Sheet, Words
from recgraph.plots.kit.style import CJK_FONTS, FONT, PAPER

PIXELS_PER_UNIT = 2
POINTS_PER_INCH = 72


def png_of(sheet: Sheet) -> bytes:
    width, height = (PIXELS_PER_UNIT * length for length in sheet.size)
    renderer = RendererAgg(width, height, PIXELS_PER_UNIT * POINTS_PER_INCH)  # type: ignore[no-untyped-call]
    pixels = np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
    pixels.view(np.uint32)[:] = np.frombuffer(bytes.fromhex(PAPER[1:] + "ff"), np.uint32)
    # The user's matplotlibrc must not change the bytes.
    with matplotlib.style.context({"text.hinting": "none"}, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # a box here, and right in the SVG
        for left, panel in zip(sheet.lefts, sheet.panels, strict=True):
            from_top = Affine2D().translate(left, GAP).scale(PIXELS_PER_UNIT)
            from_bottom = from_top + Affine2D().scale(1, -1).translate(0, height)
            for shapes in panel.shapes:
                _paint(renderer, shapes, from_bottom)
            for words in panel.words:
                _write(renderer, words, from_top)
    png = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(png, "png", compress_level=2)
    return png.getvalue()


def _paint(renderer: RendererAgg, shapes: Shapes, transform: Transform) -> None:
    codes = np.full(shapes.points.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    color = to_rgba(shapes.color, shapes.opacity)
    pen = GraphicsContextBase()
    pen.set_foreground(color)
    pen.set_linewidth(shapes.width or 0)
    pen.set_capstyle("round" if shapes.has_round_ends else "butt")
    pen.set_dashes(0, DASHES if shapes.dashed else None)
    pen.set_snap(False)
    path = Path(shapes.points.reshape(-1, 2), codes.ravel())
    path.should_simplify = False  # it would drop the stubs that are dots
    renderer.draw_path(pen, path, transform, None if shapes.width else color)  # type: ignore[no-untyped-call]


def _write(renderer: RendererAgg, words: Words, transform: Transform) -> None:
    pen = GraphicsContextBase()
    pen.set_foreground(words.color)
    x, y = transform.transform((words.left, words.baseline))
    renderer.draw_text(pen, x, y, words.text, _font(words.size, words.bold), angle=0)  # type: ignore[no-untyped-call]


@cache
def _font(size: float, bold: bool) -> FontProperties:
    """Naming a font that is not installed would log a warning."""
    families = [FONT, *sorted(CJK_FONTS.intersection(fontManager.get_font_names()))]
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")
