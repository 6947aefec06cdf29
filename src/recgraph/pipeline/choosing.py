"""Choosing the model behind `recommend` and `fit`, by the tests that a build runs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from recgraph.catalogue import MODELS, require_model
from recgraph.claims import advised_by_replay, follows_replay
from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.evaluation.contest import contest_numbers
from recgraph.evaluation.experiment import Bench
from recgraph.evaluation.filled import advised_memory, filled_lists, filled_numbers
from recgraph.evaluation.main_split import MainSplit, main_split
from recgraph.evaluation.main_test import main_test
from recgraph.evaluation.replay import Replay, replay_numbers, replay_of, replay_size
from recgraph.evaluation.sampling import side_sample
from recgraph.evaluation.scores import brief_scores, table_numbers
from recgraph.evaluation.tuning import candidates_for, objections_on, tuned
from recgraph.findings.numbers import plain_list_in, rounded
from recgraph.graph.crawlers import crawlers_in
from recgraph.models.fitting import Candidate, objection_to
from recgraph.pipeline.evaluating import advice_on
from recgraph.plugins.loading import load_plugins
from recgraph.progress import Progress
from recgraph.ranking.training import Training, training_on
from recgraph.ranking.workers import open_workers
from recgraph.settings import Settings


@dataclass(frozen=True)
class Chooser:
    """A log, and the tests on it. Each is run only if it is asked for."""

    log: Interactions
    bench: Bench

    @cached_property
    def main(self) -> MainSplit:
        return main_split(self.log, self.bench.settings)

    @cached_property
    def replay(self) -> Replay | None:
        return replay_of(self.main.split)

    @cached_property
    def whole(self) -> Training:
        """What the chosen model is fitted on: all of the log but its crawlers."""
        return training_on(self.log, ~crawlers_in(self.log)[self.log.users], self.main.split.has_trend)

    def follows_replay(self) -> bool:
        """Whether the replay advises on lists that are made once, too."""
        has_trend = {"evaluation.has_trend": int(self.main.split.has_trend)}
        return follows_replay(self.main.numbers | has_trend | replay_size(self.replay))

    def advised_by_replay(self) -> str:
        """`blend` or `fresh`. There must be a replay."""
        with self.bench.progress.stage("replaying"):
            numbers, _ = replay_numbers(self.replay, self.bench.settings)
        return str(advised_by_replay(rounded(numbers)))

    def candidate(self, model: str | None) -> tuple[Candidate, bool]:
        """Tune `model` or, with none, the one that the main test advises. Also say whether it was advised."""
        return self._advised() if model is None else (self._asked_for(model), False)

    def _tuned(self, candidates: Mapping[str, list[Candidate]]) -> dict[str, Candidate]:
        return tuned(side_sample(self.main.split, self.bench.settings.seed), candidates, self.bench).chosen

    def _asked_for(self, model: str) -> Candidate:
        candidates = candidates_for(self.whole, self.bench.settings, self.bench.models)
        if model not in candidates:
            reason = objections_on(self.whole, self.bench.settings, self.bench.models)[model]
            raise InputError(f"--model {model} cannot be fitted here, since {reason}. Choose another.")
        return self._tuned({model: candidates[model]})[model]

    def _advised(self) -> tuple[Candidate, bool]:
        """The candidate that a build advises or, failing that, the plain list."""
        split, settings = self.main.split, self.bench.settings
        chosen = self._tuned(candidates_for(split.training, settings, self.bench.models))
        chosen = {key: each for key, each in chosen.items() if not objection_to(each, self.whole)}
        main = main_test(split, chosen, self.bench)
        numbers = table_numbers({key: brief_scores(lists) for key, lists in main.lists.items()})
        numbers |= contest_numbers(main, chosen) | filled_numbers(filled_lists(main.lists, main), numbers)
        model = advice_on(split, numbers)
        if memory := advised_memory(main, chosen, settings):
            chosen["trending"] = Candidate(MODELS["trending"], {"memory": memory})
        return chosen[model or plain_list_in(numbers)], model is not None


@contextmanager
def open_chooser(
    log: Interactions, settings: Settings, progress: Progress, model: object, is_for_users: bool
) -> Iterator[Chooser]:
    """Get ready to choose, and refuse a `model` that cannot be had. Those of plugins list only for users."""
    models = load_plugins(settings).models
    require_model(model, models)
    if not is_for_users:
        if model is not None and model not in MODELS:
            raise InputError(f"{model} is a plugin's model, which can list only for the users of the log.")
        own = models.keys() - MODELS.keys()
        grid = {key: values for key, values in settings.grid.items() if key.partition(".")[0] not in own}
        models, settings = MODELS, replace(settings, grid=grid)
    with open_workers(settings.scheduler) as workers:
        yield Chooser(log, Bench(settings, workers, progress, models))
