"""Who wins for whom: accuracy by how active a user is, and recall of head and of tail items."""

from matplotlib.axes import Axes

from recgraph.findings import Numbers
from recgraph.plots.kit import marks
from recgraph.plots.kit.lettering import Rows, text_width
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import HALF_WIDTH, LINE_HEIGHT, theme
from recgraph.plots.lineup import INTERVAL, NAME_WIDTH, Entrant, how_many, interval_of, legend_of, name_rows
from recgraph.settings import Nouns
from recgraph.text import count, score

COLUMNS_LEFT = NAME_WIDTH + 6
COLUMNS_WIDTH = HALF_WIDTH - COLUMNS_LEFT
ROW_HEIGHT, GUTTER = 28, 6


def segment_panels(numbers: Numbers, lineup: list[Entrant], nouns: Nouns) -> list[Panel]:
    """Give two tables of bars, with a row for each featured model."""
    shown = [entrant for entrant in lineup if entrant.is_featured]
    parts = {"head_recall": "Head", "tail_recall": "Long tail"}
    tables = (
        (f"By {nouns.user} activity", "nDCG", f"Their {nouns.items} in training", _activity_groups(numbers)),
        (f"By {nouns.item} popularity", "Recall", f"Where hidden {nouns.items} lie", parts),
    )
    panels = []
    for title, measure, lead, columns in tables:
        keys = [f"models.{entrant.key}.{metric}" for entrant in shown for metric in columns]
        if len(columns) > 1 and any(numbers[key] for key in keys):
            subtitle = f"{measure}, with its {INTERVAL}, for {how_many(shown, lineup)}"
            panels.append(_table(numbers, shown, title, subtitle, lead, columns))
    return panels


def _activity_groups(numbers: Numbers) -> dict[str, str]:
    """Give the metric of each quartile of activity that has users, and its range of degrees as a heading."""
    quartiles = [f"by_activity.q{place}" for place in range(1, 5)]
    groups = [group for group in quartiles if numbers.get(f"evaluation.{group}.users")]
    headings = {}
    for group in groups:
        low, high = count(numbers[f"evaluation.{group}.min"]), count(numbers[f"evaluation.{group}.max"])
        span = low if low == high else f"{low}+" if group == groups[-1] else f"{low}–{high}"
        fits = text_width(span) < COLUMNS_WIDTH / len(groups) - 2
        headings[f"{group}.ndcg"] = span if fits else span.replace("–", "–\n")
    return headings


def _table(
    numbers: Numbers, shown: list[Entrant], title: str, subtitle: str, lead: str, columns: dict[str, str]
) -> Panel:
    """Put a bar under each value, all on one scale. `lead` stands over the headings in `columns`."""
    rows, over = (
        Rows([entrant.label for entrant in shown], NAME_WIDTH, ROW_HEIGHT),
        Rows([lead], COLUMNS_WIDTH),
    )
    top = over.height + LINE_HEIGHT * max(len(heading.split("\n")) for heading in columns.values()) + 6
    keys = [[f"models.{entrant.key}.{metric}" for entrant in shown] for metric in columns]
    longest = max(interval_of(numbers, key).high for column in keys for key in column)
    pitch = longest / (1 - GUTTER * len(columns) / COLUMNS_WIDTH)  # from one column to the next, as a value

    def draw(axes: Axes) -> None:
        name_rows(axes, shown, rows, COLUMNS_LEFT, pitch * len(columns))
        axes.set_ylim(rows.height, -top)
        marks.segments(axes, [[(x, y) for x in axes.get_xlim()] for y in rows.edges[:-1]], theme("rule"), 0.5)
        axes.text(0, -top, over.texts[0], color=theme("muted"), va="top")
        for place, (heading, column) in enumerate(zip(columns.values(), keys, strict=True)):
            axes.text(pitch * place, -4, heading, va="bottom")
            for entrant, key, middle in zip(shown, column, rows.middles, strict=True):
                marks.text(axes, pitch * place, middle - 4, score(numbers[key]), entrant.text_color)
            intervals = [interval_of(numbers, key) for key in column]
            marks.bars(axes, pitch * place, rows.middles + 7, intervals, [each.color for each in shown], 6)

    return Panel(draw, title, subtitle, top + rows.height, legend=legend_of(shown))
