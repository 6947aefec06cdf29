"""Formulas between dollar signs, as MathML, which a browser lays out with no script."""

import re

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from math_core import LatexError, LatexToMathML

# As on GitHub, a dollar sign that has a space on its inner side, or a digit after it, is just money.
DISPLAYED = r"\$\$(?P<display>[^$]+)\$\$"
INLINE = r"\$(?P<inline>[^\s$](?:[^$\n]*[^\s$])?)\$(?!\d)(?P<stop>[,.;:]?)"
NOT_ESCAPED = r"(?<!\\)"


class FormulaError(Exception):
    def __init__(self, formula: str, reason: str) -> None:
        super().__init__(f"the formula cannot be read: {reason}")
        self.formula = formula


class Formulas(InlineProcessor):
    """The step of Python-Markdown that converts them."""

    def __init__(self, md: Markdown) -> None:
        super().__init__(f"{NOT_ESCAPED}(?:{DISPLAYED}|{INLINE})", md)
        self.converter = LatexToMathML(fancy_error=False)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        formula = (m["display"] or m["inline"]).strip()
        try:
            mathml = self.converter.convert_with_local_state(formula, displaystyle=bool(m["display"]))
        except LatexError as error:
            raise FormulaError(formula, str(error)) from error
        if m["stop"]:  # keep punctuation with the formula, so that no line starts with it
            mathml = f'<span class="unbroken">{mathml}{m["stop"]}</span>'
        return self.md.htmlStash.store(mathml), m.start(), m.end()
