"""recgraph.toml: the settings that stand in a file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from recgraph.data.sources.editions import EDITIONS
from recgraph.errors import InputError, reading
from recgraph.settings import Settings
from recgraph.settings.validation import Values, checked, with_paths

FILE_NAME = "recgraph.toml"
FORMAT = 1
COMPANIONS = ("items", "test", "recs")  # files that make sense only beside the log they were made for
# Built-in models that were added after a release. An older file may use these names for its own lists.
NEWER_MODELS = ("trending", "sar_tuned", "rp3", "blend")


def settings_from(file: Path, overrides: Values, note: Callable[[str], None] = lambda text: None) -> Settings:
    """Return the file's settings, if it exists, with `overrides` applied. `note` is told of any renaming."""
    values = _values_in(file, note) if file.exists() else {}
    if _name_other_data(overrides, values):
        values = {name: value for name, value in values.items() if name not in COMPANIONS}
    return Settings(**values | overrides)


def _name_other_data(overrides: Values, values: Values) -> bool:
    if "data" not in overrides or "data" not in values:
        return False
    return Path(overrides["data"]).resolve() != Path(values["data"]).resolve()


def _values_in(file: Path, note: Callable[[str], None]) -> Values:
    """Return the file's checked values. A path in the file is relative to the file."""
    written = _parse(file)
    if isinstance(written.get("recs"), dict):
        written["recs"] = _clear_of_newer_models(written["recs"], file, note)
    values = checked(written, spell=lambda key: f"{file}: {key}")
    resolved = with_paths(values, lambda path: str(file.parent / path))
    if values.get("data") in ("sample", *EDITIONS):  # a name, not a path
        resolved["data"] = values["data"]
    return resolved


def _parse(file: Path) -> dict[str, Any]:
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
    return {key.replace("-", "_"): value for key, value in written.items()}


def _clear_of_newer_models(recs: dict[str, Any], file: Path, note: Callable[[str], None]) -> dict[str, Any]:
    """Return `recs` with my_ before each name that a built-in model has since taken."""
    renamed = {}
    for name, path in recs.items():
        new_name = name
        if name in NEWER_MODELS:
            while new_name in recs:
                new_name = f"my_{new_name}"
            note(f"{file}: {name} is now a built-in model, so your lists of that name are called {new_name}.")
        renamed[new_name] = path
    return renamed
