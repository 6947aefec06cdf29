"""The replay as a ladder: each step's score, and what it adds to the step before."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from matplotlib.axes import Axes

from recgraph.catalogue import REPLAY_STEPS
from recgraph.findings import Numbers
from recgraph.plots.kit import marks
from recgraph.plots.kit.panel import Panel
from recgraph.plots.kit.style import BLUE, GREY, theme
from recgraph.plots.lineup import INTERVAL
from recgraph.text import fixed, score, with_margin

NAMES = "Stale trending list", "+ freshness", "+ taste", "+ order: the blend"
ROW_HEIGHT, BAR_HEIGHT = 42, 13


@dataclass(frozen=True)
class Rung:
    value: float
    before: float  # the value of the step before. The first step has its own
    margin: float  # of the gain on that step, or of the first step's value
    text: str


def replay_panels(numbers: Numbers) -> list[Panel]:
    """Give the ladder in hits, and in nDCG."""
    if not any(numbers.get(f"replay.{step}.ndcg") for step in REPLAY_STEPS):
        return []
    in_hits = _rungs(numbers, "hit_share", "hit_gain", _per_hundred, _gain_per_hundred)
    in_ndcg = _rungs(numbers, "ndcg", "gain", score, with_margin)
    legend: dict[str, dict[str, object]] = {
        "added by the step": {"color": BLUE, "linewidth": 7, "solid_capstyle": "butt"},
        INTERVAL: {"linewidth": 1},
    }
    views = (
        ("How often a list has a hit", "Times in 100, with the gain on the step before", in_hits),
        ("How well it ranks", "nDCG, with the gain on the step before", in_ndcg),
    )
    return [
        Panel(partial(_draw, rungs=rungs), title, subtitle, ROW_HEIGHT * len(rungs), legend=legend)
        for title, subtitle, rungs in views
    ]


def _per_hundred(share: float) -> str:
    return fixed(100 * share, 1)


def _gain_per_hundred(gain: float, margin: float) -> str:
    return f"{_per_hundred(gain)} ± {_per_hundred(margin)}"


def _rungs(
    numbers: Numbers,
    metric: str,
    gain: str,
    write: Callable[[float], str],
    write_gain: Callable[[float, float], str],
) -> list[Rung]:
    rungs: list[Rung] = []
    for step in REPLAY_STEPS:
        value = numbers[f"replay.{step}.{metric}"] or 0
        if not rungs:
            rungs.append(Rung(value, value, numbers[f"replay.{step}.{metric}_margin"] or 0, write(value)))
            continue
        added, margin = (numbers[f"replay.{step}.{gain}{part}"] or 0 for part in ("", "_margin"))
        sign = "+" if added > 0 else ""
        rungs.append(
            Rung(value, rungs[-1].value, margin, f"{write(value)} ({sign}{write_gain(added, margin)})")
        )
    return rungs


def _draw(axes: Axes, rungs: list[Rung]) -> None:
    marks.diagram(axes)
    end = max(rung.value + rung.margin for rung in rungs)
    axes.set_xlim(0, end)
    for place, (name, rung) in enumerate(zip(NAMES, rungs, strict=True)):
        top = place * ROW_HEIGHT
        marks.text(axes, 0, top + 8, name)
        marks.text(axes, end, top + 8, rung.text, ha="right")
        kept, y = min(rung.before, rung.value), top + 25
        marks.boxes(
            axes, [0, kept], y, [kept, rung.value - kept], BAR_HEIGHT, facecolors=[GREY, BLUE], alpha=0.85
        )
        interval = (max(rung.value - rung.margin, 0), y), (rung.value + rung.margin, y)
        marks.segments(axes, interval, theme("ink"), zorder=2)
