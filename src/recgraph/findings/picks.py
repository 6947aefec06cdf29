"""`Pick`, which `recgraph` exports without importing the science libraries."""

from typing import NamedTuple


class Pick(NamedTuple):
    """One place in a list. An item that only fills the list has no score, and a title may be empty."""

    item: str
    score: float | None
    title: str
