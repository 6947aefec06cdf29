"""How a log was read, as far as a report may say."""

from typing import Literal, TypeAlias

import msgspec

FilterOption: TypeAlias = Literal["keep", "events", "core", "hits"]


class Filter(msgspec.Struct, frozen=True):
    """One of the user's choices of rows, in the form that may be published."""

    option: FilterOption
    text: str  # "rating>=4", "StockCode!=<3 values>", "cart=3,view=1", "5"
    rows: int  # that failed it and no filter before it. Those that fail "hits" stay in the log


DoubtKind: TypeAlias = Literal[
    "kinds_alike",  # the column has `count` kinds of event, and all count alike
    "not_ratings",  # the column is not used as weights, since `rows` of its values are unlike ratings
    "counts_unused",  # the column is named like a count, and a count is never taken for a rating
    "not_times",  # the column is named like a time, but holds none
    "not_titles",  # the column is named like titles, but is no property of the item
    "titles_unread",  # the file of titles beside the log could not be used
    "gap_like_users",  # `count` ids such as -1 are read as users, though they may mark a gap
    "gap_like_items",
    "respelled_users",  # `count` ids are kept apart, though they differ only in case or by a final ".0"
    "respelled_items",
    "people",  # `count` items are people, and are shown by rank
    "test_unfiltered",  # the test file lacks this column of a filter, so its rows all stay
]


class Doubt(msgspec.Struct, frozen=True):
    """Something that the reader did which the log's owner may not expect. It quotes no cell."""

    kind: DoubtKind
    column: str = ""  # the header's name, or a position from 1
    rows: int = 0  # that it bears on
    count: int = 0


class Reading(msgspec.Struct, frozen=True):
    """How the log was read, as far as may be published: no path, no row, no user."""

    columns: dict[str, str]  # "user", "item", "weight", "time", "event" -> a name, or a position from 1
    # "named": by --weight or --events. "ignored": a column was found, but is unlike ratings.
    weights: Literal["none", "ratings", "named", "ignored"]
    origin: Literal["movielens", "sample", "own"]  # decides the default nouns and the citation
    rows: int = 0  # the events and all that was left out, in the log and its test file
    filters: tuple[Filter, ...] = ()  # in the order in which they apply
    doubts: tuple[Doubt, ...] = ()

    @property
    def conditions(self) -> dict[str, tuple[str, ...]]:
        """The texts of --keep and of --hits, for each of the two that was given."""
        texts = {
            option: tuple(each.text for each in self.filters if each.option == option)
            for option in ("keep", "hits")
        }
        return {option: given for option, given in texts.items() if given}
