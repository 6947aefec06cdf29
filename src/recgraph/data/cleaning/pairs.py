"""The user and the item of each row. Rows that are no part of the table are left out, such as totals.

A column is refused where its cells are not, or are no longer, one id each.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from recgraph.data.cleaning.account import Note, Rows
from recgraph.data.columns.cells import TOTAL_WORDS, Cells, Coded
from recgraph.data.columns.choosing import SIDES, Columns, UnclearColumnsError, all_named
from recgraph.data.columns.ids import bare_texts, have_thousands_marks, suspects_among, tidied, without_point
from recgraph.data.columns.plan import Plan
from recgraph.data.formats.table import AS_ASKED, BY_POSITION, Column, Table
from recgraph.data.spelling.numerals import EXACT_BELOW
from recgraph.data.spelling.vocabulary import is_known_name, is_name_of
from recgraph.errors import InputError
from recgraph.findings.reading import Doubt, DoubtKind
from recgraph.stats.arrays import Bools
from recgraph.text import first_few, quoted

FOOTER_ROWS = 5
CHECKED_HEADERS = 100
SAMPLE_SIZE = 1_000
LEAST_SHARE_OF_LISTS = 0.1  # of the distinct cells. Fewer are slips of the keyboard
FEW_WORDS, MANY_ROWS = 10, 200

_COMMENT = re.compile(r"\s*([#%] |```|:?--[-:\s]+\Z)")
_TOTAL = re.compile(rf"\s*({TOTAL_WORDS})\s*", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_ROUNDED = re.compile(r"-?\d[.,]\d+[eE]\+\d\d|-?(?P<whole>\d{16,30})\.0+")
# Codes such as 537 and 85123A, or such as N204 with one prefix throughout. With spaces, it takes three.
_CODES = re.compile(
    r"(?P<prefix>[A-Za-z_-]*)\d+[A-Z]?(( ?[,;|] ?(?P=prefix)\d+[A-Z]?)+|( (?P=prefix)\d+){2,})"
)
_MARK = re.compile(r"[,;|]")
_MARKS_AND_SPACES = re.compile(r"[,;| ]+")


def read_pairs(cells: Cells, roles: Columns) -> tuple[Rows, Coded, Coded]:
    """Return the rows of the table proper, and every row's user and item. Either may yet be empty."""
    as_saved = {side: cells.coded(roles[side]) for side in SIDES}
    for side, ids in as_saved.items():
        _refuse_lists(ids, side, roles[side], cells.table)
    users, items = map(tidied, as_saved.values())
    leftmost = as_saved[min(SIDES, key=lambda side: roles[side].position)]
    rows = Rows(cells, as_saved)
    rows.leave_out("blank", cells.where("is_blank"))
    says_total = cells.where("says_total")
    if not leftmost.are_digits:
        rows.leave_out("comment", leftmost.rows_with(_COMMENT.match))
        rows.leave_out("repeated_header", _repeated_headers(cells, roles, users, items))
        says_total |= leftmost.rows_with(_TOTAL.fullmatch)
    rows.leave_out("totals", _totals(says_total, rows.kept, leftmost))
    rows.leave_out("short_row", cells.where("is_short"))
    rows.leave_out("long_row", cells.where("is_long"))
    rows.require_enough()
    for ids in (users, items):
        if ids.has_decimals and (is_rounded := ids.rows_with(_is_rounded) & rows.kept).any():
            row = int(is_rounded.argmax())
            raise InputError(
                f"Line {cells.line(row)} of {cells.table.name} has the id {quoted(ids.at(row))}, which was "
                "rounded when it was stored as a number. Export the log again with that column as text."
            )
    return rows, users, items


def _repeated_headers(cells: Cells, roles: Columns, users: Coded, items: Coded) -> Bools:
    """Mark the rows whose user and item are both column names. Joined exports may spell them differently."""
    header = [name.casefold() for name in cells.table.header or ()]

    def names(side: str, text: str) -> bool:
        return is_name_of(text, side) or roles[side].label.casefold() == text.casefold()

    def is_any_name(text: str) -> bool:
        is_word = not _DIGIT.search(text) and (is_name_of(text, "user") or is_name_of(text, "item"))
        return is_word or (bool(text) and not text.isdecimal() and text.casefold() in header)

    # The side with more ids is looked at only in the rows that the other leaves in doubt.
    fewer, more = sorted((users, items), key=lambda ids: len(ids.texts))
    is_header = fewer.rows_with(is_any_name)
    is_header[is_header] = more.only(is_header).rows_with(is_any_name)
    for row in np.flatnonzero(is_header)[:CHECKED_HEADERS].tolist():
        if not (names("user", users.at(row)) and names("item", items.at(row))):
            raise InputError(
                f"Line {cells.line(row)} of {cells.table.name} is a second header, with the columns in "
                "another order. Put the columns of the joined files in the same order."
            )
    return is_header


