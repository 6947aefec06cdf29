"""From panels to figures: their files, and the SVG of each panel for the page.

`render({"activity": [Panel(lambda axes: axes.hist(degrees))]})` is all that a figure needs.
"""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, TypeAlias

from matplotlib import rc_context, rcParams
from matplotlib.figure import Figure as Sheet
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font
from PIL import Image

from recgraph.findings.figures import Figure
from recgraph.plots.kit.panel import GAP, Panel, lefts_of, sheet_of
from recgraph.plots.kit.style import FALLBACK_FONTS, VARIABLES, Style, styled

Panels: TypeAlias = Mapping[str, Sequence[Panel]]  # by the name of their figure

PAGE_FONTS = "-apple-system,'Segoe UI',Roboto,'Helvetica Neue',Arial,sans-serif"
LARGEST_ZOOM = 1.22  # of a panel in the page: beyond it, labels would rival the article's text
TAG = re.compile(r"<[^>]*>")  # users' text lies between tags, with its own < and > escaped
# What an SVG can do without, or should not hold because it varies.
SURPLUS = re.compile(
    r'(?<=<g) id="(?!subfigure_)[^"]*"'  # the names of groups, which would clash in a page
    r'| transform="rotate\(-0 [^"]*"'
    r"|(?<=\d\d\.\d\d)\d+"  # a coordinate's decimals after the second
    rf"|, '({'|'.join(FALLBACK_FONTS)})'"  # which of these are installed depends on the machine
)
COLORS = re.compile(f"(?<= )({'|'.join(VARIABLES)})")


def render(figures: Panels, style: Style | None = None, formats: Collection[str] = ()) -> dict[str, Figure]:
    """Draw each figure that has panels. `style` bears on its files, and the page keeps the house style."""
    with ThreadPoolExecutor(1) as aside:  # Pillow packs one figure's PNG while matplotlib draws the next
        drawn = {
            name: _figure(name, each, style or {}, formats, aside) for name, each in figures.items() if each
        }
    return {name: figure.result() for name, figure in drawn.items()}


def _figure(
    name: str, panels: Sequence[Panel], style: Style, formats: Collection[str], aside: Executor
) -> Future[Figure]:
    salt = {"svg.hashsalt": name}  # ids are then the same on each build, and unlike those of other figures
    with styled({**style, **salt}):
        sheet = sheet_of(panels)
        svg = for_page = _svg_of(sheet)
        picture = _saved(sheet, "png" if style else "tiff")
        pdf = _pdf_of(sheet) if "pdf" in formats else None
    if style:
        with styled(salt):
            for_page = _svg_of(sheet_of(panels))
    in_page = _page_panels(for_page, panels)
    return aside.submit(lambda: Figure(in_page, svg, picture if style else _paletted_png_of(picture), pdf))


def _saved(sheet: Sheet, suffix: str, **options: Any) -> bytes:
    file = io.BytesIO()
    sheet.savefig(file, format=suffix, **options)
    return file.getvalue()


def _paletted_png_of(tiff: bytes) -> bytes:
    """Write a PNG of 256 colours. They do for the house style, and make it a quarter of the size."""
    image, png = Image.open(io.BytesIO(tiff)).convert("RGB"), io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(png, "png", compress_level=2)
    return png.getvalue()


def _pdf_of(sheet: Sheet) -> bytes:
    """Write a PDF with no date. A font with PostScript outlines would show blank if embedded as TrueType."""
    pdf = _saved(sheet, "pdf", metadata={"CreationDate": None})
    fonts = (get_font(findfont(FontProperties(family=[family]))) for family in rcParams["font.family"])
    if all(_is_truetype(font) for font in fonts if font.postscript_name.encode() in pdf):
        return pdf
    with rc_context({"pdf.fonttype": 3}):
        return _saved(sheet, "pdf", metadata={"CreationDate": None})


def _is_truetype(font: FT2Font) -> bool:
    profile = font.get_sfnt_table("maxp")
    return profile is not None and profile["version"] == (1, 0)  # it is 0.5 for PostScript outlines


def _svg_of(sheet: Sheet) -> str:
    """Write a compact SVG with no date. Only its tags are changed."""
    svg = _saved(sheet, "svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])).decode()
    return TAG.sub(lambda tag: SURPLUS.sub("", tag[0].replace(" \nM ", "M").replace(" \nL ", "L")), svg)


def _page_panels(svg: str, panels: Sequence[Panel]) -> tuple[str, ...]:
    """Cut a figure's SVG into its panels, which take the page's font and its colours, light or dark."""
    content, _, clips = TAG.sub(_for_page, svg).removesuffix("</svg>\n").rpartition("</g>")
    groups = re.split(r'<g id="subfigure_\d+">', re.sub(r"\n *(?=<)", "", content))[1:]
    groups[-1] += clips  # ids hold across a page, so the panels can share what is defined once
    return tuple(
        f'<svg viewBox="{left} {GAP} {panel.width} {panel.full_height:g}" stroke-linejoin="round" '
        f'style="--width:{panel.width}px;max-width:{panel.width * LARGEST_ZOOM:.0f}px;overflow:visible;'
        f'fill:var(--ink);font-family:{PAGE_FONTS}"><g>{group}</svg>'
        for panel, left, group in zip(panels, lefts_of(panels), groups, strict=False)
    )


def _for_page(tag: re.Match[str]) -> str:
    plain = re.sub(r'font-family: [^;"]*;? ?', "", tag[0]).replace("xlink:href", "href")
    return COLORS.sub(lambda color: f"var(--{VARIABLES[color[0]]},{color[0]})", plain)
