"""From what a person wrote, in recgraph.toml, an option or an argument, to valid `Settings`."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from msgspec import inspect as types

from recgraph.catalogue import MODEL_LABELS
from recgraph.data.sources.locating import EDITIONS
from recgraph.errors import InputError, reading
from recgraph.settings import ABOUT, TYPES, Nouns, Settings

FILE_NAME = "recgraph.toml"
FORMAT = 1
COMPANIONS = ("items", "test", "recs")  # files that make sense only beside the log they were made for

Values: TypeAlias = dict[str, Any]


def settings_from(file: Path, overrides: Values) -> Settings:
    """The file's settings, where there is a file, under `overrides`."""
    values = values_in(file) if file.exists() else {}
    if "data" in values and Path(values["data"]).resolve() != Path((values | overrides)["data"]).resolve():
        values = {name: value for name, value in values.items() if name not in COMPANIONS}
    return Settings(**values | overrides)


def values_in(file: Path) -> Values:
    """A path in the file is relative to the file."""
    import tomllib

    try:
        with reading(file):
            written = tomllib.loads(file.read_text("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{file} is not valid TOML in UTF-8: {error}.") from error
    if (version := written.pop("format", FORMAT)) != FORMAT:
        raise InputError(
            f"{file} has format {version!r}, and this recgraph reads format {FORMAT}. Upgrade recgraph."
        )
    values = checked(
        {key.replace("-", "_"): value for key, value in written.items()}, lambda key: f"{file}: {key}"
    )
    named = {"data": values.pop("data")} if values.get("data") in ("sample", *EDITIONS) else {}
    return with_paths(values, lambda path: str(file.parent / path)) | named


def checked(written: Mapping[str, object], spell: Callable[[str], str] = str) -> Values:
    """The values in their declared types. `spell` gives a setting's name as its writer knows it."""
    values = {name: _value(name, value, spell(name)) for name, value in written.items()}
    return with_paths(values, os.path.expanduser)


def with_paths(values: Values, change: Callable[[str], str]) -> Values:
    """The values, with `change` applied to each path among them."""

    def changed(paths: str | dict[str, str]) -> str | dict[str, str]:
        return change(paths) if isinstance(paths, str) else {key: change(paths[key]) for key in paths}

    return {
        name: changed(value) if value and ABOUT[name].is_path else value for name, value in values.items()
    }


def _value(name: str, written: object, spelled: str) -> Any:
    if name not in ABOUT:
        raise _unknown(spelled, name, list(ABOUT))
    if ABOUT[name].placeholder == "COLUMN" and type(written) is int:
        written = str(written)
    if name == "nouns" and isinstance(written, Mapping):
        written = _both_numbers(written, spelled)
    try:
        value = msgspec.convert(_plain(written), TYPES[name])
        if ABOUT[name].group == "article":
            msgspec.json.encode(value)  # fails on what a terminal passed in another encoding than UTF-8
    except (msgspec.ValidationError, UnicodeError) as error:
        allowed = _in_words(types.type_info(TYPES[name]))
        raise InputError(f"{spelled} must be {allowed}, not {written!r}.") from error
    if name == "recs":
        for model in value:
            _check_model_name(model, spelled)
    if name == "url" and value and not re.fullmatch(r"https?://[^\s?#]+", value):
        raise InputError(f"{spelled} must be an address such as https://example.org/logs/, not {value!r}.")
    return value


def _plain(value: Any) -> object:
    """A Path or a NumPy scalar, as callers of the library pass them, as the built-in value it stands for."""
    if isinstance(value, Mapping):
        return {key: _plain(value[key]) for key in value}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _both_numbers(nouns: Mapping[str, object], spelled: str) -> dict[str, object]:
    """Where only the singular or the plural is given, the other differs by an s."""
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
    if model in MODEL_LABELS:
        raise InputError(f"{spelled} cannot call a model {model!r}, as a built-in one is. Try 'my_{model}'.")


def _unknown(spelled: str, name: str, known: list[str]) -> InputError:
    from difflib import get_close_matches

    near = get_close_matches(name, known, n=1)
    fix = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(known)}."
    return InputError(f"{spelled} is not a setting. {fix}")


def _in_words(kind: types.Type) -> str:
    match kind:
        case types.UnionType():
            return " or ".join(_in_words(one) for one in kind.types if not isinstance(one, types.NoneType))
        case types.LiteralType():
            return " or ".join(map(repr, kind.values))
        case types.IntType():
            return f"a whole number from {kind.ge}" + (f" to {kind.le:,}" if kind.le else " up")
        case types.FloatType():
            return f"a number above {kind.gt} and up to {kind.le:,}"
        case types.BoolType():
            return "true or false"
        case types.DictType():
            return "a table of names and files"
        case types.StructType():
            return "a table of words"
    return "some text in UTF-8"