def _totals(says_total: Bools, kept: Bools, leftmost: Coded) -> Bools:
    """Mark the rows at the very end that start with a word such as Total, unless it is an id further up."""
    is_total = np.zeros(len(kept), np.bool_)
    if says_total.any():
        footer = np.flatnonzero(kept)[-FOOTER_ROWS:]
        for row in footer[says_total[footer]].tolist():
            is_total[row] = np.count_nonzero(says_total & (leftmost.codes == leftmost.codes[row])) == 1
    return is_total


def _is_rounded(text: str) -> bool:
    """Tell whether many ids may have become this one: 9.78044E+12, or more digits than a float holds."""
    match = _ROUNDED.fullmatch(text)
    return match is not None and (match["whole"] is None or int(match["whole"]) >= EXACT_BELOW)


def _refuse_lists(ids: Coded, side: str, column: Column, table: Table) -> None:
    """Refuse a column that has several ids in a cell."""
    sample = [text.strip() for text in ids.texts[:: len(ids.texts) // SAMPLE_SIZE + 1] if text.strip()]
    is_plural = is_name_of(column.name, "list")
    lists = [text for text in sample if text.startswith("[") and text.endswith("]")]
    if 2 * len(lists) <= len(sample) and is_plural:
        lists = [text for text in sample if _MARK.search(text) and without_point(text) == text]
    if 2 * len(lists) <= len(sample):  # some titles have a comma or brackets, but not most
        lists = []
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
    table, user, free = plan.table, plan.roles["user"], plan.table.besides(plan.roles.values())
    lacking, sessions = rows.left_out.get("no_user"), all_named(free, "session")
    if sessions and user.why != AS_ASKED and lacking and lacking.count > rows.kept.sum():
        problem = f"has no {user.name} on most rows ({lacking.count:,}), so {sessions[0].name}"
        raise UnclearColumnsError(table, f"{problem} could be the user instead", ["user"])
    # A header that holds a user's id is an event, and a report would name a column by it.
    if not user.name.isdecimal() and not is_known_name(user.name) and user.name in users.texts:
        raise InputError(
            f"{table.name} starts with what looks like a header, yet {quoted(user.name)} is also one of its "
            "users. Put a line of column names at the top, such as user,item."
        )
    # A shop may well sell only a few things, so items are doubted only if another column could be them.
    doubted = {"user": users, "item": items} if free else {"user": users}
    for side, ids in doubted.items():
        is_guessed = plan.roles[side].why == BY_POSITION and not table.is_lists
        are_few_words = len(ids.texts) < FEW_WORDS and not any(map(str.isdigit, "".join(ids.texts)))
        if is_guessed and are_few_words and len(ids.codes) >= MANY_ROWS:
            problem = f"has no header, and only a few words where the {side} would be"
            raise UnclearColumnsError(table, f"{problem} ({first_few(ids.texts)})")


def notes_on_ids(ids: Coded, side: str, column: Column) -> Iterator[Note]:
    """Yield a note on ids that look like gaps, and one on ids that look like two spellings of one."""

    def note(kind: DoubtKind, texts: list[str]) -> Note:
        rows = int(ids.rows_with(set(texts).__contains__).sum())
        return Note(Doubt(kind, column.name, rows, len(texts)), first_few(map(quoted, texts), most=4))

    if ids.are_digits:
        return
    # Many logs number their ids from 0.
    if gap_like := [text for text in suspects_among(ids).values() if not text.startswith("0")]:
        yield note("gap_like_users" if side == "user" else "gap_like_items", gap_like)
    keys = list(map(str.casefold, bare_texts(ids)))
    if keys != ids.texts and (shared := {key for key, uses in Counter(keys).items() if uses > 1}):
        alike = sorted(compress(ids.texts, map(shared.__contains__, keys)), key=str.casefold)
        yield note("respelled_users" if side == "user" else "respelled_items", alike)


def _lists_of_codes(sample: Sequence[str], is_plural: bool) -> list[str]:
    """Return the cells such as 17,4,1203, unless they are rare, or are ids that all have so many parts."""
    bare = [without_point(text).strip("{}()") for text in sample]
    lists = list(filter(_CODES.fullmatch, bare))
    lengths = {len(_MARKS_AND_SPACES.split(text)) for text in bare if any(map(str.isdigit, text))}
    are_lists = len(lists) >= LEAST_SHARE_OF_LISTS * len(bare) and (is_plural or len(lengths) > 1)
    return lists if are_lists else []
