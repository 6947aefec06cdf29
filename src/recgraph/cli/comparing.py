"""The commands that read reports and no log."""

from argparse import Namespace

from recgraph.cli.process import CHANGED, DONE
from recgraph.cli.terminal import say, tell
from recgraph.diff import printing, side_by_side, sides, tolerances
from recgraph.diff.changes import changes_between


def diff(arguments: Namespace) -> int:
    """Show what changed between two reports."""
    agree = tolerances.within(arguments.rtol, arguments.atol)
    new = arguments.new
    if new is None:
        new = str(sides.current_report())
        tell(f"Comparing {arguments.old} with {new}.")
    before, after = sides.read_sides(arguments.old, new)
    changes = changes_between(before, after, agree, arguments.only, arguments.significant)
    say(printing.FORMATS[arguments.format](changes, None if arguments.all else printing.MOST_NUMBERS))
    return CHANGED if changes else DONE


def table(arguments: Namespace) -> int:
    """Show several reports side by side."""
    records = sides.read_sides(*arguments.reports)
    columns = side_by_side.columns_of(arguments.reports, records, arguments.only)
    say(side_by_side.FORMATS[arguments.format](columns))
    return DONE
