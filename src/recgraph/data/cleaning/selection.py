"""The rows that the user chose with --keep, --events and --core, and those that --hits marks."""

import math
import operator
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import scipy

from recgraph.data.cleaning.account import Account, Rows
from recgraph.data.cleaning.values import read_dates, read_numbers, read_times
from recgraph.data.columns.cells import Coded
from recgraph.data.columns.ids import numbers_among, tidied, tidied_text
from recgraph.data.columns.plan import Condition
from recgraph.data.interactions import Interactions
from recgraph.data.spelling.numerals import EXACT_BELOW, any_number, is_number
from recgraph.data.spelling.time_units import are_dates, in_seconds
from recgraph.data.spelling.times import DateOrder
from recgraph.errors import InputError
from recgraph.settings import Settings, option_texts
from recgraph.stats.arrays import Bools, Floats
from recgraph.text import counted, first_few, one_line, quoted

ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CALENDAR_UNITS = {"YYYY": "Y", "YYYYMM": "M", "YYYYMMDD": "D", "spreadsheet days": "D"}
_NEEDS_TIME = "needs a time, written like 2021-10-28 or 2021-10-28T15:04."
_LEADING_ZERO = r"\s*0\d+\s*"


def keep_rows(rows: Rows, account: Account, settings: Settings) -> dict[Condition, Bools]:
    """Leave out the rows that fail --keep. Return each condition of --hits with the rows that meet it."""
    met = {each: _rows_meeting(each, rows, settings, account.date_order) for each in account.plan.conditions}
    for condition in [each for each in met if each.option == "keep"]:
        meets = met.pop(condition)
        if not np.any(rows.kept & meets):
            example = rows.cells.cited(condition.column, int(rows.kept.argmax()))
            others = " that the conditions before it kept" if "not_kept" in rows.left_out else ""
            raise InputError(
                f"--keep {quoted(condition.typed)} leaves nothing: no row{others} meets it. "
                f"Column {condition.column.name} has cells such as {example}."
            )
        account.filters["keep", condition.typed, condition.published] = rows.leave_out("not_kept", ~meets)
    return met


def mark_hits(met: Mapping[Condition, Bools], rows: Rows, account: Account) -> Bools | None:
    """Mark the kept rows that meet every condition of --hits, or return None if there is none."""
    is_hit = rows.kept
    for condition, meets in met.items():
        account.filters["hits", condition.typed, condition.published] = int(np.sum(is_hit & ~meets))
        is_hit = is_hit & meets
    return is_hit if met else None


def require_hits(log: Interactions) -> None:
    """Refuse --hits where no event that could be held out meets it."""
    held_out, where = (True, "") if log.in_test_file is None else (log.in_test_file, " of the test file")
    if log.is_hit is not None and not np.any(log.is_hit & held_out):
        raise InputError(f"--hits leaves nothing to predict: no event{where} meets it. Loosen it.")


def weigh_kinds(
    kinds: Coded | None, named: Mapping[str, float], rows: Rows, account: Account, is_test_file: bool
) -> Floats | None:
    """Return each row's weight under --events, and leave out the other kinds.

    A kind that the log lacks is taken for a slip, and refused, if the log has one that was not named.
    """
    if not kinds or not named:
        return None
    column = account.columns["event"]
    places = numbers_among(kinds.texts, list(map(tidied_text, named))).tolist()
    absent = [kind for place, kind in enumerate(named) if place not in places]
    if absent and -1 in places and not is_test_file:
        raise InputError(
            f"--events names {quoted(absent[0])}, but no row of {rows.cells.table.name} has that kind. "
            f"The kinds in column {column.name} are: {first_few(filter(None, kinds.texts))}."
        )
    weights, [text] = _weights_of(kinds, named), option_texts("events", named)
    account.filters["events", text, one_line(text)] = rows.leave_out("other_kind", np.isnan(weights), column)
    return weights


def _weights_of(kinds: Coded, weights: Mapping[str, float]) -> Floats:
    """Return the weight of each row's kind, or NaN where `weights` does not name it."""
    places = numbers_among(kinds.texts, list(map(tidied_text, weights)))
    return np.array([*weights.values(), math.nan])[places][kinds.codes]  # -1 picks the NaN


