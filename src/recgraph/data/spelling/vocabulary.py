"""What column names mean. Case, spaces and punctuation never matter: `User ID` is `userid`."""

import re
from collections.abc import Sequence
from functools import cache

_USER = (
    "user|usr|customer|cust|member|visitor|client|reviewer|shopper|buyer|listener|viewer|reader|player|student"
    "|subscriber|patron|person|rater|consumer|usuario|utilisateur|kunde|benutzer"
)
_ITEM = (
    "item|itm|product|prod|movie|film|book|song|track|article|video|game|anime|recipe|course|stock|listing|joke"
    "|isbn|isbn10|isbn13|asin|sku|upc|ean|producto|produit|produkt|artikel"
)
# These stand for the user or the item only where nothing above does.
_USER_LIKE = "account|profile|household|session|playlist"
_ITEM_LIKE = "artist|album|business|venue|place|hotel|restaurant|app|content|page|post|news|show|object|tag"
_OTHER_PERSON = "friend|follow(er|ee|ed|ing)|trust(ee|or)|sender|receiver|recipient|contact|email"
_ID = "id|ids|no|nr|num|nbr|number|code|key|idx|index|uuid|hash|sku"
# An id so called rivals the plain one: a shop may issue a customer_id for each order.
_RIVAL = "unique|uniq|global|master|canonical|universal|persistent|pseudo"
_NAME = "name|title|description|desc|label"
_ITEM_TITLE = f"(line)?({_ITEM}|{_ITEM_LIKE})(name|title)"
_DESCRIPTION = f"({_ITEM})?(description|desc)"
_EMAIL = "(billing|contact)?email(address|billing)?"
_CREATED = "created(at|on|date)?(utc)?"
_COUNT = "(play|listen|view|click|purchase)?counts?|plays|listens|views|clicks|quantity|qty"
_OTHER_DATES = "birth|dob|releas|publi|sign|regist|join|expir|updat|modif|ship|deliver|candidate|validate"


def _ids_of(nouns: str) -> str:
    return f"(id|{_RIVAL})?({nouns})s?({_RIVAL})?({_ID})?"


