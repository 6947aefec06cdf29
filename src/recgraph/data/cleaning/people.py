"""Keeping people out of a report. `with_labels` alone decides what a report may call each item."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from urllib.parse import unquote

import numpy as np

from recgraph.data.columns.cells import Coded
from recgraph.data.columns.ids import bare_texts
from recgraph.data.columns.plan import Plan
from recgraph.data.formats.table import AS_ASKED
from recgraph.data.interactions import Interactions
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.text import one_line

_ADDRESS = re.compile(r"(?<=[^@\s])(@|%(25)*40)[\w-]+(\.[\w-]+)*\.[^\W\d_]{2}")  # a link writes @ as %40
PEOPLE_MARK = "item_is_person"  # the column by which the files of `split` keep saying so
_ONE_SIDED = frozenset(["sym", "asym"])  # KONECT's words for a network with one kind of node
LEAST_USERS = 3  # who have a text for an item, before a report may show it
_PLAIN_CODE = re.compile(r"(?=\D*\d)[\w.:#-]{1,20}", re.ASCII)
_PATH = re.compile(r"[/\\?]")
_PATH_MARK = re.compile(r"[/\\?&=#;@~]")


def items_are_people(users: Coded, items: Coded, plan: Plan) -> bool:
    """Tell whether the items are people. Unless --item chose their column, ask before going on."""
    sign, column = _sign_of_people(users, items, plan), plan.roles["item"]
    if sign and column.why != AS_ASKED:
        raise InputError(
            f"The items of {plan.table.name} seem to be people: {sign}. If column {column.name} is the one "
            f"you mean, pass --item {column.position + 1}: the report then shows them by rank, never by id."
        )
    return bool(sign)


def _has_address(text: str) -> bool:
    """Tell whether a text holds an e-mail address."""
    return ("@" in text or "%" in text) and bool(_ADDRESS.search(text))


def _sign_of_people(users: Coded, items: Coded, plan: Plan) -> str | None:
    name = plan.roles["item"].name
    if plan.table.konect & _ONE_SIDED:
        return "its first line says that the network has one kind of node"
    if is_name_of(name, "person"):
        return "their column is named like a person"
    if PEOPLE_MARK in (plan.table.header or ()):
        return f"it has the column {PEOPLE_MARK}"
    if not items.are_digits and 2 * sum(map(_has_address, items.texts)) > len(items.texts):
        return "they are e-mail addresses"
    # Users and items are often both numbered from 1, so shared numbers show nothing by themselves.
    is_named_as_node = is_name_of(name, "node")
    if items.are_digits and not is_named_as_node:
        return None
    user_keys, item_keys = ([text.removeprefix("-") for text in bare_texts(ids)] for ids in (users, items))
    shared = set(user_keys).intersection(item_keys)
    are_numbers = 2 * sum(map(str.isdecimal, shared)) > len(shared)
    if 2 * len(shared) > len(items.texts) and (is_named_as_node or not are_numbers):
        return "most of them are also users"
    return None


def with_labels(log: Interactions, all_users: Sequence[str], title_users: Mapping[str, int]) -> Interactions:
    """Give each item the first of these that a report may show: its title, its id and its rank.

    Text from the log needs three users, unless it is a plain code. No text may name a person.
    `title_users` has, by item id, how many users have the title. It is empty where a catalogue gave them.
    """
    ids = log.item_ids.tolist()
    if not (log.titles or log.items_are_people) and "".join(ids).isdecimal() and max(map(len, ids)) <= 20:
        return log  # all are plain codes that name no one, and there may be millions
    degrees = np.bincount(log.items[log.starts_edge])
    ranks = np.argsort(np.argsort(-degrees, kind="stable")) + 1
    if log.items_are_people:
        return replace(log, shown_titles={}, shown_ranks=ranks)
    is_common = (degrees >= LEAST_USERS).tolist()
    titles = {
        item: title
        for item, title in log.titles.items()
        if not title_users or (is_common[item] and title_users[ids[item]] >= LEAST_USERS)
    }
    shown_ids = {
        item: text for item, text in enumerate(ids) if is_common[item] or _PLAIN_CODE.fullmatch(text)
    }
    names = {user.casefold() for user in all_users if not user.removeprefix("-").isdecimal()}
    titles, shown_ids = _naming_no_one(titles, names, log), _naming_no_one(shown_ids, names, log)

    # Items that would share a label are told apart by their ids or, failing those, by their ranks.
    spaced = {item: one_line(text) or "?" for item, text in shown_ids.items() if not text.isprintable()}
    titles = spaced | titles
    uses = Counter((shown_ids | titles).values()) if titles else Counter()
    for item, title in titles.items():
        if uses[title] > 1:
            is_plain = item in shown_ids and item not in spaced
            titles[item] = f"{title} [{ids[item] if is_plain else f'item {ranks[item]}'}]"
    ranks[[*shown_ids, *titles]] = 0
    return replace(log, shown_titles=titles, shown_ranks=ranks)


def _naming_no_one(texts: dict[int, str], names: set[str], log: Interactions) -> dict[int, str]:
    """Return the items' texts without any address, user's name, or path with the id of one of its users."""
    texts = {
        item: text for item, text in texts.items() if not _has_address(text) and text.casefold() not in names
    }
    paths = list(compress(texts, map(_PATH.search, texts.values())))
    users = [user.casefold() for user in log.user_ids.tolist()] if paths else []
    # A word or a number may stand in a path by chance, so it counts only if that user came, or may have.
    sure_names = names - {user for user in users if user.isalpha()}
    codes = {name: code for code, name in enumerate([*users, *sure_names] if paths else [])}
    named = [item << 32 | codes[part] for item in paths for part in _parts_of(texts[item]) if part in codes]
    if not named:
        return texts
    pairs, user_codes = np.array(named), np.array([codes[user] for user in users])
    visits = np.sort(log.items.astype(np.int64) << 32 | user_codes[log.users])
    came = visits.take(visits.searchsorted(pairs), mode="clip") == pairs
    is_sure = pairs.astype(np.int32) >= len(users)  # a pair's low half is a code, and sure names are last
    private = set((pairs[came | is_sure] >> 32).tolist())
    return {item: text for item, text in texts.items() if item not in private}


def _parts_of(path: str) -> list[str]:
    """Split a path, or a request as a server logs it. In /people/ann.html, `ann` is a part too."""
    path = unquote(unquote(path)) if "%" in path else path
    parts = _PATH_MARK.split(path.casefold().replace(" http/", "/"))
    return parts + [part.rpartition(".")[0] for part in parts if "." in part]
