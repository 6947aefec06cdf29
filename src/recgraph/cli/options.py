"""The command line's grammar. The options of `build`, `inspect` and `split` come from `Settings`."""

from argparse import ArgumentParser, Namespace, _ActionsContainer
from contextlib import suppress
from typing import NoReturn

from recgraph import __doc__ as description
from recgraph.diff.printing import FORMATS, MOST_NUMBERS
from recgraph.errors import InputError
from recgraph.settings import ABOUT, DEFAULTS, Group, names_in, option_of
from recgraph.validation import Values, checked
from recgraph.version import VERSION

HEADINGS: dict[Group, str] = {
    "reading": "reading the log (a COLUMN is a name, or a position from 1)",
    "measuring": "measuring",
    "article": "the article",
    "running": "running",
}
EXIT_STATUS = "Exit status: 0 done; 1 a change was found; 2 bad input or usage; 3 recgraph itself failed."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def parser() -> ArgumentParser:
    top = _Parser(prog="recgraph", description=description, epilog=EXIT_STATUS, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"recgraph {VERSION}")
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


def given_settings(arguments: Namespace) -> Values:
    """Return only the settings that were typed, so that the rest can come from recgraph.toml."""
    typed = {name: value for name, value in vars(arguments).items() if name in ABOUT and value is not None}
    if "recs" in typed:
        typed["recs"] = _pairs("recs", typed["recs"], example="als=lists.csv")
    if "events" in typed:
        weights = _pairs("events", ",".join(typed["events"]).split(","), example="view=1,purchase=5")
        typed["events"] = {kind: _number_or_word(weight) for kind, weight in weights.items()}
    if "grid" in typed:
        grid = _pairs("grid", typed["grid"], example="svd.rank=4,16")
        typed["grid"] = {key: [_number_or_word(text) for text in grid[key].split(",")] for key in grid}
    return checked(typed, option_of)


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
            action="append" if isinstance(default, dict | tuple) else "store",
            type=_number_or_word if isinstance(default, int | float) else str,
            metavar=about.placeholder,
            help=about.help if default in (None, {}, ()) else f"{about.help} (default: {default})",
        )


def _number_or_word(text: str) -> int | float | str:
    """Read a number such as 4, 0.5 or 1/32. A word is passed on: it may be `all`, or else is refused."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    with suppress(ValueError, ArithmeticError):
        numerator, denominator = text.split("/")
        return int(numerator) / int(denominator)
    return text


def _pairs(name: str, texts: list[str], example: str) -> dict[str, str]:
    """Read texts of the form KEY=VALUE into a table."""
    option = option_of(name)
    table: dict[str, str] = {}
    for text in texts:
        key, _, value = text.partition("=")
        key = key.strip()
        if not key or not value:
            raise InputError(f"{option} takes {ABOUT[name].placeholder}, such as {example}, not {text!r}.")
        if key in table:
            raise InputError(f"{option} names {key!r} twice. Name each once.")
        table[key] = value
    return table
