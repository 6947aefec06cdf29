"""Turn a user-item log into an article on what its shape will do to your recommendations."""

from importlib import import_module
from typing import TYPE_CHECKING

from recgraph.errors import InputError
from recgraph.version import VERSION

if TYPE_CHECKING:
    from recgraph.diff.changes import Change
    from recgraph.findings.picks import Pick
    from recgraph.library import Changes, Findings, build, compare, fit, measure, read, recommend
    from recgraph.plugins.declaring import figure, measurement, model

__version__ = VERSION
__all__ = [
    "Change",
    "Changes",
    "Findings",
    "InputError",
    "Pick",
    "build",
    "compare",
    "figure",
    "fit",
    "measure",
    "measurement",
    "model",
    "read",
    "recommend",
]
_HOMES = "recgraph.library", "recgraph.diff.changes", "recgraph.findings.picks", "recgraph.plugins.declaring"


def __getattr__(name: str) -> object:
    """Load a public name on its first use. The command needs none of them, and starts sooner without."""
    if name not in __all__:
        raise AttributeError(f"module 'recgraph' has no attribute {name!r}")
    return next(getattr(home, name) for home in map(import_module, _HOMES) if hasattr(home, name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
