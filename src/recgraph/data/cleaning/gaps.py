"""Ids that stand for no one and for nothing: an empty cell, `NULL`, `guest`, `-1`."""

import re
from bisect import bisect_left
from collections.abc import Collection
from itertools import compress

import numpy as np

from recgraph.data.columns.coded import Coded
from recgraph.stats.arrays import Bools

# Never an id or a title.
EMPTY = frozenset(["", "\\N", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#NULL!", "<NA>"])
# Never a user, though a film may be called Unknown. Na and Nan are given names, so there case matters.
_GAP_WORD = re.compile(
    r"NA|NaN|NAN|nan|(?i:[(<]?(n/a|null|none|not set|undefined|unknown|anonymous|guest)[)>]?)|[-?]"
)
_GAP_NUMBER = r"(0[0-]*|-1)([.,]0+)?"  # 00000000-0000-... is the empty UUID
_SUSPECT = re.compile("|".join([_GAP_NUMBER, _GAP_WORD.pattern, *map(re.escape, sorted(EMPTY))]))
LEAST_ROWS, LEAST_LEAD = 100, 5


def suspects_among(ids: Coded) -> dict[int, str]:
    """Return the texts that look like gaps, by their codes."""
    # Of millions of numbers only zeros and the empty cell can be, and those sort first.
    texts = ids.texts[: bisect_left(ids.texts, "1")] if ids.are_digits else ids.texts
    return dict(compress(enumerate(texts), map(_SUSPECT.fullmatch, texts)))


def gaps_among(ids: Coded, side: str, kept: Bools, known_ids: Collection[str] = ()) -> frozenset[str]:
    """Return the texts that mark a gap in a column of users or of items.

    A word such as NULL is never a user. Otherwise a suspect must stand out: on a hundred rows, and on five
    times as many as any real id. One of the `known_ids` is no suspect.
    """
    suspects = suspects_among(ids)
    if not suspects:
        return frozenset()
    counts = np.bincount(ids.codes[kept], minlength=len(ids.texts))
    busiest = np.delete(counts, list(suspects)).max(initial=0)
    return frozenset(
        text
        for code, text in suspects.items()
        if text in EMPTY
        or (side == "user" and _GAP_WORD.fullmatch(text))
        or (busiest and counts[code] >= max(LEAST_ROWS, LEAST_LEAD * busiest) and text not in known_ids)
    )
