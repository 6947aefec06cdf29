"""From the setting `plugins` to what they declare. Loading a plugin runs it."""

import math
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from types import ModuleType
from typing import Any

from recgraph.catalogue import FRESH, MODELS, TREND, TRENDS, Model
from recgraph.errors import InputError, reading
from recgraph.findings.figures import FIGURE_NAMES
from recgraph.plugins.declaring import MARK, Declaration, Kind, collecting
from recgraph.plugins.faults import blaming, fault_in, place_of
from recgraph.settings import InMemory, Settings
from recgraph.text import shortened


@dataclass(frozen=True)
class Plugins:
    measurements: Sequence[Declaration]
    figures: Sequence[Declaration]
    models: dict[str, Model]  # the catalogue's, and then the plugins' by name


def load_plugins(settings: Settings) -> Plugins:
    declared: dict[Kind, dict[str, Declaration]] = {"measurement": {}, "figure": {}, "model": {}}
    taken = {
        "measurement": (),
        "figure": FIGURE_NAMES,
        "model": (*MODELS, FRESH, "users", "edges", *settings.recs),
    }
    for plugin in _distinct(settings.plugins):
        for declaration in _declarations_in(plugin):
            name, of_its_kind = declaration.name, declared[declaration.kind]
            if not re.fullmatch(r"\w{1,40}", name):
                raise fault_in(
                    declaration, "needs a name of up to 40 letters, digits and _. Write it with def."
                )
            if name.lower() in taken[declaration.kind] or name in taken[declaration.kind]:
                raise fault_in(declaration, f"has a name that this build already uses. Try my_{name}.")
            if earlier := of_its_kind.get(name.lower()):  # on some disks, case does not tell files apart
                raise fault_in(declaration, f"has the name of the one at {place_of(earlier)}. Rename one.")
            of_its_kind[name.lower()] = declaration
    models = sorted(declared["model"].values(), key=lambda declaration: declaration.name)
    return Plugins(
        list(declared["measurement"].values()),
        list(declared["figure"].values()),
        MODELS | {declaration.name: _model_of(declaration) for declaration in models},
    )


def _distinct(plugins: Sequence[str]) -> Iterable[str]:
    """The plugins, with a file that is named twice taken once."""
    return {
        each.value if isinstance(each, InMemory) else Path(each).resolve(): each for each in plugins
    }.values()


def _declarations_in(plugin: str) -> list[Declaration]:
    if isinstance(plugin, InMemory):
        if not hasattr(plugin.value, MARK):
            raise InputError(
                f"The plugin {plugin} needs @recgraph.measurement, @recgraph.figure or @recgraph.model."
            )
        return [getattr(plugin.value, MARK)]
    with reading(Path(plugin)):
        source = Path(plugin).read_bytes()
    # It is compiled afresh, since Python's own cache can miss an edit within the same second.
    module = ModuleType(f"recgraph_plugin_{Path(plugin).stem}")
    module.__file__ = plugin
    sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up there
    with collecting() as declarations, blaming(plugin, 1, "the plugin"):
        exec(compile(source, plugin, "exec", dont_inherit=True), vars(module))
    return declarations


def _model_of(declaration: Declaration) -> Model:
    """A row for the catalogue, so that the model is tuned, given trend and filled as the others are."""
    if TREND in declaration.grid:
        raise fault_in(declaration, f"has a parameter `{TREND}`, which recgraph itself applies. Rename it.")
    grid = {name: _values_of(declaration, name, written) for name, written in declaration.grid.items()}
    fixed = {"declared_by": declaration}
    return Model(
        declaration.name, declaration.name, "own", "recgraph.plugins.models", grid | {TREND: TRENDS}, fixed
    )


def _values_of(declaration: Declaration, parameter: str, written: Any) -> tuple[float, ...]:
    values = list(written) if isinstance(written, Iterable) else [written]
    if not values or not all(isinstance(value, Real) and math.isfinite(value) for value in values):
        raise fault_in(
            declaration, f"needs one or more numbers for `{parameter}`, not {shortened(repr(written))}."
        )
    return tuple(
        dict.fromkeys(int(value) if isinstance(value, Integral) else float(value) for value in values)
    )
