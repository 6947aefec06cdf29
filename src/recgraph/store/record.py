"""numbers.json: the part of `Findings` that is kept under version control and compared."""

import msgspec

from recgraph.errors import InputError
from recgraph.findings import Claims, Dataset, Findings, Numbers
from recgraph.findings.numbers import rounded
from recgraph.version import VERSION

FORMAT = 1  # adding a key needs no new format, since a reader skips keys that it does not know


class Record(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    version: str = "0.1.0"  # of the recgraph that wrote it. Only 0.1.0 did not record its version.
    dataset: Dataset
    settings: dict[str, int | float | str | None]
    numbers: Numbers
    claims: Claims


class _Format(msgspec.Struct):
    format: int


def record_of(findings: Findings) -> Record:
    return Record(
        version=VERSION,
        dataset=findings.dataset,
        settings=dict(findings.settings),
        numbers=rounded(findings.numbers),
        claims=findings.claims,
    )


def to_json(record: Record) -> str:
    """Write the record sorted and one value a line, so that git's own diff of it reads well."""
    return msgspec.json.format(msgspec.json.encode(record, order="sorted"), indent=1).decode() + "\n"


def from_json(text: bytes, name: str) -> Record:
    """Read a record of any format up to this one. `name` is what messages call the text."""
    try:
        version = msgspec.json.decode(text, type=_Format).format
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
