"""From panels to a `Figure`. Each panel is rendered twice, as SVG and as pixels, and the rest is assembly."""

import io
import re
from collections.abc import Sequence
from xml.etree import ElementTree

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import to_rgb
from matplotlib.image import imsave

from recgraph.findings import Figure
from recgraph.plots.panel import POINTS_PER_INCH, Panel
from recgraph.plots.style import BROWSER_FONTS, PAPER, VARIABLES

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
GAP = 16  # around the panels of a whole figure
PIXELS_PER_UNIT = 2
LARGEST_ZOOM = 1.22  # of a panel in the page: beyond it, labels would rival the article's text


def export(panels: Sequence[Panel]) -> Figure:
    lefts = np.cumsum([GAP, *(panel.width + GAP for panel in panels)]).tolist()
    width, height = lefts.pop(), max(panel.height for panel in panels) + 2 * GAP
    marks = [_marks(panel) for panel in panels]
    inline = tuple(
        _svg(
            panel.width,
            panel.height,
            f"width:100%;max-width:{panel.width * LARGEST_ZOOM:.0f}px;height:auto",
            _markup(elements, themed=True),
        )
        for panel, elements in zip(panels, marks, strict=True)
    )
    groups = "".join(
        f'<g transform="translate({left} {GAP})">{_markup(elements, themed=False)}</g>\n'
        for left, elements in zip(lefts, marks, strict=True)
    )
    paper = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
    whole = _svg(width, height, "max-width:100%;height:auto", paper + groups) + "\n"
    return Figure(inline, whole, _png(panels, lefts, width, height))


def _svg(width: int, height: int, style: str, content: str) -> str:
    return (
        f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'style="{style};font-family:{BROWSER_FONTS};stroke-linejoin:round">{content}</svg>'
    )


def _marks(panel: Panel) -> list[ElementTree.Element]:
    """The paths and texts of matplotlib's SVG, without its ids, its date, its global style and its fonts."""
    document = io.StringIO()
    FigureCanvasSVG(panel.figure).print_svg(document)  # type: ignore[no-untyped-call]
    marks = []
    for element in ElementTree.fromstring(document.getvalue()).iter():
        tag = element.tag.removeprefix(f"{{{SVG_NAMESPACE}}}")
        style = re.sub(r"font-family:[^;]*;|(?<=[:;]) ", "", element.get("style", ""))
        if tag == "path":
            marks.append(ElementTree.Element(tag, d=_compact(element.attrib["d"]), style=style))
        elif tag == "text":
            x, y = _compact(element.attrib["x"]), _compact(element.attrib["y"])
            marks.append(ElementTree.Element(tag, x=x, y=y, style=style))
            marks[-1].text = element.text
    return marks


def _compact(coordinates: str) -> str:
    """To a hundredth of a unit, with no spaces around the letters of a path."""
    spaced = " ".join(re.sub(r"(?<=\.\d\d)\d+", "", coordinates).split())
    return spaced.replace(" M", "M").replace("M ", "M").replace(" L ", "L")


def _markup(marks: list[ElementTree.Element], *, themed: bool) -> str:
    """Themed marks take their colours from the page's CSS variables, and so follow its dark mode."""

    def variable(color: re.Match[str]) -> str:
        return f"var(--{VARIABLES[color[0]]},{color[0]})"

    def written(mark: ElementTree.Element) -> str:
        style = re.sub(r"#\w{6}", variable, mark.attrib["style"]) if themed else mark.attrib["style"]
        copy = ElementTree.Element(mark.tag, mark.attrib, style=style)
        copy.text = mark.text
        return ElementTree.tostring(copy, encoding="unicode")

    return "".join(map(written, marks))


def _png(panels: Sequence[Panel], lefts: list[int], width: int, height: int) -> bytes:
    dpi = PIXELS_PER_UNIT * POINTS_PER_INCH
    paper = np.round(255 * np.array([*to_rgb(PAPER), 1])).astype(np.uint8)
    sheet = np.tile(paper, (PIXELS_PER_UNIT * height, PIXELS_PER_UNIT * width, 1))
    for panel, left in zip(panels, lefts, strict=True):
        across, down = PIXELS_PER_UNIT * panel.width, PIXELS_PER_UNIT * panel.height
        place = sheet[PIXELS_PER_UNIT * GAP :, PIXELS_PER_UNIT * left :][:down, :across]
        renderer = RendererAgg(across, down, dpi)  # type: ignore[no-untyped-call]
        pixels = np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        pixels[:] = place
        panel.figure.set_dpi(dpi)
        panel.figure.draw(renderer)
        place[:] = pixels
    png = io.BytesIO()
    imsave(png, sheet, format="png", pil_kwargs={"compress_level": 2})
    return png.getvalue()
