"""How a record's values are written: plainly, and so that a name stays text in Markdown and in LaTeX."""

import json
import re
from datetime import datetime, timedelta

from recgraph.diff.keys import Value
from recgraph.findings.numbers import DIGITS
from recgraph.text import count, date, fixed, printable, significant, with_margin

# Letters, digits and the signs used in numbers. Markdown turns none of these into markup, links or mentions.
_HARMLESS = re.compile(r"([^\W_]|[ ,%()±−+/-]|(?<=\d)\.(?=\d)|(?<=nDCG)@)*")
_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # or the \\ before a row would read them as its options
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r'\texttt{"}',
    "±": r"$\pm$",
    "−": "$-$",
    "β": r"$\beta$",
}


def in_full(value: Value | datetime) -> str:
    """Write a value on one line, with all the digits that numbers.json keeps."""
    if isinstance(value, str):
        return printable(value).replace("\n", r"\n")
    if isinstance(value, datetime):
        return str(value.replace(tzinfo=None))
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    written = f"{value:,}" if isinstance(value, int) else f"{value:,.{DIGITS}g}"
    return written.replace("-", "−")


def for_reading(value: Value | datetime, margin: float | None = None) -> str:
    """Write a value with its margin and to the margin's decimals, or else to three significant digits.

    A count is written in full and with no margin, and a time as its day.
    """
    if isinstance(value, datetime):
        return date(value.timestamp())
    if isinstance(value, bool) or not isinstance(value, int | float):
        return in_full(value)
    if isinstance(value, int):
        return count(value)
    if margin is None:
        return significant(value)
    if margin < 0.5:
        return with_margin(value, margin)
    decimals = 1 if margin < 10 else 0
    return f"{fixed(value, decimals)} ± {fixed(margin, decimals)}"


def step(old: Value | datetime, new: Value | datetime) -> str:
    """Write how far a number moved: `+60 (+0.06%)`, or a time: `+3 days`. Other values give no text."""
    if isinstance(old, datetime) and isinstance(new, datetime):
        days = _signed((new - old) / timedelta(days=1))
        return f"{days} day" if days[1:] == "1" else f"{days} days"
    if not isinstance(old, int | float) or not isinstance(new, int | float):
        return ""
    size = _signed(new - old)
    return f"{size} ({_signed(100 * (new - old) / abs(old))}%)" if old else size


def in_markdown(text: str) -> str:
    """Write one line of text so that Markdown shows it as it is: bare where that is safe, else as code."""
    if _HARMLESS.fullmatch(text):
        return text
    if not re.search(r"[`|\\]", text):
        return f"`{text}`"
    return "<code>" + re.sub(r"[\W_]", lambda sign: f"&#{ord(sign[0])};", text) + "</code>"


def in_latex(text: str) -> str:
    """Write one line of text so that LaTeX shows it as it is."""
    escaped = text.translate(str.maketrans(_LATEX))
    return re.sub(r"-(?=-)", "-{}", escaped)  # two hyphens would become a dash


def _signed(number: float) -> str:
    written = f"{number:+,.0f}" if abs(number) >= 10 else f"{number:+.2g}"
    return written.replace("-", "−")
