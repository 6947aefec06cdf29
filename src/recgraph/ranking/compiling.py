"""How the inner loops are compiled.

With no fast-math, sums keep their order, so equal inputs give equal bits on any number of threads. Numba
recompiles a loop only when its own file changes, so a loop calls none from another file.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from numba import njit

Loop = TypeVar("Loop", bound=Callable[..., object])


def compiled(loop: Loop) -> Loop:
    """Compile a loop on its first call, and keep it on disk where there is a place for that."""
    dispatcher = njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy")(loop)  # type: ignore[call-overload]
    with suppress(RuntimeError):  # a read-only install with no writable home: each build compiles anew
        dispatcher.enable_caching()
    return cast(Loop, dispatcher)


def inlined(loop: Loop) -> Loop:
    """Compile a loop that only other loops call. Leaving out the wrappers for Python saves time."""
    return cast(Loop, njit(forceinline=True, no_cfunc_wrapper=True, no_cpython_wrapper=True)(loop))  # type: ignore[call-overload]