# For each role, patterns from the best fit down.
_COMMON_PATTERNS = {
    "user": (
        f"{_ids_of(_USER)}|uid",
        f"({_USER})(name|email|login)",
        f".+({_USER})({_ID})|({_USER})({_ID})hash(ed)?",
        _ids_of(_USER_LIKE),
        f"source|src|fromnodeid|{_EMAIL}",
    ),
    "item": (
        f"{_ids_of(_ITEM)}|iid",
        _ids_of(_ITEM_LIKE),
        f".+({_ITEM})({_ID})|parentasin",
        f"(line)?({_ITEM})({_NAME})",
        f"({_ITEM_LIKE})({_NAME})",
        "title|target|dst|tonodeid|url|description",
    ),
    "weight": (
        "ratings?|stars?|overall|bewertung",
        f"({_USER}|{_ITEM}|review|star|my|your)(ratings?|score|stars)|ratings?(value|stars|score|1to5|15|outof\\d+)",
        f"(?!content)({_ITEM_LIKE})ratings?",
        "weight|score|rate|value|preference|strength",
        _COUNT,
    ),
    "time": (
        "timestamp|datetime|unix(review)?time|epoch",
        "date|datum|fecha",
        "time|ts|tdat",
        f"(?!.*({_OTHER_DATES}))(.*timestamp.*|.+date(time)?(utc)?|date.+)",
    ),
    "title": (f"({_ITEM})(name|title)", "title", _ITEM_TITLE, _DESCRIPTION),
    "genres": ("genres?|class", "categor(y|ies)"),
    "rank": ("rank|ranking|position|pos", ".+rank"),
    "score": (
        "score|prediction|predicted(rating|score)?|pred|est",
        "rating|relevance|probability|weight|similarity",
        ".+score",
    ),
    # Only in a file of titles: in a log these may as well be a user's.
    "id": ("id|code|key",),
    "title or name": (f"{_ITEM_TITLE}|title", "name|label", _DESCRIPTION),
}
# These names are also words that cells hold, so they are no sign of a header.
_OTHER_PATTERNS = {
    "event": ("(event|action|behaviou?r|interaction|activity)(type|kind|name)", "event|action|behaviou?r"),
    "label": ("label|(is|has|was)?(click(s|ed)?|chosen|selected|interacted)",),
    "outcome": (
        "(is|has|was)?(liked?|purchased?|bought|converted|watched|viewed)|conversion|response|target",
        "(is|has|was|would|do|does)?(recommend(s|ed|ation)?|enjoyed|loved|favou?rited?|interested|accepted)",
        "(up)?voted?(up)?|thumbs?(up)?|(is)?positive|feedback|sentiment|reaction|opinion|satisfied|would.+",
    ),
    "quantity": (
        "(item|lineitem|product|order)?(quantity|qty)(ordered|sold)?|units(sold)?|menge|cantidad|quantit[eé]",
    ),
    "item name": (f"(line)?({_ITEM})(name|title)",),
    "created": (_CREATED,),
    "other date": (f".*({_OTHER_DATES}).*",),  # than the event's, as birth_date is
    "time hint": (".*time.*|t|.*(at|ts|when|day|created|ms|on)",),  # that a column's numbers are times
    "kind of event": ("(page)?view|pv|click|(addto)?(cart|basket)|fav|like|purchase|buy|order|transaction",),
    "count": (_COUNT,),
    "session": (f".*(session|visit|cookie|anonymous|device)({_ID})?",),
    "person": (f"(to|target|other)?({_USER}|{_OTHER_PERSON})s?({_ID}|name|email)?\\d?|.+user({_ID})",),
    "node": (f"(source|src|from|target|dst|dest|destination|to|node)(node)?({_ID})?\\d?",),
    "list": (f"({_USER}|{_ITEM}|{_ITEM_LIKE})({_ID})?(s|list)|basket|history",),
}
_PATTERNS = _COMMON_PATTERNS | _OTHER_PATTERNS
# A name on the left has no role where the header has one on the right. A shop's Source is its channel.
_GIVES_WAY = {
    "tags?": f".*({_ITEM})({_ID}|{_NAME})|title",
    "source": f"{_EMAIL}|lineitem.+",
    "(paid|fulfilled|cancell?ed|refunded|.*paymentdue)(at|on|date)(utc)?": _CREATED,
}


def key_of(name: str) -> str:
    """Reduce a name to its lower-case letters and digits. RecBole's `user_id:token` also loses its type."""
    return re.sub(r":(token|float)(_seq)?\s*$|[\W_]", "", name.casefold())


def fit_of(name: str, role: str) -> int:
    """Return how well a name fits a role: 0 for not at all, and more for a better fit."""
    key = key_of(name)
    match = _pattern_of(role).fullmatch(key)
    return int(match.lastgroup[1:]) if match and match.lastgroup and not key.isdecimal() else 0


def is_name_of(name: str, role: str) -> bool:
    return fit_of(name, role) > 0


def is_known_name(name: str) -> bool:
    """Tell whether a cell is the kind of name that marks its row as a header."""
    return any(is_name_of(name, role) for role in _COMMON_PATTERNS)


def is_id_of(name: str, noun: str) -> bool:
    """Tell whether a name is the id of another, as `movie_id` is of `movie`."""
    return bool(re.fullmatch(f"{key_of(noun)}s?({_ID})", key_of(name)))


def gives_way(name: str, header: Sequence[str]) -> bool:
    """Tell whether a name is a mere detail beside another in its header, as `Tags` is beside `SKU`."""
    key = key_of(name)
    if key == "source" and "target" in map(key_of, header):
        return False
    rivals = [rival for detail, rival in _GIVES_WAY.items() if re.fullmatch(detail, key)]
    return any(re.fullmatch(rival, key_of(other)) for rival in rivals for other in header)


@cache
def _pattern_of(role: str) -> re.Pattern[str]:
    """Compile a role's patterns into one, with a group for each that is named after its fit."""
    patterns = _PATTERNS[role]
    return re.compile("|".join(f"(?P<_{len(patterns) - at}>{each})" for at, each in enumerate(patterns)))
