"""How much a random split flatters: each model's ratio to popularity by time, and at random."""

from functools import partial

from matplotlib.axes import Axes

from recgraph.findings import Numbers
from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import Rows
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import LINE_HEIGHT, theme
from recgraph.plots.lineup import INTERVAL, NAME_WIDTH, Entrant, Interval, how_many, legend_of, name_rows
from recgraph.text import fixed

TITLES = {"models": "Split by time", "at_random": "Split at random"}  # by the start of their keys
ROW_HEIGHT = 22
BARS_LEFT = NAME_WIDTH + 54


def split_panels(numbers: Numbers, lineup: list[Entrant]) -> list[Panel]:
    """Give a panel for each split, on one scale, with the models that ran on both and the advised one."""
    if not all(numbers.get(f"{split}.popularity.ndcg") for split in TITLES):
        return []
    shown = [each for each in lineup if f"at_random.{each.key}.ndcg" in numbers or each.kind == "advised"]
    rows = Rows([entrant.label for entrant in shown], NAME_WIDTH, ROW_HEIGHT)
    ratios = {split: [_ratio(numbers, split, entrant.key) for entrant in shown] for split in TITLES}
    longest = max(ratio.high for column in ratios.values() for ratio in column if ratio)
    subtitle = f"nDCG as a multiple of popularity’s, for {how_many(shown, lineup)}"
    panels = []
    for split, title in TITLES.items():
        draw = partial(_draw, shown=shown, rows=rows, ratios=ratios[split], end=longest)
        panels.append(Panel(draw, title, subtitle, rows.height + LINE_HEIGHT + 4, legend=legend_of(shown)))
    return panels


def _ratio(numbers: Numbers, split: str, model: str) -> Interval | None:
    """Read a model's ratio to popularity, if it ran, and its gain's margin in the same unit."""
    ratio = numbers.get(f"{split}.{model}.ratio_to_popularity")
    unit = numbers[f"{split}.popularity.ndcg"]
    if ratio is None or not unit:
        return None
    margin = (numbers[f"{split}.{model}.gain_on_popularity_margin"] or 0) / unit
    return Interval(ratio, max(ratio - margin, 0), ratio + margin)


def _draw(axes: Axes, shown: list[Entrant], rows: Rows, ratios: list[Interval | None], end: float) -> None:
    name_rows(axes, shown, rows, BARS_LEFT, end)
    left, _ = axes.get_xlim()
    for entrant, ratio, y in zip(shown, ratios, rows.middles, strict=True):
        text = f"{fixed(ratio.value, 2)}×" if ratio else "not run"
        marks.text(axes, left / 20, y, text, entrant.text_color if ratio else theme("muted"), ha="right")
    intervals = [ratio or (0, 0, 0) for ratio in ratios]
    marks.bars(axes, 0, rows.middles, intervals, [entrant.color for entrant in shown], 12)
    marks.segments(axes, [(1, 0), (1, rows.height)], theme("muted"), 0.9, linestyle=marks.DASHED, zorder=2)
    note = f"Dashed: popularity. Solid: {INTERVAL} of the lead"
    marks.text(axes, left, rows.height + LINE_HEIGHT, note, theme("muted"))