def _rows_meeting(condition: Condition, rows: Rows, settings: Settings, order: DateOrder | None) -> Bools:
    """Mark the rows that meet a condition. A cell that cannot be compared is unequal, and in no order.

    `order` is that of the log's own dates.
    """
    if condition.scale == "text":
        return _meeting_as_text(condition, rows)
    # Each value is a span from its first number to its last, since a date stands for all of its day.
    spans = [(any_number(value),) * 2 for value in condition.values]
    if condition.scale == "time":
        cells, spelling, own_order = read_times(rows, condition.column, settings.dates, order)
        order = own_order or settings.dates or order
        # Beside real times 2021 is a year, but not in a column that only counts steps.
        if spelling != "seconds" or are_dates(cells) or not all(map(is_number, condition.values)):
            spans = [_span_of(value, condition, rows, order) for value in condition.values]
    elif condition.scale == "weights":
        cells = _weights_of(tidied(rows.cells.coded(condition.column)), settings.events)
    else:
        cells = read_numbers(rows, condition.column)
    if condition.operator in ORDERINGS:
        first, last = spans[0]
        bound = last if condition.operator in ("<=", ">") else first
        return np.asarray(ORDERINGS[condition.operator](cells, bound))

    # What is no number, has a leading zero or has more digits than a float holds, is compared as text.
    is_listed, texts = np.zeros(len(cells), np.bool_), []
    if condition.scale == "number":
        cells[rows.cells.matching(condition.column, _LEADING_ZERO)] = math.nan
    for value, (first, last) in zip(condition.values, spans, strict=True):
        if abs(first) < EXACT_BELOW and not re.fullmatch(_LEADING_ZERO, value):
            is_listed |= (cells >= first) & (cells <= last)
        else:
            texts.append(value)
    if texts:
        is_listed |= _meeting_as_text(replace(condition, operator="=", values=tuple(texts)), rows)
    return is_listed if condition.operator == "=" else ~is_listed


def _meeting_as_text(condition: Condition, rows: Rows) -> Bools:
    cells = tidied(rows.cells.coded(condition.column))
    if condition.operator not in ORDERINGS:
        is_listed = (numbers_among(cells.texts, condition.values) >= 0)[cells.codes]
        return is_listed if condition.operator == "=" else ~is_listed
    if all(map(is_number, filter(None, cells.only(rows.kept).texts))):
        raise condition.error(rows.cells.table, "needs a number, since its column holds numbers.")
    compare = ORDERINGS[condition.operator]
    return cells.rows_with(lambda text: text != "" and compare(text, condition.values[0]))


def _span_of(value: str, condition: Condition, rows: Rows, order: DateOrder | None) -> tuple[float, float]:
    """Return the first and last moments of a year, a month, a day or a moment. An empty value gives NaN."""
    if is_number(value):
        [first], spelling = in_seconds(np.array([any_number(value)]))
        unit = _CALENDAR_UNITS.get(spelling) if value.isdecimal() else None
    else:
        [(day_first, month_first)] = read_dates([value], rows.cells.workspace)
        is_open = abs(day_first - month_first) > 0
        first = month_first if math.isnan(day_first) or (is_open and order == "mdy") else day_first
        if value and (math.isnan(first) or (is_open and not order)):
            raise condition.error(rows.cells.table, _NEEDS_TIME)
        has_day = len(re.findall(r"\d+|[^\W\d]+", value)) > 2
        unit = "D" if has_day else "M"
        if not value or re.search(r"\d[:T]\d", value):  # it has a time of day
            unit = None
    if not unit:
        return first, first
    following = np.datetime64(int(first), "s").astype(f"datetime64[{unit}]") + 1
    return first, math.nextafter(following.astype("datetime64[s]").astype(float), -math.inf)


def core_of(log: Interactions, least_edges: int) -> Interactions:
    """Return the largest part of a log in which each user and item has `least_edges` edges."""
    if least_edges == 1:
        return log
    stays = _in_core(log, least_edges)
    sides = [stays] if log.in_test_file is None else [stays & log.in_test_file, stays & ~log.in_test_file]
    if not all(map(np.any, sides)):
        where = " of one of the two files" if stays.any() else ""
        raise InputError(
            f"--core {least_edges} leaves nothing{where}: no users and items there have "
            f"{counted(least_edges, 'edge')} each among themselves. Choose a smaller --core."
        )
    return log.subset(stays)


def _in_core(log: Interactions, least_edges: int) -> Bools:
    """Mark the events of the core, by dropping users and items until none has too few edges.

    Each round visits only the edges of the nodes that it drops, so even a long chain takes linear time.
    """
    # The nodes are the users, and then the items.
    graph = scipy.sparse.block_array([[None, log.user_items], [log.user_items.T, None]], format="csr")
    degrees = np.diff(graph.indptr)
    stays = np.ones(len(degrees), np.bool_)
    dropped = np.flatnonzero(degrees < least_edges)
    while len(dropped):
        stays[dropped] = False
        neighbours, lost_edges = np.unique(graph[dropped].indices, return_counts=True)
        degrees[neighbours] -= lost_edges
        dropped = neighbours[stays[neighbours] & (degrees[neighbours] < least_edges)]
    user_stays, item_stays = np.split(stays, [log.shape[0]])
    return np.asarray(user_stays[log.users] & item_stays[log.items])
