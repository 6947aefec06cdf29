"""How much a random split flatters: each model's ratio to popularity by time, and at random."""

from recgraph.findings import Numbers
from recgraph.plots.kit.bars import Interval, draw_bar
from recgraph.plots.kit.panel import HEADING_HEIGHT, MARGIN, Panel
from recgraph.plots.kit.style import HALF_WIDTH, LINE_HEIGHT, MUTED
from recgraph.plots.lineup import (
    INTERVAL,
    LEGEND_HEIGHT,
    NAME_WIDTH,
    Entrant,
    how_many,
    write_legend,
    write_names,
)
from recgraph.text import fixed

TITLES = {"models": "Split by time", "at_random": "Split at random"}  # by the start of their keys
ROW_HEIGHT = 22
VALUES_RIGHT = MARGIN + NAME_WIDTH + 46
BARS_LEFT = VALUES_RIGHT + 8


def split_panels(numbers: Numbers, lineup: list[Entrant]) -> list[Panel]:
    """Draw a panel for each split, on one scale, with the models that ran on both and the advised one."""
    if not all(numbers.get(f"{split}.popularity.ndcg") for split in TITLES):
        return []
    shown = [each for each in lineup if f"at_random.{each.key}.ndcg" in numbers or each.is_advised]
    ratios = {split: [_ratio(numbers, split, entrant.key) for entrant in shown] for split in TITLES}
    longest = max(ratio.high for column in ratios.values() for ratio in column if ratio)
    scale = (HALF_WIDTH - MARGIN - BARS_LEFT) / longest
    subtitle = f"nDCG as a multiple of popularity’s, for {how_many(shown, lineup)}"
    return [_panel(title, subtitle, shown, ratios[split], scale) for split, title in TITLES.items()]


def _ratio(numbers: Numbers, split: str, model: str) -> Interval | None:
    """Read a model's ratio to popularity, if it ran, and its gain's margin in the same unit."""
    ratio = numbers.get(f"{split}.{model}.ratio_to_popularity")
    unit = numbers[f"{split}.popularity.ndcg"]
    if ratio is None or not unit:
        return None
    return Interval(ratio, (numbers[f"{split}.{model}.gain_on_popularity_margin"] or 0) / unit)


def _panel(
    title: str, subtitle: str, shown: list[Entrant], ratios: list[Interval | None], scale: float
) -> Panel:
    bottom = HEADING_HEIGHT + ROW_HEIGHT * len(shown)
    panel = Panel(HALF_WIDTH, bottom + LINE_HEIGHT + 4 + LEGEND_HEIGHT, title, subtitle)
    middles = [HEADING_HEIGHT + ROW_HEIGHT * (row + 0.5) for row in range(len(shown))]
    write_names(panel, shown, middles)
    for entrant, ratio, middle in zip(shown, ratios, middles, strict=True):
        if ratio is None:
            panel.text(VALUES_RIGHT, middle, "not run", MUTED, align="right")
        else:
            panel.text(VALUES_RIGHT, middle, f"{fixed(ratio.value, 2)}×", entrant.text_color, align="right")
            draw_bar(panel, (BARS_LEFT, middle), ratio, scale, entrant.color, thickness=12)

    level = BARS_LEFT + scale
    panel.dashes((level, HEADING_HEIGHT), (level, bottom), MUTED)
    note = f"Dashed: popularity. Solid: {INTERVAL} of the gain on it"
    panel.text(MARGIN, bottom + LINE_HEIGHT, note, MUTED)
    write_legend(panel, shown)
    return panel
