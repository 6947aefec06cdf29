"""Panels as a PNG, painted by Pillow."""

import io

import numpy as np
from PIL import Image, ImageColor
from PIL.ImageDraw import ImageDraw

from recgraph.plots.kit.panel import GAP, Areas, Dots, Lines, Panel, Sheet
from recgraph.plots.kit.style import PAPER
from recgraph.plots.kit.typeface import font_for
from recgraph.stats.arrays import Floats

PIXELS_PER_UNIT = 2
# Pillow smooths the edges of letters but not of shapes, so shapes are painted larger and then shrunk.
OVERSAMPLING = 2
SAMPLES_PER_UNIT = PIXELS_PER_UNIT * OVERSAMPLING
ANCHORS = {"left": "ls", "center": "ms", "right": "rs"}


def png_of(sheet: Sheet) -> bytes:
    """Paint a whole figure."""
    width, height = sheet.size
    image = Image.new("RGB", (PIXELS_PER_UNIT * width, PIXELS_PER_UNIT * height), PAPER)
    for left, panel in zip(sheet.lefts, sheet.panels, strict=True):
        image.paste(_painted_shapes(panel), (PIXELS_PER_UNIT * left, PIXELS_PER_UNIT * GAP))
        _write_words(ImageDraw(image), panel, left)
    # A figure has few colours. With a palette, its file is a third of the size and quicker to compress.
    paletted = image.quantize(method=Image.Quantize.FASTOCTREE)
    png = io.BytesIO()
    paletted.save(png, "png", compress_level=2)
    return png.getvalue()


def _painted_shapes(panel: Panel) -> Image.Image:
    image = Image.new("RGB", (SAMPLES_PER_UNIT * panel.width, SAMPLES_PER_UNIT * panel.height), PAPER)
    canvas = ImageDraw(image, "RGBA")  # so that translucent colours blend
    for shapes in panel.shapes:
        match shapes:
            case Lines():
                _paint_lines(canvas, shapes)
            case Areas():
                for outline in _in_samples(shapes.points):
                    canvas.polygon(outline, _rgba(shapes.color, shapes.opacity))
            case Dots():
                _paint_dots(canvas, shapes)
    return image.reduce(OVERSAMPLING)


def _paint_lines(canvas: ImageDraw, lines: Lines) -> None:
    """Paint lines a whole number of samples wide, and darker or lighter to make up for that."""
    true_width = SAMPLES_PER_UNIT * lines.width
    width = 1 if true_width < 2 else round(true_width)  # the thinnest are by far the quickest
    color = _rgba(lines.color, min(1, lines.opacity * true_width / width))
    for line in _in_samples(lines.points):
        canvas.line(line, color, width)
    if lines.opacity == 1 and lines.points.shape[1] > 2:  # Pillow leaves a notch at each bend
        _paint_dots(canvas, Dots(lines.points.reshape(-1, 2), lines.color, lines.width))


def _paint_dots(canvas: ImageDraw, dots: Dots) -> None:
    radius = (dots.diameter - 1 / SAMPLES_PER_UNIT) / 2  # Pillow's box includes both of its edges
    for box in _in_samples(np.stack([dots.points - radius, dots.points + radius], axis=1)):
        canvas.ellipse(box, dots.color)


def _write_words(canvas: ImageDraw, panel: Panel, left: float) -> None:
    for words in panel.words:
        place = round(PIXELS_PER_UNIT * (left + words.x)), round(PIXELS_PER_UNIT * (GAP + words.baseline))
        font = font_for(words.text, PIXELS_PER_UNIT * words.size, words.bold)
        canvas.text(place, words.text, words.color, font, ANCHORS[words.align])


def _in_samples(points: Floats) -> list[list[float]]:
    """Give each shape's corners as Pillow takes them: x, y, x, y and so on."""
    corners: list[list[float]] = (SAMPLES_PER_UNIT * points).reshape(len(points), -1).tolist()
    return corners


def _rgba(color: str, opacity: float) -> tuple[int, ...]:
    return *ImageColor.getrgb(color), round(255 * opacity)
