"""Ids are text. This module cleans them, numbers them, and matches them between files."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice
from unicodedata import normalize

import numpy as np

from recgraph.stats.arrays import Bools, Ints

PADDING = " \t\n\r\0\xa0\u200b\u3000\ufeff"
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)[.,]0+")
_GROUPED_OR_WORD = re.compile(r"0|[1-9]\d{0,2}(?:([,.'\s])\d{3}(?:\1\d{3})*)?|\D*")
_GROUP_MARK = re.compile(r"(?<=\d)\D")
_FRACTION = re.compile(r"-?\d+[.,]\d*[1-9]\d*")


@dataclass(frozen=True)
class Coded:
    """A column of text: row r holds texts[codes[r]]."""

    codes: Ints
    texts: list[str]

    @cached_property
    def are_digits(self) -> bool:
        """Such ids need no cleaning, which saves seconds where there are millions."""
        return "".join(self.texts).isdecimal()

    def rows_with(self, chosen: Callable[[str], object]) -> Bools:
        marks = np.fromiter(map(chosen, self.texts), np.bool_, len(self.texts))
        return marks[self.codes] if marks.any() else np.zeros(len(self.codes), np.bool_)

    def at(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def only(self, rows: Bools) -> "Coded":
        if rows.all():
            return self
        codes = self.codes[rows]
        used = np.zeros(len(self.texts), np.bool_)
        used[codes] = True
        return Coded((np.cumsum(used, dtype=np.int32) - 1)[codes], list(compress(self.texts, used)))


def tidied(column: Coded) -> Coded:
    """Ids without what saving added: padding, accents stored apart from their letters, thousands marks."""
    if column.are_digits:
        return column
    texts = [normalize("NFC", text.strip(PADDING).replace("\xa0", " ")) for text in column.texts]
    # Only in a column that is numbers throughout, and where 5.000 cannot be 5 with three decimals.
    if all(map(_GROUPED_OR_WORD.fullmatch, texts)) and not all(
        text.endswith(".000") for text in texts if text
    ):
        texts = [_GROUP_MARK.sub("", text) for text in texts]
    return Coded(column.codes, texts)


def in_text_order(column: Coded) -> Coded:
    """Each text once, numbered in sorted order."""
    if all(map(operator.lt, column.texts, islice(column.texts, 1, None))):
        return column
    texts = sorted(dict.fromkeys(column.texts))
    numbers = {text: number for number, text in enumerate(texts)}
    return Coded(np.array([numbers[text] for text in column.texts], np.int32)[column.codes], texts)


def without_points(column: Coded) -> Coded:
    """17850.0 as 17850: one gap in a column makes pandas write all of it that way.

    Not where the point may mean something: beside 17850 itself, or beside an id such as 1.5.
    """
    if column.are_digits or any(map(_FRACTION.fullmatch, column.texts)):
        return column
    bare = list(map(without_point, column.texts))
    return Coded(column.codes, bare) if len(set(bare)) == len(set(column.texts)) else column


def without_point(text: str) -> str:
    return match[1] if (match := _WHOLE_WITH_POINT.fullmatch(text)) else text


def numbers_among(texts: Sequence[str], known: Sequence[str]) -> Ints:
    """Each text's place among the known ids, or -1. Where there is no exact match, 7.0 matches 7."""
    numbers = {without_point(text): number for number, text in enumerate(known) if text.endswith("0")}
    numbers.update(zip(known, range(len(known)), strict=True))
    found = (numbers[text] if text in numbers else numbers.get(without_point(text), -1) for text in texts)
    return np.fromiter(found, np.int32, len(texts))


def joined(log: Coded, test: Coded) -> Coded:
    """The rows of both, where an id of the test file is spelled as the log spells it."""
    numbers = numbers_among(test.texts, log.texts).tolist()
    texts = [
        log.texts[number] if number >= 0 else text for number, text in zip(numbers, test.texts, strict=True)
    ]
    codes = np.concatenate([log.codes, test.codes + np.int32(len(log.texts))])
    return in_text_order(Coded(codes, log.texts + texts))
