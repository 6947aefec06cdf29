"""Ids are text. These functions remove what saving added, find those that mark a gap, and match them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress
from unicodedata import normalize

import numpy as np

from recgraph.data.columns.cells import Coded
from recgraph.data.spelling.numerals import EXACT_BELOW, FRACTION
from recgraph.spreadsheet import unguarded
from recgraph.stats.arrays import Bools, Ints, counts_of

PADDING = " \t\n\r\0\xa0\u200b\u3000\ufeff"
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)[.,]0+")
_GROUPED_OR_WORD = re.compile(r"0|[1-9]\d{0,2}([,.'\s]\d{3})*|\D*")
_GROUP_MARK = re.compile(r"(?<=\d)\D")
# As NumPy saves 101: 1.010000000000000000e+02. With that many decimals, no digit of the id is lost.
_IN_FULL_WITH_EXPONENT = re.compile(r"-?\d\.\d{16,}[eE]\+\d\d")
# Never an id or a title.
EMPTY = frozenset(["", "\\N", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#NULL!", "<NA>"])
# Never a user, though a film may be called Unknown. Na and Nan are given names, so there case matters.
_GAP_WORD = re.compile(
    r"NA|NaN|NAN|nan|(?i:[(<]?(n/a|null|none|not set|undefined|unknown|anonymous|guest)[)>]?)|[-?]"
)
_GAP_NUMBER = r"(0[0-]*|-1)([.,]0+)?"  # 00000000-0000-... is the empty UUID
_SUSPECT = re.compile("|".join([_GAP_NUMBER, _GAP_WORD.pattern, *map(re.escape, sorted(EMPTY))]))
LEAST_ROWS, LEAST_LEAD = 100, 5


def tidied(ids: Coded) -> Coded:
    """Remove what saving added to ids: padding, an apostrophe that guards a formula, and thousands marks."""
    if ids.are_digits:
        return ids
    texts, whole = [text.strip(PADDING) for text in ids.texts], "".join(ids.texts)
    if not whole.isascii() or "'" in whole or "+" in whole:  # or else there is no more to do, id by id
        texts = list(map(tidied_text, texts))
    if have_thousands_marks(texts):
        texts = [_GROUP_MARK.sub("", text) for text in texts]
    return ids.respelled(texts)


def tidied_text(text: str) -> str:
    """Tidy one id as far as that does not depend on the others. An accent is joined to its letter."""
    text = normalize("NFC", unguarded(text.strip(PADDING)).replace("\xa0", " "))
    number = float(text) if _IN_FULL_WITH_EXPONENT.fullmatch(text) else np.nan
    return str(int(number)) if number.is_integer() and abs(number) < EXACT_BELOW else text


def have_thousands_marks(texts: Sequence[str]) -> bool:
    """Tell whether every number among the texts is grouped in threes, and by the same mark."""
    if not all(map(_GROUPED_OR_WORD.fullmatch, texts)):
        return False
    marks = {mark for text in texts for mark in _GROUP_MARK.findall(text)}
    are_decimals = all(text.endswith(".000") for text in texts if text)  # 5.000 may be 5
    return len(marks) == 1 and not are_decimals


def without_points(ids: Coded) -> Coded:
    """Turn 17850.0 into 17850: one gap in a column makes pandas write all of it that way.

    The points stay where they may mean something: beside 17850 itself, or beside an id such as 1.5.
    """
    bare = bare_texts(ids)
    stay = bare == ids.texts or len(set(bare)) < len(bare) or any(map(FRACTION.fullmatch, ids.texts))
    return ids if stay else ids.respelled(bare)


def bare_texts(ids: Coded) -> list[str]:
    """Return each text without any final .0."""
    return list(map(without_point, ids.texts)) if ids.has_decimals else ids.texts


def without_point(text: str) -> str:
    """Turn 17850.0 into 17850, and leave any other text as it is."""
    return match[1] if (match := _WHOLE_WITH_POINT.fullmatch(text)) else text


def numbers_among(texts: Sequence[str], known: Sequence[str]) -> Ints:
    """Return each text's place among the known ids, or -1. Failing an exact match, 7.0 matches 7."""
    numbers = {without_point(text): number for number, text in enumerate(known) if text.endswith("0")}
    numbers.update(zip(known, range(len(known)), strict=True))
    found = (numbers[text] if text in numbers else numbers.get(without_point(text), -1) for text in texts)
    return np.fromiter(found, np.int32, len(texts))


def joined(log: Coded, test: Coded) -> Coded:
    """Return the rows of both, with each id of the test file spelled as the log spells it."""
    numbers = numbers_among(test.texts, log.texts).tolist()
    own = without_points(Coded(np.arange(len(test.texts)), test.texts))
    texts = log.texts + [log.texts[known] if known >= 0 else own.at(at) for at, known in enumerate(numbers)]
    codes = np.concatenate([log.codes, test.codes + np.int32(len(log.texts))])
    return Coded(codes, texts).respelled(texts)


def suspects_among(ids: Coded) -> dict[int, str]:
    """Return the texts that look like gaps, by their codes."""
    # Of millions of numbers only zeros and the empty cell can be, and those sort first.
    texts = ids.texts[: bisect_left(ids.texts, "1")] if ids.are_digits else ids.texts
    return dict(compress(enumerate(texts), map(_SUSPECT.fullmatch, texts)))


def gaps_among(ids: Coded, side: str, kept: Bools, known: Coded | None) -> set[str]:
    """Return the texts that mark a gap in a column of users or of items.

    A word such as NULL is never a user. Otherwise a suspect must stand out: on a hundred rows, and on five
    times as many as any real id. An id that is `known` from the log is no gap in its test file.
    """
    suspects = suspects_among(ids)
    if not suspects:
        return set()
    counts = counts_of(ids.codes[kept], len(ids.texts))
    busiest = np.delete(counts, list(suspects)).max(initial=0)
    known_ids = known.texts if known else []
    return {
        text
        for code, text in suspects.items()
        if text in EMPTY
        or (side == "user" and _GAP_WORD.fullmatch(text))
        or (busiest and counts[code] >= max(LEAST_ROWS, LEAST_LEAD * busiest) and text not in known_ids)
    }
