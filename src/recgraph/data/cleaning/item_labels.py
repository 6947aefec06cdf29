"""What a report may call each item. `with_labels` alone decides that, so that no private text gets out."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from urllib.parse import unquote

import numpy as np

from recgraph.data.cleaning.people import has_address
from recgraph.data.interactions import Interactions
from recgraph.text import one_line

LEAST_USERS = 3  # who have a text for an item, before a report may show it
_PLAIN_CODE = re.compile(r"(?=\D*\d)[\w.:#-]{1,20}", re.ASCII)
_PATH = re.compile(r"[/\\?]")
_PATH_MARK = re.compile(r"[/\\?&=#;@~]| http/")


def with_labels(log: Interactions, all_users: Sequence[str], title_users: Mapping[str, int]) -> Interactions:
    """Give each item the first of these that a report may show: its title, its id and its rank.

    Text from the log needs three users, unless it is a plain code. No text may name a person.
    `title_users` has, by item id, how many users have the title. It is empty where a catalogue gave them.
    """
    ids = log.item_ids.tolist()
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
    if "".join(texts.values()).isdecimal():
        return texts
    texts = {
        item: text for item, text in texts.items() if not has_address(text) and text.casefold() not in names
    }
    if paths := list(compress(texts, map(_PATH.search, texts.values()))):
        users, item_users = [user.casefold() for user in log.user_ids.tolist()], log.user_items.tocsc()
        # A word or a number may stand in a path by chance, so it counts only if that user came, or may have.
        sure_names = names - {user for user in users if user.isalpha()}
        for item in paths:
            parts = set(_PATH_MARK.split(unquote(unquote(texts[item])).casefold()))
            parts |= {part.rpartition(".")[0] for part in parts}  # as in /people/ann.html
            its_users = item_users.indices[item_users.indptr[item] : item_users.indptr[item + 1]].tolist()
            if parts & sure_names or not parts.isdisjoint(map(users.__getitem__, its_users)):
                del texts[item]
    return texts
