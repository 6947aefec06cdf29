"""`Coded`: a column of text that holds each text once, so that Python looks at texts and not at rows."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice

import numpy as np

from recgraph.stats.arrays import Bools, Ints


@dataclass(frozen=True)
class Coded:
    """Row r holds `texts[codes[r]]`. The texts are in sorted order."""

    codes: Ints
    texts: list[str]

    @cached_property
    def are_digits(self) -> bool:
        """Whether no text holds anything else. Such ids need no cleaning, which can save seconds."""
        return "".join(self.texts).isdecimal()

    def at(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def rows_with(self, is_wanted: Callable[[str], object]) -> Bools:
        """Mark the rows whose text passes a test."""
        marks = np.fromiter(map(is_wanted, self.texts), np.bool_, len(self.texts))
        return marks[self.codes] if marks.any() else np.zeros(len(self.codes), np.bool_)

    def only(self, rows: Bools) -> "Coded":
        """Return the marked rows, with only the texts that they use."""
        if rows.all():
            return self
        codes = self.codes[rows]
        is_used = np.zeros(len(self.texts), np.bool_)
        is_used[codes] = True
        new_codes = np.cumsum(is_used, dtype=np.int32) - 1
        return Coded(new_codes[codes], list(compress(self.texts, is_used)))

    def respelled(self, texts: list[str]) -> "Coded":
        """Return the same rows with other texts in place of these, merged where equal, in sorted order."""
        if all(map(operator.lt, texts, islice(texts, 1, None))):
            return Coded(self.codes, texts)
        distinct = sorted(dict.fromkeys(texts))  # not a set, whose order would slow the sort
        numbers = {text: number for number, text in enumerate(distinct)}
        return Coded(np.array([numbers[text] for text in texts], np.int32)[self.codes], distinct)
