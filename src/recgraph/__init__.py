"""Turn a user-item log into an article on what its shape will do to your recommendations."""

from recgraph.diff.changes import Change
from recgraph.errors import InputError
from recgraph.findings.picks import Pick
from recgraph.library import Changes, Findings, build, compare, fit, measure, read, recommend
from recgraph.plugins.declaring import figure, measurement, model
from recgraph.version import VERSION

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
