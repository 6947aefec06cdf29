"""Panels as SVG, with no ids and no style sheet, so that any number of them can share a page."""

from html import escape

import numpy as np

from recgraph.plots.kit.panel import DASHES, GAP, Panel, Shapes, Sheet, Words
from recgraph.plots.kit.style import BROWSER_FONTS, PAPER, TEXT_SIZE, VARIABLES

LARGEST_ZOOM = 1.22  # of a panel in the page: beyond it, labels would rival the article's text
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def inline_svg(panel: Panel) -> str:
    """Colours are the page's CSS variables, and so follow its dark mode."""
    paints = {color: f"var(--{name},{color})" for color, name in VARIABLES.items()}
    style = f"width:100%;max-width:{panel.width * LARGEST_ZOOM:.0f}px"
    return _root(panel.width, panel.height, style, _content(panel, paints))


def standalone_svg(sheet: Sheet) -> str:
    width, height = sheet.size
    paints = {color: color for color in VARIABLES}
    groups = "".join(
        f'<g transform="translate({left} {GAP})">{_content(panel, paints)}</g>\n'
        for left, panel in zip(sheet.lefts, sheet.panels, strict=True)
    )
    paper = f'\n<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
    return _root(width, height, "max-width:100%", paper + groups) + "\n"


def _root(width: int, height: int, style: str, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" fill="none" stroke-linejoin="round" '
        f'style="{style};height:auto;font:{TEXT_SIZE}px {BROWSER_FONTS}">{content}</svg>'
    )


def _content(panel: Panel, paints: dict[str, str]) -> str:
    paths = (_path(shapes, paints[shapes.color]) for shapes in panel.shapes)
    texts = (_text(words, paints[words.color]) for words in panel.words)
    return "".join([*paths, *texts])


def _path(shapes: Shapes, paint: str) -> str:
    count, corners, _ = shapes.points.shape
    # After its first corner, each shape is written as steps, which are shorter than places.
    steps = np.diff(shapes.points.round(1), axis=1, prepend=0).round(1) + 0
    outline = ("M%g %gl" + " ".join(["%g %g"] * (corners - 1))) * count % tuple(steps.ravel().tolist())
    style = _style(
        (f"fill:{paint}", shapes.width is None),
        (f"stroke:{paint};stroke-width:{shapes.width}", shapes.width is not None),
        ("stroke-linecap:round", shapes.has_round_ends),
        ("stroke-dasharray:{} {}".format(*DASHES), shapes.dashed),
        (f"{'stroke' if shapes.width else 'fill'}-opacity:{shapes.opacity:.2g}", shapes.opacity < 1),
    )
    return f'<path d="{outline.replace(" -", "-")}" style="{style}"/>'


def _text(words: Words, paint: str) -> str:
    style = _style(
        (f"fill:{paint}", True),
        (f"text-anchor:{ANCHORS[words.align]}", words.align != "left"),
        (f"font-size:{words.size}px", words.size != TEXT_SIZE),
        ("font-weight:600", words.bold),
    )
    return f'<text x="{words.x:.1f}" y="{words.baseline:.1f}" style="{style}">{escape(words.text)}</text>'


def _style(*declarations: tuple[str, bool]) -> str:
    return ";".join(declaration for declaration, applies in declarations if applies)
