"""The figures, once they are drawn."""

import msgspec

# Every figure that plots/ can draw. A log gets those that it supports.
FIGURE_NAMES = (
    "degrees", "lorenz", "similarity", "network", "communities", "twin", "tradeoff", "splits", "replay",
    "segments",
)  # fmt: skip


class Figure(msgspec.Struct, frozen=True):
    panels: tuple[str, ...]  # SVG to inline in the page, one a panel so that they stack on a phone
    svg: str  # the whole figure as a file of its own
    png: bytes
    pdf: bytes | None = None  # only where the setting `figures` asks for it
