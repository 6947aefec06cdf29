"""Colours and sizes. Lengths are in the units of a panel, which are about CSS pixels."""

# A phone shows a panel 328 px wide, and a page three panels of about 285 px: text stays above 10 px in both.
HALF_WIDTH, THIRD_WIDTH = 360, 300
TEXT_SIZE, TITLE_SIZE = 11, 13
LINE_HEIGHT = 14

PAPER, INK, MUTED, RULE = "#fdfcf9", "#1f2328", "#5b616b", "#d9d6cd"
# After Okabe and Ito's palette for colour-blind readers. The first two are dark enough for text.
SERIES = BLUE, RED, GREEN, GOLD, PINK, SKY = "#0072b2", "#c24e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9"
GREY = "#a3a6ab"
RAMP = "#f1f3d3", "#d3e9bd", "#a2d6b8", "#6bc0bf", "#3ba3c1", "#2680b5", "#235a9f", "#1d3475"
SIDE_COLORS = {"users": BLUE, "items": RED}

# The CSS variable of each colour. The style sheets in templates/ give each a value for dark mode too.
VARIABLES = {
    PAPER: "paper",
    INK: "ink",
    MUTED: "muted",
    RULE: "rule",
    GREY: "series-other",
    **{color: f"series-{place}" for place, color in enumerate(SERIES, 1)},
    **{color: f"ramp-{place}" for place, color in enumerate(RAMP, 1)},
}
