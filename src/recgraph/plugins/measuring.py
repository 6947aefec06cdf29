"""The numbers and the figures that plugins make of a log."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.findings import Number, Numbers
from recgraph.findings.figures import Figure
from recgraph.graph.log import Log
from recgraph.plugins.declaring import Declaration
from recgraph.plugins.faults import fault_in, running
from recgraph.text import shortened

if TYPE_CHECKING:
    from recgraph.plots.kit.style import Style

FIGURE_WIDTH, FIGURE_HEIGHT = 460, 300  # any wider, and its text would be too small on a phone


def own_numbers(measurements: Sequence[Declaration], log: Interactions, seed: int) -> Numbers:
    """Run each measurement on a `Log` of its own, which it may therefore change."""
    numbers: Numbers = {}
    for measurement in measurements:
        with running(measurement):
            result = measurement.function(Log(log, seed))
        if not hasattr(result, "items"):
            raise fault_in(measurement, f'must return a dict such as {{"size": 3}}, not {_shown(result)}.')
        pairs = sorted(_flattened(measurement, result), key=lambda pair: pair[0].split("."))
        for (key, _), (later, _) in pairwise(pairs):
            if f"{later}.".startswith(f"{key}."):
                raise fault_in(measurement, f"returned the keys {key!r} and {later!r}, which clash.")
        numbers |= {f"own.{measurement.name}.{key}": number for key, number in pairs}
    return numbers


def own_figures(
    figures: Sequence[Declaration],
    log: Interactions,
    seed: int,
    style: "Style | None",
    formats: Collection[str],
) -> dict[str, Figure]:
    if not figures:
        return {}
    from recgraph.plots.kit.panel import Panel
    from recgraph.plots.kit.rendering import render

    drawn: dict[str, Figure] = {}
    for figure in figures:
        panel = Panel(partial(figure.function, Log(log, seed)), height=FIGURE_HEIGHT, width=FIGURE_WIDTH)
        with running(figure):  # much of what is wrong with a drawing shows only when it is saved
            drawn |= render({figure.name: [panel]}, style, formats)
    return drawn


def _flattened(
    measurement: Declaration, result: Mapping[Any, Any], prefix: str = ""
) -> Iterator[tuple[str, Number]]:
    """Yield the numbers of a dict, or of a pandas Series, with dotted keys for any dict within it."""
    for name, value in result.items():
        key = f"{prefix}{name}"
        if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", key):
            raise fault_in(measurement, f"returned the key {_shown(name)}. Use letters, digits, - and _.")
        if hasattr(value, "items"):
            yield from _flattened(measurement, value, f"{key}.")
        elif value is None:
            yield key, None
        elif isinstance(value, Integral | np.bool_) and abs(int(value)) < 2**63:
            yield key, int(value)
        elif isinstance(value, Real) and math.isfinite(value):
            yield key, float(value)
        else:
            problem = (
                f"returned {_shown(value)} for {key!r}. Return a finite number, or None where there is none."
            )
            raise fault_in(measurement, problem)


def _shown(value: object) -> str:
    return shortened(repr(value))
