"""Turn a user-item log into an article on what its shape will do to your recommendations."""

from recgraph.diff.changes import Change, Changes
from recgraph.errors import InputError
from recgraph.findings import Findings
from recgraph.library import build, compare, measure

__version__ = "0.1.0"
__all__ = ["Change", "Changes", "Findings", "InputError", "build", "compare", "measure"]
