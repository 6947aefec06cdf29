"""Logs whose items are people, such as who follows whom. A report shows those by rank, never by id."""

import re

from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import without_point
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import AS_ASKED
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError

_ADDRESS = re.compile(r"(?<=[^@\s])(@|%(25)*40)[\w-]+(\.[\w-]+)*\.[^\W\d_]{2}")  # a link writes @ as %40
PEOPLE_MARK = "item_is_person"  # the column by which the files of `split` keep saying so
_ONE_SIDED = frozenset(["sym", "asym"])  # KONECT's words for a network with one kind of node


def items_are_people(users: Coded, items: Coded, plan: Plan) -> bool:
    """Tell whether the items are people. Unless --item chose their column, ask before going on."""
    sign, column = _sign_of_people(users, items, plan), plan.roles["item"]
    if sign and column.why != AS_ASKED:
        raise InputError(
            f"The items of {plan.table.name} seem to be people: {sign}. If column {column.name} is the one "
            f"you mean, pass --item {column.position + 1}: the report then shows them by rank, never by id."
        )
    return bool(sign)


def has_address(text: str) -> bool:
    """Tell whether a text holds an e-mail address."""
    return ("@" in text or "%" in text) and bool(_ADDRESS.search(text))


def _sign_of_people(users: Coded, items: Coded, plan: Plan) -> str | None:
    name = plan.roles["item"].name
    if plan.table.konect & _ONE_SIDED:
        return "its first line says that the network has one kind of node"
    if plan.table.header and is_name_of(name, "person"):
        return "their column is named like a person"
    if PEOPLE_MARK in (plan.table.header or ()):
        return f"it has the column {PEOPLE_MARK}"
    if not items.are_digits and 2 * sum(map(has_address, items.texts)) > len(items.texts):
        return "they are e-mail addresses"
    # Users and items are often both numbered from 1, so shared numbers show nothing by themselves.
    is_named_as_node = bool(plan.table.header) and is_name_of(name, "node")
    if items.are_digits and not is_named_as_node:
        return None
    shared = set(map(_key_of, items.texts)).intersection(map(_key_of, users.texts))
    are_numbers = 2 * sum(map(str.isdecimal, shared)) > len(shared)
    if 2 * len(shared) > len(items.texts) and (is_named_as_node or not are_numbers):
        return "most of them are also users"
    return None


def _key_of(text: str) -> str:
    return without_point(text).removeprefix("-")
