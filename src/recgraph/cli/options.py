"""The command line's grammar. The options of `build`, `inspect` and `split` come from `Settings`."""

from argparse import ArgumentParser, Namespace, _ActionsContainer
from contextlib import suppress
from typing import NoReturn

from recgraph import __doc__ as description
from recgraph import __version__
from recgraph.diff.printing import FORMATS, MOST_NUMBERS
from recgraph.errors import InputError
from recgraph.settings import ABOUT, DEFAULTS, Group, names_in, option_of
from recgraph.store import settings_file

HEADINGS: dict[Group, str] = {
    "reading": "reading the log (a COLUMN is a name, or a position from 1)",
    "measuring": "measuring",
    "article": "the article",
    "running": "running",
}
EXIT_STATUS = "Exit status: 0 done; 1 diff or --check found a change; 2 bad input or usage."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def parser() -> ArgumentParser:
    top = _Parser(prog="recgraph", description=description, epilog=EXIT_STATUS, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"recgraph {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, usage: str, purpose: str) -> ArgumentParser:
        sentence = f"{purpose[0].upper()}{purpose[1:]}."
        return commands.add_parser(
            name, usage=f"%(prog)s {usage}", help=purpose, description=sentence, allow_abbrev=False
        )

    build = command("build", "[DATA] [options]", "measure a log and write its article")
    build.epilog = "Settings can also stand in recgraph.toml. With no DATA there either, it is ml-1m."
    _add_settings(build, "data", *HEADINGS)
    mode = build.add_mutually_exclusive_group()
    mode.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if numbers.json is out of date"
    )
    mode.add_argument(
        "--watch", action="store_true", help="rebuild when data, settings, templates or code change"
    )

    inspect = command("inspect", "DATA [options]", "say how a log is read, and its counts")
    _add_settings(inspect, "data", "reading")
    inspect.add_argument("--json", action="store_true", help="print one JSON object")

    diff = command("diff", "OLD [NEW] [options]", "show which reported numbers and claims changed")
    diff.add_argument(
        "old", metavar="OLD", help="a numbers.json, a report's folder or index.html, or a git revision"
    )
    diff.add_argument("new", metavar="NEW", nargs="?", help="the same (default: the current report)")
    diff.add_argument("--rtol", type=float, default=0.0, metavar="X", help="ignore relative changes up to X")
    diff.add_argument("--atol", type=float, default=0.0, metavar="X", help="ignore absolute changes up to X")
    diff.add_argument(
        "--only", action="append", default=[], metavar="PATTERN", help="such as 'models.*.ndcg'; repeatable"
    )
    diff.add_argument("--all", action="store_true", help=f"show every change, not the top {MOST_NUMBERS}")
    diff.add_argument("--format", choices=FORMATS, default="text", help="(default: text)")

    split = command(
        "split", "DATA --out DIR [options]", "write the training and held-out files that a build uses"
    )
    _add_settings(split, "data", "reading")
    for name in ("split", "seed"):
        _add_setting(split, name)
    split.add_argument("--out", required=True, metavar="DIR", help="where train.csv and test.csv go")
    return top


def given_settings(arguments: Namespace) -> settings_file.Values:
    """Only those that were typed, so that the rest can come from recgraph.toml."""
    typed = {name: value for name, value in vars(arguments).items() if name in ABOUT and value is not None}
    if "recs" in typed:
        typed["recs"] = _named_files(typed["recs"])
    return settings_file.checked(typed, option_of)


def _add_settings(command: ArgumentParser, *groups: Group) -> None:
    for group in groups:
        section = command.add_argument_group(HEADINGS[group]) if group in HEADINGS else command
        for name in names_in(group):
            _add_setting(section, name)


def _add_setting(section: _ActionsContainer, name: str) -> None:
    about, default, option = ABOUT[name], DEFAULTS[name], option_of(name)
    if about.placeholder == "TABLE":  # only recgraph.toml and the library can spell one
        return
    if about.group == "data":
        section.add_argument(name, nargs="?", metavar=about.placeholder, help=about.help)
    elif default is True:
        section.add_argument(option, dest=name, action="store_false", default=None, help=about.help)
    else:
        section.add_argument(
            option,
            action="append" if isinstance(default, dict) else "store",
            type=_number_or_word if isinstance(default, int | float) else str,
            metavar=about.placeholder,
            help=about.help if default in (None, {}) else f"{about.help} (default: {default})",
        )


def _number_or_word(text: str) -> int | float | str:
    """A word is passed on: it may be `all`, and if not, the check of the setting says what is allowed."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def _named_files(pairs: list[str]) -> dict[str, str]:
    files: dict[str, str] = {}
    for pair in pairs:
        name, _, file = pair.partition("=")
        if not file:
            raise InputError(f"--recs takes NAME=FILE, such as als=lists.csv, not {pair!r}.")
        if name in files:
            raise InputError(f"--recs names {name!r} twice. Give each file a name of its own.")
        files[name] = file
    return files
