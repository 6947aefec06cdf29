"""All that the blend learns from some training edges. The main test and the replay share it."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

from recgraph.models.blend.counts import RunningCounts
from recgraph.models.blend.lessons import Lesson
from recgraph.models.blend.loops import Neighbours
from recgraph.models.blend.pairs import neighbours_in
from recgraph.models.blend.questions import Questions, futures_of, moments_of
from recgraph.models.blend.recipes import MEMORIES, SIGNALS, Candidates
from recgraph.models.blend.signals import Signals
from recgraph.ranking.stream import Stream
from recgraph.ranking.training import Training

# A lesson holds this many candidates from the top of each signal. With more, the weights would serve to order
# items that no list has room for. A user's whole future has more right answers, and bears more.
DEPTH_FOR_MOMENTS, DEPTH_FOR_FUTURES = 10, 20


@dataclass(frozen=True)
class Study:
    """The neighbours of items as the training edges end, and as they stood before the latest quarter."""

    stream: Stream
    neighbours: Neighbours
    earlier: Stream
    latest: Stream
    earlier_neighbours: Neighbours

    def signals(self) -> Signals:
        """The signals as the training edges end, with counts of their own to keep up."""
        return Signals(RunningCounts(self.stream, list(MEMORIES.values())), self.neighbours)

    def lesson_on_moments(self, seed: int) -> Lesson:
        return self._lesson(moments_of, DEPTH_FOR_MOMENTS, seed)

    def lesson_on_futures(self, seed: int) -> Lesson:
        return self._lesson(futures_of, DEPTH_FOR_FUTURES, seed)

    def _lesson(self, ask: Callable[[Stream, Stream, int], Questions], depth: int, seed: int) -> Lesson:
        questions = ask(self.earlier, self.latest, seed)
        signals = Signals(RunningCounts(self.earlier, list(MEMORIES.values())), self.earlier_neighbours)
        depths = dict.fromkeys(range(len(SIGNALS)), depth)
        return Lesson(
            questions, Candidates.joined(list(signals.candidates_along(self.latest, questions, depths)))
        )


_STUDIES: WeakKeyDictionary[Training, Study] = WeakKeyDictionary()
_STUDYING = Lock()


def study_of(training: Training) -> Study:
    """Study the training edges, or return the study that has been made of them. There must be an edge."""
    with _STUDYING:
        if training not in _STUDIES:
            steady = training.stream.steady
            earlier, latest = steady.cut_in_two()
            _STUDIES[training] = Study(
                training.stream, neighbours_in(steady), earlier, latest, neighbours_in(earlier)
            )
        return _STUDIES[training]
