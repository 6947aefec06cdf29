"""The article's Markdown as HTML: pictures and tables are joined with their captions, and all get links."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.fenced_code import FencedCodeExtension
from markdown.extensions.tables import TableExtension
from markdown.extensions.toc import TocExtension
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from recgraph.article.formulas import Formulas
from recgraph.article.pictures import Picture

NUMBERS_FILE = "numbers.json"
BEFORE_ESCAPES, LAST_INLINE, AFTER_INLINES = 185, 5, 15  # places in Python-Markdown's order of steps
CAPTION_LEAD = re.compile(r"(Figure|Table) \d")
# A placeholder for a figure's SVG, which is put in last so that Python-Markdown need not search through it.
PANELS = re.compile(r'<span data-panels="([^"]*)"></span>')


@dataclass(frozen=True)
class Body:
    html: str
    contents: list[tuple[str, str]]  # each section's id and heading, as HTML


def body_of(markdown: str, pictures: Mapping[str, Picture], numbers_url: str = NUMBERS_FILE) -> Body:
    """Convert the Markdown. `pictures` are keyed by the paths that the Markdown uses for them."""
    # A heading's link has no text: the style sheet shows a sign, which is then not copied with the heading.
    headings = TocExtension(permalink="", permalink_class="anchor", permalink_title="Link to this section")
    md = Markdown(extensions=[TableExtension(), FencedCodeExtension(), headings])
    md.inlinePatterns.register(Formulas(md), "formulas", BEFORE_ESCAPES)
    md.inlinePatterns.register(Anchors(r'<a id="([^"]+)"></a>', md), "anchors", BEFORE_ESCAPES)
    md.inlinePatterns.register(Margins(r"[−\d.,%]+ ± [\d.,%]+", md), "margins", LAST_INLINE)
    md.treeprocessors.register(Floats(pictures), "floats", AFTER_INLINES)
    md.treeprocessors.register(Downloads(numbers_url), "downloads", AFTER_INLINES)
    html = md.convert(markdown)
    contents = re.findall(r'<h2 id="([^"]*)">(.*?)<a class="anchor"', html)
    return Body(PANELS.sub(lambda match: "".join(pictures[match[1]].panels), html), contents)


class Anchors(InlineProcessor):
    """Reads an empty `<a id>` as an element, so that `Floats` can find it. Other HTML is passed over."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]  # noqa: N802
        return Element("a", id=m[1]), m.start(), m.end()


class Margins(InlineProcessor):
    """Keeps a value and its margin on one line."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]  # noqa: N802
        span = Element("span", {"class": "unbroken"})
        span.text = AtomicString(m[0])  # not to be matched again
        return span, m.start(), m.end()


class Downloads(Treeprocessor):
    """Points links to numbers.json at a copy in the page, which is often shared without that file."""

    def __init__(self, numbers_url: str) -> None:
        super().__init__()
        self.numbers_url = numbers_url

    def run(self, root: Element) -> None:
        for link in root.iterfind(f".//a[@href='{NUMBERS_FILE}']"):
            link.attrib |= {"href": self.numbers_url, "download": NUMBERS_FILE}


class Floats(Treeprocessor):
    """Joins a picture with the caption after it, and a table with the caption before it."""

    def __init__(self, pictures: Mapping[str, Picture]) -> None:
        super().__init__()
        self.pictures = pictures

    def run(self, root: Element) -> None:
        blocks: list[Element] = []
        for block in root:
            image = block.find("img")
            if image is not None and image.get("src") in self.pictures:
                blocks.append(_plot(self.pictures[image.attrib["src"]], image.get("alt", "")))
            elif block.tag == "table":
                caption = blocks.pop() if blocks and _is_caption(blocks[-1]) else None
                blocks.append(_table(block, caption))
            elif blocks and _awaits_caption(blocks[-1]) and _is_caption(block):
                _add_caption(blocks[-1], block)
            else:
                blocks.append(block)
        root[:] = blocks


def _plot(picture: Picture, alt: str) -> Element:
    figure = Element("figure", {"class": "plot", "id": picture.anchor})
    if picture.panels:
        panels = SubElement(figure, "div", {"class": "panels", "role": "img", "aria-label": alt})
        SubElement(panels, "span", {"data-panels": picture.path})
    else:
        SubElement(figure, "img", src=picture.data_url, alt=alt)
    return figure


def _table(table: Element, caption: Element | None) -> Element:
    figure = Element("figure", {"class": "table"})
    if caption is not None:
        figure.set("id", _take_anchor(caption))
        _add_caption(figure, caption)
    # It can take the focus, so that a keyboard can scroll it.
    SubElement(figure, "div", {"class": "scrolls", "tabindex": "0"}).append(table)
    return figure


def _awaits_caption(block: Element) -> bool:
    return block.get("class") == "plot" and block.find("figcaption") is None


def _is_caption(block: Element) -> bool:
    """Tell whether a paragraph opens with a bold `Figure 1` or `Table 1`."""
    return block.tag == "p" and not block.text and bool(CAPTION_LEAD.match(_lead_of(block)))


def _lead_of(caption: Element) -> str:
    lead = caption.find("strong")
    return "" if lead is None else "".join(lead.itertext())


def _take_anchor(caption: Element) -> str:
    """Remove the anchor from a table's caption and give its id. Without one, the table's number serves."""
    anchor = caption.find("a[@id]")
    if anchor is None:
        return "-".join(re.findall(r"\w+", _lead_of(caption).lower())[:2])
    caption.remove(anchor)
    return anchor.attrib["id"]


def _add_caption(figure: Element, caption: Element) -> None:
    """Put a caption in its figure, with its number as a link to that figure."""
    caption.tag = "figcaption"
    figure.append(caption)
    lead = next(caption.iterfind("strong"))
    if lead.find("a") is None:
        link = Element("a", href=f"#{figure.get('id')}")
        link.text, lead.text = lead.text, None
        lead.insert(0, link)
