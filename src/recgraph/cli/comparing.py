"""The commands that read reports and no log."""

from argparse import Namespace

from recgraph.cli.process import CHANGED, DONE
from recgraph.cli.terminal import say, tell
from recgraph.diff import printing, sides, tolerances
from recgraph.diff.changes import changes_between


def diff(arguments: Namespace) -> int:
    """Show what changed between two reports."""
    agree = tolerances.within(arguments.rtol, arguments.atol)
    new = arguments.new
    if new is None:
        new = str(sides.current_report())
        tell(f"Comparing {arguments.old} with {new}.")
    changes = changes_between(*sides.read_sides(arguments.old, new), agree, arguments.only)
    say(printing.FORMATS[arguments.format](changes, None if arguments.all else printing.MOST_NUMBERS))
    return CHANGED if changes else DONE
