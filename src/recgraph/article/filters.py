"""How numbers and users' text are written. None of them rounds a value into a falsehood, such as 100%."""

import math
import re
from collections.abc import Iterable

from markupsafe import Markup

from recgraph.findings import Number

UNDEFINED = "n/a"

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
    written = UNDEFINED if value is None else str(value)
    return Markup(_ACTIVE.sub(lambda match: f"&#{ord(match[0])};", written))


def fixed(value: Number, decimals: int) -> str:
    return UNDEFINED if value is None else f"{float(value):z,.{decimals}f}".replace("-", "−")


def truncated(value: Number, decimals: int) -> str:
    """Rounded down, for a value that the prose says is under a limit."""
    return fixed(value and math.floor(value * 10**decimals) / 10**decimals, decimals)


def count(value: Number) -> str:
    """In full: a median of 123.5 stays 123.5."""
    return fixed(value, 1).removesuffix(".0")


def plain(value: float) -> str:
    """A setting, as one would type it."""
    return f"{value:,.12g}"


def significant(value: Number, digits: int = 3) -> str:
    """To that many significant digits, but never rounding a whole number's."""
    if not value:
        return count(value)
    magnitude = math.floor(math.log10(abs(float(f"{value:.{digits}g}"))))
    return fixed(value, max(digits - 1 - magnitude, 0))


def score(value: Number) -> str:
    """A metric between 0 and 1: three decimals, or four where three would show a single digit."""
    if value and abs(value) < 0.00005:
        return significant(value, 1)
    return fixed(value, 4 if value and abs(value) < 0.01 else 3)


def with_margin(value: float, margin: float) -> str:
    """Both to the same decimals, enough to show the margin."""
    decimals = max(len(score(each).partition(".")[2]) for each in (value, 10 * margin))
    return f"{fixed(value, decimals)} ± {fixed(margin, decimals)}"


def mean_degree(value: Number) -> str:
    return count(value) if value is None or abs(value) < 100 else fixed(value, 0)


def percent(share: Number) -> str:
    if share is None:
        return UNDEFINED
    if 0 < share < 0.0005:
        return f"{significant(100 * share, 1)}%"
    if 0.9995 <= share < 1:
        return f"{100 - float(significant(100 * (1 - share), 1)):.10g}%"
    return (count(100 * share) if share < 0.1 or share > 0.99 else fixed(100 * share, 0)) + "%"


def listed(values: Iterable[object], conjunction: str = "and", around: str = "") -> Markup:
    """`a, b and c`, with semicolons where the values hold commas."""
    plain = [text(value) for value in values]
    parts = [f"{around}{each}{around}" for each in plain]
    separator = "; " if any("," in each for each in plain) else ", "
    return Markup(f" {conjunction} ".join(filter(None, [separator.join(parts[:-1]), *parts[-1:]])))


def shortened(title: str, width: int = 80) -> str:
    return title if len(title) <= width else title[: width - 1].rstrip() + "…"


def with_article(noun: str) -> str:
    """`an item`, `a user`."""
    return f"an {noun}" if re.match(r"(?i)(?!us[ae]|uni|eu|url)[aeiou]|hour", noun) else f"a {noun}"


def upper_first(value: object) -> Markup:
    """Unlike Jinja's `capitalize`, it leaves the other letters alone."""
    written = text(value)
    return Markup(f"{written[:1].upper()}{written[1:]}")
