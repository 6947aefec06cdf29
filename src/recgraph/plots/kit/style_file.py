"""The user's style sheet. A wrong line or a missing font is an error, where matplotlib would only warn."""

import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib import rc_params_from_file
from matplotlib.font_manager import FontProperties, findfont

from recgraph.errors import InputError, reading
from recgraph.plots.kit.host import borrowing_matplotlib
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.rendering import render
from recgraph.plots.kit.style import Style, styled
from recgraph.text import listed, shortened


def read_style(path: Path) -> Style:
    """Read a matplotlib style sheet and try it out. Raise `InputError` if figures cannot be drawn in it."""
    try:
        with reading(path), TemporaryDirectory() as folder, borrowing_matplotlib() as warnings:
            copy = Path(folder, "style")  # with no byte order mark, which matplotlib takes for text
            copy.write_text(path.read_text("utf-8-sig"), "utf-8")
            style = dict(rc_params_from_file(str(copy), use_default_template=False))
            if warnings:
                fault = warnings[0].getMessage().strip().splitlines()[0]
                raise ValueError(re.sub(r" in file .*?, line", " on line", fault))
        _require_font(style)
        render({"trial": [Panel(lambda axes: axes.plot([0, 1]), "Trial")]}, style)
    except (ValueError, ArithmeticError, RuntimeError) as error:
        raise InputError(f"--style cannot use {path}. {shortened(error, 300)}") from error
    return style


def _require_font(style: Style) -> None:
    families = style.get("font.family", ["sans-serif"])
    with styled(style), suppress(ValueError):
        findfont(FontProperties(family=families), fallback_to_default=False)
        return
    fonts = [font for family in families for font in style.get(f"font.{family}", [family])]
    raise ValueError(f"No font named {listed(fonts, 'or')} is installed.")
