"""The formats that only the article uses, or that need Markdown's escapes. The others are in text.py."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from recgraph import text as formats

_ACTIVE = re.compile(
    r"""[\\`*{}\[\]<>&|$~#!"@^\x00-\x1f]"""  # what Markdown, GitHub or HTML would act on anywhere
    r"|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])"  # an underscore, unless inside a word
    r"|^([-+=]|\d(?=\d*[.)]( |$)))"  # what would start a list or a rule
    r"|:(?=\S)|(?<=www)\."  # what GitHub would make a link or an emoji
)
_UNITS = {"day": 1, "hour": 1 / 24, "minute": 1 / 1440}  # in days


def text(value: object) -> Markup:
    """Escape a value for Markdown, with character references, since renderers differ on backslashes."""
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


def per_hundred(share: float) -> str:
    """Write a share as a count in 100, with a decimal only near either end: `0.4`, `56`, `99.6`."""
    if 0.02 <= abs(share) <= 0.99:
        return formats.fixed(100 * share, 0)
    return formats.percent(share).removesuffix("%")


def range_per_hundred(shares: Sequence[float]) -> str:
    """Write two shares as a range in 100, both with the decimals that either needs: `0.8 to 8.0`."""
    return " to ".join(dict.fromkeys(formats.fixed(100 * share, _decimals_for(shares)) for share in shares))


def pair_per_hundred(shares: Sequence[float]) -> list[str]:
    """Write two shares as counts in 100, whole unless that misstates their gap by over a quarter."""
    first, second = (100 * share for share in shares)
    gap, whole_gap = first - second, round(first) - round(second)
    decimals = max(_decimals_for(shares), 1 if abs(whole_gap - gap) > abs(gap) / 4 else 0)
    return [formats.fixed(count, decimals) for count in (first, second)]


def _decimals_for(shares: Sequence[float]) -> int:
    return max(len(per_hundred(share).partition(".")[2]) for share in shares)


def duration(days: float) -> str:
    """Write some days roughly, in the longest unit that rounds to two or more: `9 minutes`, `5 days`."""
    unit, length = next((each for each in _UNITS.items() if days >= 1.5 * each[1]), ("second", 1 / 86_400))
    return formats.counted(max(round(days / length), 1), unit)


def upper_first(value: object) -> Markup:
    """Capitalise the first letter, and keep the Markdown that a macro gave."""
    return Markup(formats.upper_first(str(text(value))))
