"""The commands that an article prints. Articles are published, so files are named without their paths."""

import shlex
from pathlib import Path

from msgspec.structs import asdict, replace

from recgraph.data.sources.locating import Source
from recgraph.findings.arguments import Arguments
from recgraph.settings import DEFAULTS, Settings, names_in, option_of, option_texts
from recgraph.settings.validation import Values, with_paths
from recgraph.text import printable

# These change the report, though none of its numbers.
PRESENTATION = (*names_in("article"), "templates", "figures", "style")


def chosen_settings(settings: Settings, *others: str) -> Values:
    """Return the settings that bear on the numbers, and any `others`, that are not at their defaults.

    Each path is reduced to its last part.
    """
    values = asdict(settings)
    names = (*names_in("reading", "measuring"), *others)
    return with_paths({name: values[name] for name in names if values[name] != DEFAULTS[name]}, _name_of)


def command_for(source: Source | None, settings: Settings) -> str:
    """Return the command or call that rebuilds the report. With no `source`, the log is a DataFrame."""
    values = chosen_settings(settings, *PRESENTATION)
    if settings.nouns:
        values["nouns"] = asdict(settings.nouns)
    if source is None or settings.holds_objects or settings.nouns:  # no option can give any of these
        return f"recgraph.build({_python_arguments(source, settings, values)})"
    return f"recgraph build {_shell_arguments(source, settings, values)}"


def arguments_for(source: Source | None, settings: Settings) -> Arguments:
    """Return the arguments with which `recommend` and `fit` choose the same model as the build did.

    `recs` is left out, since a file of lists cannot be fitted.
    """
    values = chosen_settings(replace(settings, recs={}))
    shell = _shell_arguments(source, settings, values) if source and not settings.holds_objects else None
    return Arguments(shell, _python_arguments(source, settings, values))


def _shell_arguments(source: Source, settings: Settings, values: Values) -> str:
    data = _data_name(source, settings)
    words = [f"./{data}" if data.startswith("-") else data]
    for name, value in values.items():
        for text in option_texts(name, value):
            words += [f"{option_of(name)}={text}"] if text.startswith("-") else [option_of(name), text]
    return printable(shlex.join(words))  # a file's name can hold any bytes


def _python_arguments(source: Source | None, settings: Settings, values: Values) -> str:
    data = repr(_data_name(source, settings)) if source else "data"
    return data + "".join(f", {name}={value!r}" for name, value in values.items())


def _data_name(source: Source, settings: Settings) -> str:
    return _name_of(settings.data or "") if source.origin == "own" else source.name


def _name_of(path: str) -> str:
    """Return the last part of a path. That of a folder may have been typed as `.` or `..`."""
    return Path(path).resolve().name if Path(path).name in ("", "..") else Path(path).name
