"""Records that kernels share with Python, declared once for Numba, for mypy and for the reader.

A record is declared as a class of annotated fields, and `dtype_of` lays it out for NumPy. Kernels
read its fields as attributes. Python holds an array of records, and reads `array["field"]`.

    class Example(Struct):
        count: int
        weights: Annotated[Float32s, 4, 64]  # an array, with its shape
"""

from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Float32s = NDArray[np.float32]
Float64s = NDArray[np.float64]
Records = NDArray[np.void]  # Python cannot hand a kernel a single record, only an array of them

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
_CACHE_LINE, _LARGE = 64, 1024  # in bytes


class Struct:
    """Never instantiated: it only describes a layout."""


def dtype_of(record: type[Struct]) -> np.dtype[np.void]:
    """A large record fills whole cache lines, so that those nested in another stay aligned."""
    hints = get_type_hints(record, include_extras=True)
    layout: Any = {"names": list(hints), "formats": [*map(_field_type, hints.values())]}
    size = np.dtype(layout, align=True).itemsize
    padding = -size % _CACHE_LINE if size >= _LARGE else 0
    layout["itemsize"] = size + padding
    dtype: np.dtype[np.void] = np.dtype(layout, align=True)
    return dtype


def _field_type(hint: type) -> np.dtype[np.generic]:
    if get_origin(hint) is Annotated:
        array, *shape = get_args(hint)
        [element] = get_args(get_args(array)[-1]) or get_args(array)
        return np.dtype((element, tuple(shape)))
    return np.dtype(_SCALARS.get(hint) or dtype_of(hint))


def new_record(dtype: np.dtype[np.void]) -> Records:
    """An array of one, of zeros. It starts on a cache line, so that no vector straddles two."""
    room = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(1, dtype, room, -room.ctypes.data % _CACHE_LINE)
