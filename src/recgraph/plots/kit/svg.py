"""Panels as SVG, with no ids and no style sheet, so that any number of them can share a page."""

from html import escape

import numpy as np

from recgraph.plots.kit.panel import GAP, Areas, Dots, Lines, Panel, Shapes, Sheet, Words
from recgraph.plots.kit.style import PAPER, TEXT_SIZE, VARIABLES
from recgraph.stats.arrays import Floats

LARGEST_ZOOM = 1.22  # of a panel in the page: beyond it, labels would rival the article's text
FONTS = "-apple-system,'Segoe UI',Roboto,'Helvetica Neue',Arial,sans-serif"
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def svgs_of(sheet: Sheet) -> tuple[tuple[str, ...], str]:
    """Write each panel for the page, and the whole figure as a file of its own."""
    outlines = [[_outline(shapes) for shapes in panel.shapes] for panel in sheet.panels]  # the slow part
    return tuple(map(_inline, sheet.panels, outlines)), _standalone(sheet, outlines)


def _inline(panel: Panel, outlines: list[str]) -> str:
    """Write a panel whose colours are the page's CSS variables, and so follow its dark mode."""
    paints = {color: f"var(--{name},{color})" for color, name in VARIABLES.items()}
    style = f"width:100%;max-width:{panel.width * LARGEST_ZOOM:.0f}px"
    return _root(panel.width, panel.height, style, _content(panel, outlines, paints))


def _standalone(sheet: Sheet, outlines: list[list[str]]) -> str:
    width, height = sheet.size
    paints = {color: color for color in VARIABLES}
    groups = "".join(
        f'<g transform="translate({left} {GAP})">{_content(panel, own_outlines, paints)}</g>\n'
        for left, panel, own_outlines in zip(sheet.lefts, sheet.panels, outlines, strict=True)
    )
    paper = f'\n<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
    return _root(width, height, "max-width:100%", paper + groups) + "\n"


def _root(width: int, height: int, style: str, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" fill="none" stroke-linejoin="round" '
        f'style="{style};height:auto;font:{TEXT_SIZE}px {FONTS}">{content}</svg>'
    )


def _content(panel: Panel, outlines: list[str], paints: dict[str, str]) -> str:
    paths = [
        f'<path d="{outline}" style="{_style(shapes, paints[shapes.color])}"/>'
        for shapes, outline in zip(panel.shapes, outlines, strict=True)
    ]
    return "".join(paths + [_text(words, paints[words.color]) for words in panel.words])


def _outline(shapes: Shapes) -> str:
    """Write shapes as one path. A dot is a very short line with round ends."""
    if isinstance(shapes, Dots):
        return _filled_in("M%g %gh.1", shapes.points)
    # After its first corner, each shape is written as steps, which are shorter than places.
    steps = np.diff(shapes.points.round(1), axis=1, prepend=0)
    return _filled_in("M%g %gl" + " ".join(["%g %g"] * (steps.shape[1] - 1)), steps)


def _filled_in(pattern: str, rows: Floats) -> str:
    """Repeat a pattern for each row of numbers."""
    numbers = rows.round(1).ravel() + 0  # −0.0 + 0 is 0.0
    return (pattern * len(rows) % tuple(numbers.tolist())).replace(" -", "-")


def _style(shapes: Shapes, paint: str) -> str:
    match shapes:
        case Lines():
            return f"stroke:{paint};stroke-width:{shapes.width:g};stroke-opacity:{shapes.opacity:.2g}"
        case Areas():
            return f"fill:{paint};fill-opacity:{shapes.opacity:.2g}"
        case Dots():
            return f"stroke:{paint};stroke-width:{shapes.diameter:g};stroke-linecap:round"


def _text(words: Words, paint: str) -> str:
    style = f"fill:{paint}"
    if words.align != "left":
        style += f";text-anchor:{ANCHORS[words.align]}"
    if words.size != TEXT_SIZE:
        style += f";font-size:{words.size}px"
    if words.bold:
        style += ";font-weight:600"
    hover = f"<title>{escape(words.hover)}</title>" if words.hover else ""
    place = f'x="{words.x:.1f}" y="{words.baseline:.1f}"'
    return f'<text {place} style="{style}">{escape(words.text)}{hover}</text>'
