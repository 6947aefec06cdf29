"""What column names mean. Case, spaces and punctuation never matter: `User ID` is `userid`."""

import re
from collections.abc import Sequence

_USER = (
    "user|customer|cust|member|visitor|client|reviewer|shopper|buyer|listener|viewer|reader|player|student"
    "|subscriber|patron|person|rater|consumer|usuario|utilisateur|kunde|benutzer"
)
_ITEM = (
    "item|product|prod|movie|film|book|song|track|article|video|game|anime|recipe|course|stock|listing|joke"
    "|isbn|isbn10|isbn13|asin|sku|upc|ean|producto|produit|produkt|artikel"
)
# These stand for the user or the item only where nothing above does.
_USER_LIKE = "account|profile|household|session|playlist"
_ITEM_LIKE = "artist|album|business|venue|place|hotel|restaurant|app|content|page|post|news|show|object|tag"
_ID = "id|ids|no|nr|num|nbr|number|code|key|idx|index|uuid|hash|sku"
_NAME = "name|title|description|desc|label"
_TITLE = f"({_ITEM}|{_ITEM_LIKE})(name|title)|title"
_DESCRIPTION = f"({_ITEM})?(description|desc)"
_OTHER_DATES = "birth|dob|releas|publi|sign|regist|join|expir|updat|modif|ship|deliver|candidate|validate"


def _ids_of(nouns: str) -> str:
    return f"({nouns})s?({_ID})?|id({nouns})"


# For each role, patterns from the best fit down.
_PATTERNS = {
    "user": (
        f"{_ids_of(_USER)}|uid",
        f"({_USER})(name|email|login)",
        f".+({_USER})({_ID})|({_USER})({_ID})hash(ed)?",
        _ids_of(_USER_LIKE),
        "source|src|email",
    ),
    "item": (
        f"{_ids_of(_ITEM)}|iid",
        _ids_of(_ITEM_LIKE),
        f".+({_ITEM})({_ID})|parentasin",
        f"({_ITEM})({_NAME})",
        f"({_ITEM_LIKE})({_NAME})",
        "title|target|dst|url|description",
    ),
    "weight": (
        "ratings?|stars?|overall|bewertung",
        f"({_USER}|{_ITEM}|review|star|my|your)(ratings?|score|stars)|ratings?(value|stars|score|1to5|15|outof\\d+)",
        "weight|score|rate|value|preference|strength",
        "(play|listen|view|click|purchase)?counts?|plays|listens|views|clicks|quantity|qty",
    ),
    "time": (
        "timestamp|datetime|unix(review)?time|epoch",
        "date|datum|fecha",
        "time|ts|tdat",
        f"(?!.*({_OTHER_DATES}))(.*timestamp.*|.+date(time)?(utc)?|date.+)",
    ),
    "title": (_TITLE, _DESCRIPTION),
    "genres": ("genres?|class", "categor(y|ies)"),
    "rank": ("rank|ranking|position|pos", ".+rank"),
    "score": (
        "score|prediction|predicted(rating|score)?|pred|est",
        "rating|relevance|probability|weight|similarity",
        ".+score",
    ),
    # Only in a file of titles: in a log these may as well be a user's.
    "id": ("id|code|key",),
    "title or name": (_TITLE, "name|label", _DESCRIPTION),
}
_COMPILED = {role: [re.compile(pattern) for pattern in patterns] for role, patterns in _PATTERNS.items()}
_ID_ENDING = re.compile(f"s?({_ID})")


def key_of(name: str) -> str:
    """RecBole's `user_id:token` also loses its type."""
    return re.sub(r":(token|float)(_seq)?\s*$|[\W_]", "", name.casefold())


def best_named(header: Sequence[str], role: str, taken: Sequence[int] = ()) -> list[int]:
    """The positions of the names that fit the role best. `movie` gives way to `movie_id`."""
    keys = {position: key_of(name) for position, name in enumerate(header) if position not in taken}
    for pattern in _COMPILED[role]:
        fitting = {position: key for position, key in keys.items() if pattern.fullmatch(key)}
        if fitting:
            return [
                position
                for position, key in fitting.items()
                if not any(_is_id_of(other, key) for other in fitting.values())
            ]
    return []


def _is_id_of(key: str, noun: str) -> bool:
    return key.startswith(noun) and bool(_ID_ENDING.fullmatch(key[len(noun) :]))


def is_known_name(name: str) -> bool:
    return any(is_name_of(name, role) for role in _COMPILED)


def is_name_of(name: str, role: str) -> bool:
    key = key_of(name)
    return any(pattern.fullmatch(key) for pattern in _COMPILED[role])


def may_be_event_time(name: str) -> bool:
    return not re.search(_OTHER_DATES, key_of(name))
