"""Large working arrays that each thread keeps from one block of items to the next.

The system fills fresh memory with zeros, which on a large log would take a tenth of the time.
"""

import threading
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_OF_THIS_THREAD = threading.local()


def reused(name: str, length: int, dtype: DTypeLike) -> NDArray[Any]:
    """An array of unset values. It is good until this thread next asks for one of that name."""
    kept = vars(_OF_THIS_THREAD)
    if len(kept.get(name, ())) <= length:
        kept[name] = np.empty(length + length // 4 + 1, dtype)
    array: NDArray[Any] = kept[name][:length]
    return array
