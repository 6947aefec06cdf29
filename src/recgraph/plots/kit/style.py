"""Colours and sizes, and how a user's style sheet is laid over the house style in house.mplstyle.

Lengths are in units of which text is 11 high. In the house style a unit is a point, and about a CSS pixel
in the page. Under another font size the unit changes too, so a figure keeps its proportions.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from matplotlib import rc_context, rc_params_from_file, rcParams, rcParamsDefault
from matplotlib.font_manager import get_font_names

from recgraph.plots.kit.host import borrowing_matplotlib

Style: TypeAlias = Mapping[Any, Any]  # some of matplotlib's rcParams

HOUSE_STYLE: Style = rc_params_from_file(
    Path(__file__).with_name("house.mplstyle"), use_default_template=False
)
# No style may change these. Users' text is never read as mathematics, and panels are laid out by panel.py.
SWITCHED_OFF = (
    "text.parse_math", "text.usetex", "axes.formatter.use_mathtext",
    "figure.autolayout", "figure.constrained_layout.use", "pdf.use14corefonts",
)  # fmt: skip
# For characters that a style's font lacks: matplotlib's usual font, those with ideographs on Linux, macOS and
# Windows, and matplotlib's sign for any other character, which it warns of unless that font is asked for.
FALLBACK_FONTS = (
    "DejaVu Sans", "Noto Sans CJK JP", "Hiragino Sans GB", "Microsoft YaHei", "Last Resort High-Efficiency",
)  # fmt: skip

# A phone shows a panel 328 px wide, and a page three panels of about 285 px: text stays above 10 px in both.
HALF_WIDTH, THIRD_WIDTH = 360, 300
TEXT_SIZE, LINE_HEIGHT = 11, 14

# Each of these colours is set by a key of the style. `theme` looks it up.
THEME: Style = {
    "paper": "figure.facecolor",
    "ink": "text.color",
    "muted": "axes.labelcolor",
    "rule": "grid.color",
}
SERIES = BLUE, RED, GREEN, GOLD, PINK, SKY = "C0", "C1", "C2", "C3", "C4", "C5"  # places in the colour cycle
GREY = "#a3a6ab"
RAMP = "#f1f3d3", "#d3e9bd", "#a2d6b8", "#6bc0bf", "#3ba3c1", "#2680b5", "#235a9f", "#1d3475"
SIDE_COLORS = {"users": BLUE, "items": RED}

# The CSS variable of each colour. The style sheets in templates/ give each a value for dark mode too.
VARIABLES = {
    **{HOUSE_STYLE[key]: role for role, key in THEME.items()},
    **{entry["color"]: f"series-{place}" for place, entry in enumerate(HOUSE_STYLE["axes.prop_cycle"], 1)},
    **{color: f"ramp-{place}" for place, color in enumerate(RAMP, 1)},
    **{GREY: "series-other", "#ffffff": "paper", "#000000": "ink"},
}


@contextmanager
def styled(style: Style) -> Iterator[None]:
    """Lay `style` over the house style, and that over matplotlib's defaults, until the block ends."""
    settings = {**rcParamsDefault, **HOUSE_STYLE, **style, **dict.fromkeys(SWITCHED_OFF, False)}
    del settings["backend"]  # it is no part of a style, and matplotlib would not restore the host's
    with borrowing_matplotlib(), rc_context(settings):
        fallbacks = [font for font in FALLBACK_FONTS if font in get_font_names()]
        rcParams["font.family"] = rcParams["font.family"] + fallbacks
        yield


def unit() -> float:
    """Give the length of a unit, in points."""
    return float(rcParams["font.size"]) / TEXT_SIZE


def theme(role: str) -> Any:
    """Give the colour that the style in force has for "paper", "ink", "muted" text or a "rule"."""
    return rcParams[THEME[role]]
