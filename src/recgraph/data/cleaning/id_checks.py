"""Refusing a column whose cells are not, or are no longer, one id each."""

import re
from collections.abc import Sequence

from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import have_thousands_marks, without_point
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import (
    AS_ASKED,
    BY_POSITION,
    SIDES,
    Column,
    UnclearColumnsError,
    positions_of,
)
from recgraph.data.formats.table import Table
from recgraph.data.spelling.numerals import EXACT_BELOW
from recgraph.data.spelling.vocabulary import all_named, is_known_name, is_name_of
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


def check_sides(users: Coded, items: Coded, rows: Rows, plan: Plan) -> None:
    """Ask, or refuse, where the users or the items are not what they seem."""
    table, user, taken = plan.table, plan.roles["user"], positions_of(plan.roles)
    lacking, sessions = rows.left_out.get("no_user"), all_named(table.header or (), "session", taken)
    if sessions and user.why != AS_ASKED and lacking and lacking.count > rows.kept.sum():
        problem = f"has no {user.name} on most rows ({lacking.count:,}), so {table.column_name(sessions[0])}"
        raise UnclearColumnsError(table, f"{problem} could be the user instead", ["user"])
    # A header that holds a user's id is an event, and a report would name a column by it.
    if (
        table.header
        and not user.name.isdecimal()
        and not is_known_name(user.name)
        and user.name in users.texts
    ):
        raise InputError(
            f"{table.name} starts with what looks like a header, yet {quoted(user.name)} is also one of its "
            "users. Put a line of column names at the top, such as user,item."
        )
    # A shop may well sell only a few things, so items are doubted only if another column could be them.
    doubted = {"user": users, "item": items} if len(taken) < table.width else {"user": users}
    for side, ids in doubted.items():
        is_guessed = plan.roles[side].why == BY_POSITION and not table.is_lists
        are_few_words = len(ids.texts) < FEW_WORDS and not any(map(str.isdigit, "".join(ids.texts)))
        if is_guessed and are_few_words and len(ids.codes) >= MANY_ROWS:
            problem = f"has no header, and only a few words where the {side} would be"
            raise UnclearColumnsError(table, f"{problem} ({first_few(ids.texts)})", SIDES)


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
