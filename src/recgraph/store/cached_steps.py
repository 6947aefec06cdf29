"""Putting a step of the build behind the cache."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeAlias, TypeVar

from recgraph.progress import Advance, Progress
from recgraph.settings import Settings
from recgraph.store.cache import remembered

Subject = TypeVar("Subject")
Result = TypeVar("Result")
Step: TypeAlias = Callable[[Subject, Settings, Progress], Result]


def cached_step(
    kind: type[Result], made_from: Callable[[Any, Settings], object]
) -> Callable[[Step[Subject, Result]], Step[Subject, Result]]:
    """Make a step run only where the cache has no result for what it is `made_from`.

    What the step told the user is kept with its result, and told again when that is used.
    """

    def decorate(step: Step[Subject, Result]) -> Step[Subject, Result]:
        @wraps(step)
        def through_the_cache(subject: Subject, settings: Settings, progress: Progress) -> Result:
            if not settings.cache:
                return step(subject, settings, progress)
            noting = _NotingProgress(progress)
            result: Result
            result, notes = remembered(
                tuple[kind, list[str]],  # type: ignore[valid-type]
                make=lambda: (step(subject, settings, noting), noting.notes),
                inputs=lambda: made_from(subject, settings),
            )
            if not noting.notes:
                for note in notes:
                    progress.note(note)
            return result

        return through_the_cache

    return decorate


class _NotingProgress(Progress):
    """Passes everything on to another `Progress`, and keeps the notes."""

    def __init__(self, shown: Progress) -> None:
        self._shown = shown
        self.notes: list[str] = []

    def note(self, text: str) -> None:
        self.notes.append(text)
        self._shown.note(text)

    @contextmanager
    def stage(self, name: str) -> Iterator[Advance]:
        with self._shown.stage(name) as advance:
            yield advance
