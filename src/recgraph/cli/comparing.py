"""The commands that read reports and no log."""

import glob
import os
from argparse import Namespace
from collections.abc import Iterable

from recgraph.article.tables import METRICS
from recgraph.cli.process import CHANGED, DONE
from recgraph.cli.terminal import say, tell
from recgraph.diff import models_table, printing, side_by_side, sides, table_formats, tolerances
from recgraph.diff.changes import changes_between
from recgraph.errors import InputError
from recgraph.text import first_few


def diff(arguments: Namespace) -> int:
    """Show what changed between two reports."""
    agree = tolerances.within(arguments.rtol, arguments.atol)
    reports = _expanded(side for side in (arguments.old, arguments.new) if side is not None)
    if len(reports) > 2:
        raise InputError(f"diff compares two reports, not {len(reports)}: {first_few(reports)}. Name two.")
    if len(reports) == 1:
        reports.append(str(sides.current_report()))
        tell(f"Comparing {reports[0]} with {reports[1]}.")
    before, after = sides.read_sides(*reports)
    changes = changes_between(before, after, agree, arguments.only, arguments.significant)
    say(printing.FORMATS[arguments.format](changes, None if arguments.all else printing.MOST_NUMBERS))
    return CHANGED if changes else DONE


def table(arguments: Namespace) -> int:
    """Show several reports side by side."""
    reports = _expanded(arguments.reports)
    if arguments.models or arguments.metric is not None:
        columns = _model_columns(reports, arguments)
    else:
        columns = side_by_side.columns_of(reports, sides.read_sides(*reports), arguments.only)
    say(table_formats.FORMATS[arguments.format](columns))
    return DONE


def _model_columns(reports: list[str], arguments: Namespace) -> list[table_formats.Column]:
    if arguments.only:
        raise InputError("--models shows one metric, and takes no --only. Name the metric with --metric.")
    for side in reports:
        if side.lower() in METRICS and not os.path.lexists(side):
            raise InputError(f"{side} is a metric and not a report. Write --metric {side}.")
    metric = "ndcg" if arguments.metric is None else arguments.metric.lower()
    return models_table.model_columns(reports, sides.read_sides(*reports), metric)


def _expanded(words: Iterable[str]) -> list[str]:
    """Expand patterns such as out/*, which the shells of Windows pass on as they were typed."""
    reports = []
    for word in words:
        matches = [] if os.path.lexists(word) else sorted(glob.glob(word))  # noqa: PTH207
        reports += matches or [word]
    return reports
