"""Refusing a column whose cells are not, or are no longer, one id each."""

import re
from collections.abc import Sequence

from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import have_thousands_marks, without_point
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import BY_POSITION, SIDES, Column, UnclearColumnsError, positions_of
from recgraph.data.formats.table import Table
from recgraph.data.spelling.numerals import EXACT_BELOW
from recgraph.data.spelling.vocabulary import is_known_name, is_name_of
from recgraph.errors import InputError
from recgraph.text import first_few, quoted

SAMPLE_SIZE = 1_000
LEAST_SHARE_OF_LISTS = 0.1  # of the distinct cells. Fewer are slips of the keyboard
FEW_WORDS, MANY_ROWS = 10, 200

_ROUNDED = re.compile(r"-?\d[.,]\d+[eE]\+\d\d|-?(?P<whole>\d{16,30})\.0+")
# Codes such as 537 and 85123A, or such as N204 with one prefix throughout. With spaces, it takes three.
_CODES = re.compile(
    r"(?P<prefix>[A-Za-z_-]*)\d+[A-Z]?(( ?[,;|] ?(?P=prefix)\d+[A-Z]?)+|( (?P=prefix)\d+){2,})"
)
_MARK = re.compile(r"[,;|]")
_MARKS_AND_SPACES = re.compile(r"[,;| ]+")


def refuse_rounded(ids: Coded, rows: Rows) -> None:
    """Refuse ids such as 9.78044E+12, of which many have become one."""
    if not ids.are_digits and (row := rows.first_kept(ids.rows_with(_is_rounded))) is not None:
        raise InputError(
            f"Line {rows.cells.line(row)} of {rows.cells.table.name} has the id {quoted(ids.at(row))}, which "
            "was rounded when it was stored as a number. Export the log again with that column as text."
        )


def refuse_lists(ids: Coded, side: str, column: Column, table: Table) -> None:
    """Refuse a column that has several ids in a cell."""
    if ids.are_digits:
        return
    sample = [text.strip() for text in ids.texts[:: len(ids.texts) // SAMPLE_SIZE + 1] if text.strip()]
    is_plural = is_name_of(column.name, "list")
    lists = [text for text in sample if text.startswith("[") and text.endswith("]")]
    if 2 * len(lists) <= len(sample):
        lists = _marked_lists(sample) if is_plural else []
    # Users may be phone numbers, spaced in many ways.
    if not lists and (is_plural or (side == "item" and not have_thousands_marks(ids.texts))):
        lists = _lists_of_codes(sample, is_plural)
    if lists:
        raise InputError(
            f"Column {column.name} of {table.name} holds lists, such as {quoted(lists[0])}. "
            "Give each user and item a row of its own, as pandas' explode does."
        )


def refuse_kinds_as_ids(users: Coded, items: Coded, plan: Plan) -> None:
    """Ask where a column that was chosen by its position holds only a few words, such as star and read."""
    has_spare_column = len(positions_of(plan.roles)) < plan.table.width
    for side, ids in zip(SIDES, (users, items), strict=True):
        are_few_words = len(ids.texts) < FEW_WORDS and not any(map(str.isdigit, "".join(ids.texts)))
        is_guessed = plan.roles[side].why == BY_POSITION and not plan.table.is_lists
        # A shop may well sell only a few things, so items are doubted only if another column could be them.
        if (
            are_few_words
            and is_guessed
            and len(ids.codes) >= MANY_ROWS
            and (side == "user" or has_spare_column)
        ):
            problem = (
                f"has no header, and only a few words where the {side} would be ({first_few(ids.texts)})"
            )
            raise UnclearColumnsError(plan.table, problem, SIDES)


def refuse_event_as_header(users: Coded, plan: Plan) -> None:
    """Refuse a header that holds a user's id. It is an event, and a report would name a column by it."""
    name = plan.roles["user"].name
    if plan.table.header and not name.isdecimal() and not is_known_name(name) and name in users.texts:
        raise InputError(
            f"{plan.table.name} starts with what looks like a header, yet {quoted(name)} is also one of its "
            "users. Put a line of column names at the top, such as user,item."
        )


def _is_rounded(text: str) -> bool:
    """Tell whether an id has an exponent, or a point and more digits than a float holds."""
    match = _ROUNDED.fullmatch(text)
    return match is not None and (match["whole"] is None or int(match["whole"]) >= EXACT_BELOW)


def _marked_lists(sample: Sequence[str]) -> list[str]:
    """Return the cells with a comma or the like, if most have one. Some titles do, but not most."""
    marked = [text for text in sample if _MARK.search(text) and without_point(text) == text]
    return marked if 2 * len(marked) > len(sample) else []


def _lists_of_codes(sample: Sequence[str], is_plural: bool) -> list[str]:
    """Return the cells such as 17,4,1203, unless they are rare, or are ids that all have so many parts."""
    bare = [without_point(text).strip("{}()") for text in sample]
    lists = list(filter(_CODES.fullmatch, bare))
    lengths = {len(_MARKS_AND_SPACES.split(text)) for text in bare if any(map(str.isdigit, text))}
    are_lists = len(lists) >= LEAST_SHARE_OF_LISTS * len(bare) and (is_plural or len(lengths) > 1)
    return lists if are_lists else []
