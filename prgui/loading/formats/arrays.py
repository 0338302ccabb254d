"""numpy's files: one array, or a zip of named arrays."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prgui.core import limits
from prgui.core.errors import Refusal
from prgui.loading.formats import packing
from prgui.loading.table import Cells, Table, column_names, in_memory, in_one_piece, passed_over


def open_npy(path: Path) -> Table:
    array = _load(file := packing.seekable(path), mmap_mode="r" if file is path else None)
    if array.dtype.names:
        limits.check_columns(len(array.dtype.names))
        return _of_arrays({name: array[name] for name in array.dtype.names})
    if array.ndim not in (1, 2):
        raise Refusal("array_shape", shape=str(array.shape))
    columns = np.array(array).reshape(len(array), -1 if array.size else 0).T
    names = column_names(range(1, len(columns) + 1))
    return in_memory(dict(zip(names, map(_cells, columns), strict=True)), has_header=False)


def open_npz(path: Path) -> Table:
    with zipfile.ZipFile(packing.seekable(path)) as archive:
        limits.check_columns(len(archive.infolist()))
        limits.check_memory(2 * sum(member.file_size for member in archive.infolist()))
        arrays = {}
        for member in archive.namelist():
            with archive.open(member) as file:
                arrays[member.removesuffix(".npy")] = _load(file)
    return _of_arrays(arrays)


def _load(file: Any, **how: Any) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.load(file, allow_pickle=False, **how)
    except ValueError as error:
        if "object" not in str(error).lower():
            raise
        raise Refusal("pickled_array") from error
    limits.check_memory(3 * array.nbytes)
    return array


def _of_arrays(arrays: dict[str, NDArray[Any]]) -> Table:
    """The longest arrays are the columns. Class names, and features beside those, are not."""
    length = max((len(array) for array in arrays.values() if array.ndim), default=0)
    long = {name: a for name, a in arrays.items() if a.ndim in (1, 2) and len(a) == length}
    narrow = {name: a for name, a in long.items() if a.size <= limits.CATEGORIES * length}
    kept, columns = narrow if len(narrow) > 1 else long, dict[str, Cells]()
    for name, array in kept.items():
        if array.size == length:
            columns[name] = _cells(array.reshape(-1))
        else:
            limits.check_columns(len(columns) + array.shape[1])
            columns |= {f"{name}[{n}]": _cells(column) for n, column in enumerate(array.T)}
    others = [name for name in arrays if name not in kept]
    return in_memory(columns, notes=passed_over(others, list(columns), length))


def _cells(values: NDArray[Any]) -> Cells:
    native = values.astype(float if values.dtype.kind == "f" else values.dtype.newbyteorder("="))
    return in_one_piece(pa.array(native))
