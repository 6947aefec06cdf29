"""How the inner loops are compiled.

With no fast-math, sums keep their order, so equal inputs give equal bits on any number of threads. Numba
recompiles a loop only when its own file changes, so a loop calls none from another file.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

ENTRIES_A_CACHE_LINE = 16  # of four bytes each. One `prefetch` loads a line.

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


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Give Numba the signature and the machine code of `prefetch`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(start, [arguments[1]]), ir.IntType(8).as_pointer())
        int32 = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
        for_reading, into_every_cache, as_data = int32(0), int32(3), int32(1)
        llvm_prefetch = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")  # type: ignore[no-untyped-call]
        builder.call(llvm_prefetch, [address, for_reading, into_every_cache, as_data])

    return types.void(array, index), emit


# In a compiled loop, `prefetch(array, index)` has the processor start to load that entry.
prefetch = cast(Callable[[Any, Any], None], intrinsic(_prefetch))
