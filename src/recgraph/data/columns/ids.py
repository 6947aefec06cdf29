"""Ids are text. These functions remove what saving added to them, and match them between files."""

import re
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from recgraph.data.columns.coded import Coded
from recgraph.data.spelling.numerals import EXACT_BELOW, is_fraction
from recgraph.spreadsheet import unguarded
from recgraph.stats.arrays import Ints

PADDING = " \t\n\r\0\xa0\u200b\u3000\ufeff"
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)[.,]0+")
_GROUPED_OR_WORD = re.compile(r"0|[1-9]\d{0,2}([,.'\s]\d{3})*|\D*")
_GROUP_MARK = re.compile(r"(?<=\d)\D")
# As NumPy saves 101: 1.010000000000000000e+02. With that many decimals, no digit of the id is lost.
_IN_FULL_WITH_EXPONENT = re.compile(r"-?\d\.\d{16,}[eE]\+\d\d")


def tidied(ids: Coded) -> Coded:
    """Remove what saving added to ids: padding, an apostrophe that guards a formula, and thousands marks."""
    if ids.are_digits:
        return ids
    texts = list(map(tidied_text, ids.texts))
    if have_thousands_marks(texts):
        texts = [_GROUP_MARK.sub("", text) for text in texts]
    return ids.respelled(texts)


def tidied_text(text: str) -> str:
    """Tidy one id as far as that does not depend on the others. An accent is joined to its letter."""
    text = normalize("NFC", unguarded(text.strip(PADDING)).replace("\xa0", " "))
    if _IN_FULL_WITH_EXPONENT.fullmatch(text):
        number = float(text)
        if number.is_integer() and abs(number) < EXACT_BELOW:
            return str(int(number))
    return text


def have_thousands_marks(texts: Sequence[str]) -> bool:
    """Tell whether every number among the texts is grouped in threes, and by the same mark."""
    if not all(map(_GROUPED_OR_WORD.fullmatch, texts)):
        return False
    marks = {mark for text in texts for mark in _GROUP_MARK.findall(text)}
    are_decimals = all(text.endswith(".000") for text in texts if text)  # 5.000 may be 5
    return len(marks) == 1 and not are_decimals


def without_points(ids: Coded) -> Coded:
    """Turn 17850.0 into 17850: one gap in a column makes pandas write all of it that way."""
    return ids if ids.are_digits else ids.respelled(_without_points(ids.texts))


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
    own_spellings = test.texts if test.are_digits else _without_points(test.texts)
    texts = log.texts + [
        log.texts[number] if number >= 0 else text
        for number, text in zip(numbers, own_spellings, strict=True)
    ]
    codes = np.concatenate([log.codes, test.codes + np.int32(len(log.texts))])
    return Coded(codes, texts).respelled(texts)


def _without_points(texts: list[str]) -> list[str]:
    """Remove the points, unless they may mean something: beside 17850 itself, or beside an id such as 1.5."""
    bare = list(map(without_point, texts))
    are_meaningful = bare != texts and (len(set(bare)) < len(bare) or any(map(is_fraction, texts)))
    return texts if are_meaningful else bare
