"""From what a person wrote, in an option, in recgraph.toml or as an argument, to valid settings."""

import os
import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from typing import Any, TypeAlias

import msgspec

from recgraph.catalogue import MODELS
from recgraph.errors import InputError
from recgraph.settings import ABOUT, DEFAULTS, TYPES, InMemory, Nouns
from recgraph.text import one_line

Values: TypeAlias = dict[str, Any]

# What these must be, where their types would say it badly.
ALLOWED = {
    "keep": "a condition such as 'rating>=4', or a list of them",
    "hits": "a condition such as 'event=purchase', or a list of them",
    "events": "kinds of event, each with a weight above 0, as in view=1, purchase=5",
    "grid": "parameters, each with a number or several, as in svd.rank=4,16",
    "cut": "a date such as 2024-03-01, with the year first",
    "figures": "some of svg, png and pdf, as in svg,pdf",
    "plugins": "a Python file, or a list of them",
    "recs": "a table of names and files",
    "nouns": "a table of words",
}


def checked(written: Mapping[str, object], spell: Callable[[str], str] = str) -> Values:
    """Return the values in their declared types. `spell` gives a setting's name as its writer knows it."""
    values = {name: _checked_value(name, value, spell(name)) for name, value in written.items()}
    return with_paths(values, os.path.expanduser)


def with_paths(values: Values, change: Callable[[str], str]) -> Values:
    """Return the values, with `change` applied to each path among them."""

    def changed(paths: str | tuple[str, ...] | dict[str, str]) -> object:
        if isinstance(paths, str):
            return paths if isinstance(paths, InMemory) else change(paths)
        return (
            tuple(map(changed, paths))
            if isinstance(paths, tuple)
            else {key: changed(paths[key]) for key in paths}
        )

    return {
        name: changed(value) if value and ABOUT[name].is_path else value for name, value in values.items()
    }


def seconds_at(moment: str) -> float:
    """Return the seconds since 1970 at which an ISO date or time starts. Without a zone, it is in UTC."""
    parsed = datetime.fromisoformat(moment)
    return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()


def _checked_value(name: str, written: object, spelled: str) -> Any:
    if name not in ABOUT:
        raise _unknown(spelled, name, list(ABOUT))
    try:
        value = msgspec.convert(_in_full(name, _built_in(written), spelled), TYPES[name])
        if not ABOUT[name].is_path:
            msgspec.json.encode(value)  # fails on what a terminal passed in another encoding than UTF-8
    except (msgspec.ValidationError, UnicodeError) as error:
        allowed = ALLOWED.get(name) or _in_words(TYPES[name])
        raise InputError(f"{spelled} must be {allowed}, not {written!r}.") from error
    if name == "recs":
        for model in value:
            _check_model_name(model, spelled)
    if name == "cut" and value:
        try:
            seconds_at(value)
        except ValueError as error:
            raise InputError(f"{spelled} must be {ALLOWED[name]}, not {value!r}.") from error
    if ABOUT[name].placeholder == "TEXT" and value:
        value = one_line(value) or None  # as an item's title is
    if name == "url" and value and not re.fullmatch(r"https?://[^\s?#]+", value):
        raise InputError(f"{spelled} must be an address such as https://example.org/logs/, not {value!r}.")
    return value


def _built_in(value: Any) -> object:
    """Return the built-in value that a Path, a range or a NumPy value stands for."""
    if isinstance(value, Mapping):
        return {key: _built_in(value[key]) for key in value}
    if isinstance(value, list | tuple | range):
        return [_built_in(each) for each in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _in_full(name: str, written: object, spelled: str) -> object:
    """Return the value with the shorthands that its setting allows written out."""
    placeholder = ABOUT[name].placeholder
    if placeholder == "COLUMN" and type(written) is int:
        return str(written)
    if placeholder == "DATE" and isinstance(written, date):
        return written.isoformat().removesuffix("T00:00:00")
    if name == "figures" and isinstance(written, str):
        return [suffix.strip().lower() for suffix in written.split(",")]
    if isinstance(DEFAULTS[name], tuple) and isinstance(written, str):
        return [written]
    if not isinstance(written, dict):
        return written
    match name:
        case "events":
            return {str(kind): weight for kind, weight in written.items()}
        case "grid":
            return _flat_grid(written, spelled)
        case "nouns":
            return _singulars_and_plurals(written, spelled)
    return written


def _flat_grid(grid: dict[object, object], spelled: str) -> dict[object, object]:
    """Turn {"svd": {"rank": 4}}, which is how TOML reads svd.rank = 4, into {"svd.rank": [4]}."""
    flat: dict[object, object] = {}
    for key, entry in grid.items():
        parameters = {key: entry}
        if isinstance(entry, dict):
            parameters = {f"{key}.{name}": values for name, values in entry.items()}
        for parameter, values in parameters.items():
            if parameter in flat:
                raise InputError(f"{spelled} names {parameter!r} twice. Give all its values together.")
            flat[parameter] = values if isinstance(values, list) else [values]
    return flat


def _singulars_and_plurals(nouns: dict[str, object], spelled: str) -> dict[str, object]:
    """Return both forms of each noun. Where only one is given, the other differs by an s."""
    known = Nouns.__struct_fields__
    implied = {}
    for key, word in nouns.items():
        if key not in known:
            raise _unknown(f"{spelled}.{key}", key, list(known))
        if not isinstance(word, str) or not word.strip():
            raise InputError(f"{spelled}.{key} must be a word, not {word!r}.")
        if key.endswith("s"):
            implied[key.removesuffix("s")] = word.removesuffix("s")
        else:
            implied[f"{key}s"] = f"{word}s"
    return {**implied, **nouns}


def _check_model_name(model: str, spelled: str) -> None:
    if not re.fullmatch(r"\w[\w-]{0,39}", model):
        raise InputError(
            f"{spelled} cannot call a model {model!r}. The name becomes part of the keys of numbers.json: "
            "use up to 40 letters, digits, - and _."
        )
    if model in MODELS:
        raise InputError(f"{spelled} cannot call a model {model!r}, as a built-in one is. Try 'my_{model}'.")


def _unknown(spelled: str, name: str, known: list[str]) -> InputError:
    from difflib import get_close_matches

    near = get_close_matches(name, known, n=1)
    fix = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(known)}."
    return InputError(f"{spelled} is not a setting. {fix}")


def _in_words(declared: object) -> str:
    """Say what a declared type allows, to follow "must be"."""
    from msgspec import inspect as types

    whole = types.type_info(declared)
    phrases: list[str] = []
    for kind in whole.types if isinstance(whole, types.UnionType) else [whole]:
        match kind:
            case types.LiteralType():
                phrases += map(repr, kind.values)
            case types.IntType():
                phrases.append(f"a whole number from {kind.ge}" + (f" to {kind.le:,}" if kind.le else " up"))
            case types.FloatType():
                phrases.append(f"a number above {kind.gt} and up to {kind.le:,}")
            case types.BoolType():
                phrases.append("true or false")
            case types.StrType():
                phrases.append("some text in UTF-8")
    return " or ".join(phrases)
