"""The formats that need Markdown's escapes. The others are in text.py."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from recgraph import text as formats

_ACTIVE = re.compile(
    r"""[\\`*{}\[\]<>&|$~#!"@^\x00-\x1f]"""  # what Markdown, GitHub or HTML would act on anywhere
    r"|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])"  # an underscore, unless inside a word
    r"|^([-+=]|\d(?=\d*[.)]( |$)))"  # what would start a list or a rule
    r"|:(?=\S)|(?<=www)\."  # what GitHub would make a link or an emoji
)


def text(value: object) -> Markup:
    """Markdown that shows the value as it is. Backslashes would not do: renderers differ on them."""
    if isinstance(value, Markup):
        return value
    written = formats.UNDEFINED if value is None else str(value)
    return Markup(_ACTIVE.sub(lambda match: f"&#{ord(match[0])};", written))


def listed(values: Iterable[object], conjunction: str = "and", around: str = "") -> Markup:
    """Join values as `a, b and c`, each escaped and between the Markdown marks in `around`."""
    return Markup(formats.listed((f"{around}{text(value)}{around}" for value in values), conjunction))


def shortened(title: str, width: int = 80) -> str:
    """Shorten a title to what suits a sentence."""
    return formats.shortened(title, width)


def titled(title: str) -> Markup:
    """Show a title, shortened if it is long, and then with its full text on hover."""
    short = shortened(title)
    if short == formats.one_line(title):
        return text(short)
    return Markup(f'<span title="{text(title)}">{text(short)}</span>')


def upper_first(value: object) -> Markup:
    """Capitalise the first letter, and keep the Markdown that a macro gave."""
    return Markup(formats.upper_first(str(text(value))))
