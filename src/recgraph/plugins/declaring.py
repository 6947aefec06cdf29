"""The three decorators. Each marks a function for a build to find, and returns it unchanged."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, Literal, TypeAlias, TypeVar, overload

Kind: TypeAlias = Literal["measurement", "figure", "model"]
Function = TypeVar("Function", bound=Callable[..., Any])

MARK = "__recgraph__"  # the attribute of a decorated function that holds its declaration


@dataclass(frozen=True, eq=False)
class Declaration:
    kind: Kind
    function: Callable[..., Any]
    grid: Mapping[str, Any] = field(default_factory=dict)  # as it was written

    @property
    def name(self) -> str:
        return self.function.__name__


_collected: ContextVar[list[Declaration]] = ContextVar("collected")


def measurement(function: Function) -> Function:
    """Mark `function(log)`, which returns a dict of numbers. Each is reported as `own.FUNCTION.KEY`."""
    return _declared("measurement", function, {})


def figure(function: Function) -> Function:
    """Mark `function(log, axes)`, which draws on matplotlib's Axes. The figure takes the function's name."""
    return _declared("figure", function, {})


@overload
def model(function: Function, /) -> Function: ...
@overload
def model(**grid: Any) -> Callable[[Function], Function]: ...
def model(function: Any = None, /, **grid: Any) -> Any:
    """Mark `function(log, **parameters)`, which fits a model. `grid` has the values that tuning tries.

    It returns a function from row numbers of `log.matrix` to a row of scores for each, over its columns.
    """
    if function is None:
        return lambda function: _declared("model", function, grid)
    return _declared("model", function, grid)


@contextmanager
def collecting() -> Iterator[list[Declaration]]:
    """Gather all that is declared within the block. Two functions of one name would hide each other."""
    declarations: list[Declaration] = []
    token = _collected.set(declarations)
    try:
        yield declarations
    finally:
        _collected.reset(token)


def _declared(kind: Kind, function: Function, grid: Mapping[str, Any]) -> Function:
    if not isinstance(function, FunctionType):
        raise TypeError(f"@recgraph.{kind} goes on a function, not on {function!r}")
    declaration = Declaration(kind, function, grid)
    setattr(function, MARK, declaration)
    _collected.get([]).append(declaration)
    return function
