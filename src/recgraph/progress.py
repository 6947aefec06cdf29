"""How long work reports on itself. This class says nothing, as a library should; the command line's does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Advance: TypeAlias = Callable[[float], None]  # takes the share of a stage, from 0 to 1, that was just done


class Progress:
    def note(self, text: str) -> None:
        """Say something that the user should know at once."""

    @contextmanager
    def stage(self, name: str) -> Iterator[Advance]:
        """Name a step while it runs. Stages overlap, on several threads, and need not advance."""
        yield lambda share: None


def part_of(advance: Advance, part: float) -> Advance:
    """The `Advance` of a piece of work that is that part of the whole."""
    return lambda share: advance(part * share)
