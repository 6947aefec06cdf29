"""Every setting, declared once. The command line, recgraph.toml and the library all derive from this."""

from typing import Literal

import msgspec


class Nouns(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the article calls things."""

    user: str = "user"
    users: str = "users"
    item: str = "item"
    items: str = "items"
    interaction: str = "interaction"
    interactions: str = "interactions"


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    data: str | None = None

    items: str | None = None
    test: str | None = None
    user: str | None = None
    item: str | None = None
    weight: str | None = None
    time: str | None = None
    dates: Literal["dmy", "mdy"] | None = None
    layout: Literal["table", "lists"] | None = None

    k: int = 10
    half_life: float = 30.0
    threshold: int = 1
    split: Literal["random", "user-time", "global-time"] = "random"
    seed: int = 0
    eval_users: int | Literal["all"] = 10_000
    recs: dict[str, str] = {}

    title: str | None = None
    author: str | None = None
    nouns: Nouns | None = None

    out: str | None = None
    templates: str | None = None
    scheduler: str | None = None
