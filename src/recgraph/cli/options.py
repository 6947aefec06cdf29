"""The command line's grammar. The options of the commands that read a log come from `Settings`."""

from argparse import ArgumentParser, Namespace, _ActionsContainer
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from recgraph import __doc__ as description
from recgraph.catalogue import AUDIENCES, MODELS
from recgraph.errors import InputError
from recgraph.settings import ABOUT, DEFAULTS, Group, names_in, option_of
from recgraph.settings.validation import Values, checked
from recgraph.text import upper_first
from recgraph.version import VERSION

HEADINGS: dict[Group, str] = {
    "reading": "reading the log (a COLUMN is a name, or a position from 1)",
    "measuring": "measuring",
    "article": "the article",
    "running": "running",
}
A_REPORT = "a numbers.json, a report's folder or index.html, or a git revision"
EXIT_STATUS = "Exit status: 0 done; 1 a change was found; 2 bad input or usage; 3 recgraph itself failed."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{upper_first(message)}. See `{self.prog} --help`.")


def parsed(words: Sequence[str]) -> Namespace:
    """Read a command line. Only its own command's options are declared, which keeps a rebuild quick."""
    top = _Parser(prog="recgraph", description=description, epilog=EXIT_STATUS, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"recgraph {VERSION}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, usage, purpose, declare in (
        ("build", "[DATA]", "measure a log and write its article", _declare_build),
        ("inspect", "DATA", "say how a log is read, and its counts", _declare_inspect),
        ("split", "DATA --out DIR", "write the training and held-out files of a build", _declare_split),
        ("recommend", "DATA --out FILE", "write lists from the advised model", _declare_recommend),
        ("diff", "OLD [NEW]", "show what changed between two reports, and what is noise", _declare_diff),
        ("table", "REPORT...", "show several reports side by side", _declare_table),
    ):
        command = commands.add_parser(
            name,
            usage=f"%(prog)s {usage} [options]",
            help=purpose,
            description=f"{upper_first(purpose)}.",
            allow_abbrev=False,
        )
        if name in words:
            declare(command)
    return top.parse_args(words)


def _declare_build(build: ArgumentParser) -> None:
    build.epilog = "Settings can also stand in recgraph.toml. With no DATA there either, it is ml-1m."
    _add_settings(build, "data", *HEADINGS)
    mode = build.add_mutually_exclusive_group()
    _add_flag(mode, "--check", "write nothing; exit 1 if numbers.json is out of date")
    _add_flag(mode, "--watch", "rebuild when data, settings, templates or code change")


def _declare_inspect(inspect: ArgumentParser) -> None:
    _add_settings(inspect, "data", "reading")
    _add_flag(inspect, "--json", "print one JSON object")


def _declare_split(split: ArgumentParser) -> None:
    _add_settings(split, "data", "reading")
    for name in ("split", "cut", "seed"):
        _add_setting(split, name)
    split.add_argument("--out", required=True, metavar="DIR", help="where train.csv and test.csv go")


def _declare_recommend(recommend: ArgumentParser) -> None:
    recommend.add_argument("--out", required=True, metavar="FILE", help="a .csv, .parquet or .jsonl file")
    recommend.add_argument(
        "--for",
        dest="audience",
        choices=AUDIENCES,
        default="users",
        help="a list for each user (the default), for each item, for newcomers, or of each user's own items",
    )
    recommend.add_argument(
        "--exclude", action="append", default=[], metavar="ITEM,...", help="never list these ids; repeatable"
    )
    models = ", ".join(MODELS)
    recommend.add_argument(
        "--model", metavar="KEY", help=f"in place of the advised model: {models}, or a plugin's"
    )
    _add_setting(recommend, "scheduler")
    _add_settings(recommend, "data", "reading", "measuring")


def _declare_diff(diff: ArgumentParser) -> None:
    from recgraph.diff import printing

    diff.add_argument("old", metavar="OLD", help=A_REPORT)
    diff.add_argument("new", metavar="NEW", nargs="?", help="the same (default: the current report)")
    _add_flag(diff, "--significant", "show, and exit 1 for, only the headlines that noise does not explain")
    diff.add_argument("--rtol", type=float, default=0.0, metavar="X", help="ignore relative changes up to X")
    diff.add_argument("--atol", type=float, default=0.0, metavar="X", help="ignore absolute changes up to X")
    _add_only(diff)
    _add_flag(diff, "--all", f"show every change, not the top {printing.MOST_NUMBERS}")
    diff.add_argument("--format", choices=printing.FORMATS, default="text", help="(default: text)")


def _declare_table(table: ArgumentParser) -> None:
    from recgraph.diff import table_formats

    table.add_argument("reports", metavar="REPORT", nargs="+", help=A_REPORT)
    _add_only(table)
    _add_flag(table, "--models", "give a row for each model and a column for each report, the best in bold")
    table.add_argument("--metric", metavar="NAME", help="what --models shows, such as recall (default: ndcg)")
    table.add_argument(
        "--format", choices=table_formats.FORMATS, default="markdown", help="(default: markdown)"
    )


def _add_flag(section: _ActionsContainer, option: str, purpose: str) -> None:
    section.add_argument(option, action="store_true", help=purpose)


def _add_only(command: ArgumentParser) -> None:
    purpose = "take these keys, such as 'models.*.ndcg'; repeatable"
    command.add_argument("--only", action="append", default=[], metavar="PATTERN", help=purpose)


def given_settings(arguments: Namespace) -> Values:
    """Return only the settings that were typed, so that the rest can come from recgraph.toml."""
    typed = {name: value for name, value in vars(arguments).items() if name in ABOUT and value is not None}
    if "recs" in typed:
        typed["recs"] = _pairs("recs", typed["recs"], example="als=lists.csv")
    if "events" in typed:
        weights = _pairs("events", ",".join(typed["events"]).split(","), example="view=1,purchase=5")
        typed["events"] = {kind: _number_or_word(weight) for kind, weight in weights.items()}
    if "figures" in typed:
        typed["figures"] = ",".join(typed["figures"])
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
    if about.placeholder == "TABLE":  # a table can be given only in recgraph.toml or the library
        return
    if about.group == "data":
        section.add_argument(name, nargs="?", metavar=about.placeholder, help=about.help)
    elif default is True:
        section.add_argument(option, dest=name, action="store_false", default=None, help=about.help)
    else:
        section.add_argument(
            option,
            dest=name,
            action="append" if isinstance(default, dict | tuple) else "store",
            type=_number_or_word if isinstance(default, int | float) else str,
            metavar=about.placeholder,
            help=about.help if default in (None, {}, ()) else f"{about.help} (default: {default})",
        )


def _number_or_word(text: str) -> int | float | str:
    """Read a number such as 4, 0.5 or 1/32. Other text, such as `all`, is left to be validated later."""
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
