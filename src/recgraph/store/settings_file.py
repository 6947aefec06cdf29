"""recgraph.toml: the settings that stand in a file."""

from pathlib import Path

from recgraph.data.sources.locating import EDITIONS
from recgraph.errors import InputError, reading
from recgraph.settings import Settings
from recgraph.validation import Values, checked, with_paths

FILE_NAME = "recgraph.toml"
FORMAT = 1
COMPANIONS = ("items", "test", "recs")  # files that make sense only beside the log they were made for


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
