"""numbers.json: the part of `Findings` that is kept under version control and compared."""

import json
import math

import msgspec

from recgraph.errors import InputError
from recgraph.findings import Claims, Dataset, Findings, Number, Numbers

FORMAT = 1
DIGITS = 7


class Record(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    dataset: Dataset
    settings: dict[str, int | float | str | None]
    numbers: Numbers
    claims: Claims


class _Version(msgspec.Struct):
    format: int


def record_of(findings: Findings) -> Record:
    return Record(
        dataset=findings.dataset,
        settings=dict(findings.settings),
        numbers={key: _rounded(number) for key, number in findings.numbers.items()},
        claims=findings.claims,
    )


def to_json(record: Record) -> str:
    """Sorted and one value a line, so that git's own diff of it reads well."""
    return json.dumps(msgspec.to_builtins(record), indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def from_json(text: bytes, name: str) -> Record:
    """`name` is what messages call the text."""
    try:
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT:
            raise InputError(
                f"{name} has format {version}, and this recgraph reads up to {FORMAT}. Upgrade recgraph."
            )
        return msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{name} does not hold a report's numbers ({error}). "
            "Name the numbers.json or index.html that a build wrote."
        ) from error


def _rounded(number: Number) -> Number:
    if not isinstance(number, float):
        return number
    return float(f"{number:.{DIGITS}g}") + 0.0 if math.isfinite(number) else None  # −0.0 + 0.0 is 0.0
