"""The article's Markdown as HTML: formulas become MathML, and pictures become the figures' SVG."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from math_core import LatexError, LatexToMathML

from recgraph.findings import Figure

# As on GitHub, a dollar sign that has a space on its inner side, or a digit after it, is just money.
FORMULA = (
    r"(?<!\\)(?:\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^\s$](?:[^$\n]*[^\s$])?)\$(?!\d)(?P<stop>[,.;:]?))"
)
PICTURE = re.compile(r"\.\./figures/(\w+)\.png")
BEFORE_ESCAPES, AFTER_INLINES = 185, 15  # places in Python-Markdown's order of processors


@dataclass(frozen=True)
class Body:
    html: str
    contents: list[tuple[str, str]]  # each section's id and heading, as HTML


class FormulaError(Exception):
    def __init__(self, formula: str, reason: str) -> None:
        super().__init__(f"the formula cannot be read: {reason}")
        self.formula = formula


class Formulas(InlineProcessor):
    converter = LatexToMathML(fancy_error=False)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        formula = (m["display"] or m["inline"]).strip()
        try:
            mathml = self.converter.convert_with_local_state(formula, displaystyle=bool(m["display"]))
        except LatexError as error:
            raise FormulaError(formula, str(error)) from error
        if m["stop"]:  # or a line could start with it
            mathml = f'<span class="unbroken">{mathml}{m["stop"]}</span>'
        return self.md.htmlStash.store(mathml), m.start(), m.end()


class Floats(Treeprocessor):
    """Joins a picture with the caption after it, and a table with the caption before it."""

    def __init__(self, md: Markdown, figures: Mapping[str, Figure]) -> None:
        super().__init__(md)
        self.figures = figures

    def run(self, root: Element) -> None:
        blocks: list[Element] = []
        for block in root:
            last = blocks[-1] if blocks else None
            if block.tag == "table":
                caption = blocks.pop() if last is not None and _is_caption(last) else None
                blocks.append(_table(block, caption))
            elif last is not None and last.get("class") == "plot" and len(last) == 1 and _is_caption(block):
                block.tag = "figcaption"
                last.append(block)
            else:
                blocks.append(self._plot(block))
        root[:] = blocks

    def _plot(self, block: Element) -> Element:
        image = block.find("img")
        match = None if image is None else PICTURE.fullmatch(image.get("src", ""))
        if image is None or not match or match[1] not in self.figures:
            return block
        figure = Element("figure", {"class": "plot", "id": f"figure-{match[1]}"})
        panels = SubElement(
            figure, "div", {"class": "panels", "role": "img", "aria-label": image.get("alt", "")}
        )
        panels.text = self.md.htmlStash.store("".join(self.figures[match[1]].panels))
        return figure


def body_of(markdown: str, figures: Mapping[str, Figure]) -> Body:
    md = Markdown(extensions=["markdown.extensions." + name for name in ("tables", "fenced_code", "toc")])
    md.inlinePatterns.register(Formulas(FORMULA, md), "formulas", BEFORE_ESCAPES)
    md.treeprocessors.register(Floats(md, figures), "floats", AFTER_INLINES)
    body = md.convert(markdown)
    return Body(body, re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body))


def _is_caption(block: Element) -> bool:
    lead = block.find("strong")
    return not block.text and lead is not None and bool(re.match(r"(Figure|Table) \d", lead.text or ""))


def _table(table: Element, caption: Element | None) -> Element:
    figure = Element("figure", {"class": "table"})
    if caption is not None:
        caption.tag = "figcaption"
        figure.append(caption)
    # It can take the focus, so that a keyboard can scroll it on a narrow screen.
    SubElement(figure, "div", {"class": "scrolls", "tabindex": "0"}).append(table)
    return figure
