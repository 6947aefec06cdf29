"""The command line: its commands, options, progress and exit statuses."""

from recgraph.cli.commands import main

__all__ = ["main"]
