"""What a blend is asked, to learn its weights or to be tested: some histories, and what followed each."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recgraph.models.blend.loops import Spans, Timelines
from recgraph.models.blend.timelines import ByUser, places_in
from recgraph.ranking.stream import Stream
from recgraph.stats.arrays import Floats, Ints, counts_of, row_lengths
from recgraph.stats.hashing import Hashes, quick_hashes, scrambled

MOST_QUESTIONS = 4_000
MOST_OF_A_USER = 10


@dataclass(frozen=True)
class Questions:
    """In the order of their times. A history has only edges from before its question's time."""

    timelines: Timelines
    histories: Spans
    users: Ints
    times: Floats
    waits: Floats  # since the end of each history
    wanted: csr_array  # questions × items: what was then chosen, and counts as a hit

    @property
    def user_places(self) -> Ints:
        """For each question, the place of its user among those asked."""
        return np.unique(self.users, return_inverse=True)[1]

    def worth_of_a_hit(self, k: int) -> Floats:
        """For each question, what a hit in first place adds to the sum over users of their mean nDCG@k."""
        ideal = np.cumsum(1 / np.log2(np.arange(k) + 2))[np.minimum(row_lengths(self.wanted), k) - 1]
        worth: Floats = 1 / (ideal * np.bincount(self.user_places)[self.user_places])
        return worth


def first_times(past: Stream, later: Stream) -> Floats:
    """The time of each user's first edge."""
    firsts = np.full(len(later.user_ids), np.inf)
    for stream in (past, later):
        np.minimum.at(firsts, stream.users, stream.times)
    return firsts


def askable_users(past: Stream, later: Stream) -> Ints:
    """The users who have a moment in `later` with a history before it, and with an edge that can be a hit."""
    has_history = later.times > first_times(past, later)[later.users]
    return np.flatnonzero(counts_of(later.users[has_history & later.is_hit], len(later.user_ids)))


def spanning_users(past: Stream, later: Stream) -> Ints:
    """The users who have an edge in `past`, and one in `later` that can be a hit."""
    later_hits = counts_of(later.users[later.is_hit], len(later.user_ids))
    return np.flatnonzero((past.user_degrees > 0) & (later_hits > 0))


def moments_of(past: Stream, later: Stream, seed: int) -> Questions:
    """Ask before some moments of `later`: one of each user, then a second of each, and so on."""
    users, user_hashes = _sample(askable_users(past, later), later, seed)
    stream, sorted_stream = _edges_of(users, past, later)
    hits = np.flatnonzero(stream.is_hit[sorted_stream.edges])
    starts = np.unique(sorted_stream.timelines.moment_starts[hits])
    their_users, times = stream.users[sorted_stream.edges[starts]], stream.times[sorted_stream.edges[starts]]
    is_askable = (times >= later.times[0]) & (starts > sorted_stream.user_starts[their_users])
    starts, their_users, times = starts[is_askable], their_users[is_askable], times[is_askable]

    draws = scrambled(user_hashes[np.searchsorted(users, their_users)] ^ times.view(np.uint64))
    turns = np.empty(len(starts), np.int64)
    turns[np.lexsort((draws, their_users))] = np.arange(len(starts)) - np.searchsorted(
        their_users, their_users
    )
    asked = np.lexsort((draws, turns))[: min(np.count_nonzero(turns < MOST_OF_A_USER), MOST_QUESTIONS)]
    asked = asked[np.lexsort((starts[asked], times[asked]))]
    answers = Spans(starts[asked], sorted_stream.timelines.moment_stops[starts[asked]])
    return _questions(stream, sorted_stream, their_users[asked], times[asked], answers)


def futures_of(past: Stream, later: Stream, seed: int) -> Questions:
    """Ask once for each user, before any of `later`, about all that they go on to choose."""
    users, _ = _sample(spanning_users(past, later), later, seed)
    stream, sorted_stream = _edges_of(users, past, later)
    starts, stops = sorted_stream.spans_of(users)
    degrees = stream[: stream.count_before(later.times[0])].user_degrees
    answers = Spans((starts + degrees[users]).astype(np.int32), stops)
    return _questions(stream, sorted_stream, users, np.full(len(users), later.times[0]), answers)


def _sample(users: Ints, stream: Stream, seed: int) -> tuple[Ints, Hashes]:
    """The users of lowest hash, in rising order, and their hashes."""
    hashes = quick_hashes(stream.user_ids[users], seed)
    chosen = np.sort(np.argsort(hashes, kind="stable")[:MOST_QUESTIONS])
    return users[chosen], hashes[chosen]


def _edges_of(users: Ints, past: Stream, later: Stream) -> tuple[Stream, ByUser]:
    stream = past.of_users(users) + later.of_users(users)
    return stream, ByUser.of(stream)


def _questions(
    stream: Stream, sorted_stream: ByUser, users: Ints, times: Floats, answers: Spans
) -> Questions:
    """Make the questions whose answers are these spans of the timelines."""
    rows = np.arange(len(users)).repeat(answers.stops - answers.starts)
    edges = sorted_stream.edges[places_in(answers)]
    is_hit = stream.is_hit[edges]
    hits = np.ones(is_hit.sum(), np.float32), (rows[is_hit], stream.items[edges[is_hit]])
    return Questions(
        sorted_stream.timelines,
        Spans(sorted_stream.user_starts[users], answers.starts),
        users,
        times,
        waits=times - stream.times[sorted_stream.edges[answers.starts - 1]],
        wanted=csr_array(hits, (len(users), stream.item_count)),
    )
