"""Writing to the user. Their own text passes through `printable` on its way to a terminal."""

import io
import sys

from recgraph.cli.process import discard
from recgraph.text import printable


class ErrorStream(io.StringIO):
    """Standard error, except that a failure to write is ignored, so a closed pipe does not stop the work."""

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return sys.stderr.encoding

    def isatty(self) -> bool:
        return sys.stderr.isatty()

    def write(self, text: str) -> int:
        try:
            print(text, end="", file=sys.stderr, flush=True)
        except OSError:
            discard(sys.stderr)
        return len(text)


def say(text: str) -> None:
    """Print a result, on standard output."""
    print(printable(text), flush=True)


def tell(text: str) -> None:
    """Print progress or an error, on standard error."""
    ErrorStream().write(f"{printable(text)}\n")
