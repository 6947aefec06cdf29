"""All that the blend learns from some training edges. The main test and the replay share it."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

from recgraph.models.blend.counts import RunningCounts
from recgraph.models.blend.lessons import Lesson
from recgraph.models.blend.pairs import EdgeIndex, Pairs
from recgraph.models.blend.questions import Questions, futures_of, moments_of
from recgraph.models.blend.recipes import MEMORIES, SIGNALS, Candidates, Recipe
from recgraph.models.blend.signals import Signals
from recgraph.ranking.stream import Stream
from recgraph.ranking.top import Top
from recgraph.ranking.training import Audience, Training
from recgraph.stats.arrays import Ints

# A lesson holds this many candidates from the top of each signal. With more, the weights would serve to order
# items that no list has room for. A user's whole future has more right answers, and bears more.
DEPTH_FOR_MOMENTS, DEPTH_FOR_FUTURES = 10, 20


@dataclass(frozen=True)
class Knowledge:
    """What is known of items at one time."""

    counts: RunningCounts
    pairs: Pairs

    def signals(self, items: Ints) -> Signals:
        """The signals for histories of these items, with counts of their own to keep up."""
        return Signals(deepcopy(self.counts), self.pairs.neighbours_of(items))

    def lists_for(self, recipe: Recipe, audience: Audience, k: int) -> Top:
        return self.signals(audience.history.indices).lists_for(recipe, audience, k)


@dataclass(frozen=True)
class Study:
    """What is known as the training edges end, and what was known before their latest quarter."""

    now: Knowledge
    then: Knowledge
    earlier: Stream
    latest: Stream

    def lesson_on_moments(self, seed: int) -> Lesson:
        return self._lesson(moments_of, DEPTH_FOR_MOMENTS, seed)

    def lesson_on_futures(self, seed: int) -> Lesson:
        return self._lesson(futures_of, DEPTH_FOR_FUTURES, seed)

    def _lesson(self, ask: Callable[[Stream, Stream, int], Questions], depth: int, seed: int) -> Lesson:
        questions, depths = ask(self.earlier, self.latest, seed), dict.fromkeys(range(len(SIGNALS)), depth)
        batches = self.then.signals(questions.timelines.items).candidates_along(
            self.latest, questions, depths
        )
        return Lesson(questions, Candidates.joined(list(batches)))


_STUDIES: WeakKeyDictionary[Training, Study] = WeakKeyDictionary()
_STUDYING = Lock()


def study_of(training: Training) -> Study:
    """Study the training edges, or return the study that has been made of them. There must be an edge."""
    with _STUDYING:
        if training not in _STUDIES:
            _STUDIES[training] = _study(training.stream)
        return _STUDIES[training]


def _study(stream: Stream) -> Study:
    index, memories = EdgeIndex(stream.steady), list(MEMORIES.values())
    earlier, latest = stream.steady.cut_in_two()
    # The counts get a copy of `earlier`, so that what they work out from it is not kept.
    now = Knowledge(RunningCounts(stream, memories), Pairs(index, len(stream.steady)))
    return Study(
        now, Knowledge(RunningCounts(earlier[:], memories), Pairs(index, len(earlier))), earlier, latest
    )
