"""Formats with typed columns: Parquet, Feather, and numpy's arrays."""

import zipfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prgui.core import limits
from prgui.core.errors import InputError, listed, quoted
from prgui.loading.table import (
    CHUNK_ROWS,
    SAMPLE_ROWS,
    Cells,
    Chunk,
    Table,
    column_names,
    in_memory,
    in_one_piece,
    no_rows,
)  # fmt: skip

SAMPLED_PARTS = 4


def _flat(batch: Any) -> dict[str, Cells]:
    """A batch's columns, with each field of a struct as a column of its own."""
    table = pa.table(batch)
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    columns = map(in_one_piece, table.columns)
    return {
        name: cells.dictionary_decode() if pa.types.is_dictionary(cells.type) else cells
        for name, cells in zip(column_names(table.column_names), columns, strict=True)
    }


def parts_of(folder: Path) -> list[Path]:
    """The data files in a folder, without the markers and checksums that Spark leaves there."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(p.startswith(("_", ".")) for p in path.relative_to(folder).parts)
    )


def open_parquet(path: Path) -> Table:
    """One file, or a folder of parts. Folders named `key=value` give a column."""
    import pyarrow.dataset as ds

    files = [str(part) for part in (parts_of(path) if path.is_dir() else [path])]
    return _of_dataset(
        ds.dataset(
            files,
            format="parquet",
            filesystem=pa.fs.LocalFileSystem(),
            partitioning="hive" if path.is_dir() else None,
            partition_base_dir=str(path),
        )
    )


def open_feather(path: Path) -> Table:
    import pyarrow.dataset as ds

    return _of_dataset(
        ds.dataset([str(path)], format="feather", filesystem=pa.fs.LocalFileSystem())
    )


def _of_dataset(dataset: Any) -> Table:
    length = dataset.count_rows()
    if not length:
        raise no_rows()
    # Both ends and the middle: a sorted file starts with one class only.
    step = SAMPLE_ROWS // SAMPLED_PARTS
    starts = np.linspace(0, max(length - step, 0), SAMPLED_PARTS).astype(int)
    picked = np.unique(np.minimum(starts[:, None] + np.arange(step), length - 1))
    sample = _flat(_take(dataset, picked))
    empty = dataset.schema.empty_table()
    homes = {leaf: name for name in empty.column_names for leaf in _flat(empty.select([name]))}

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        seen = 0
        wanted = list(dict.fromkeys(homes[name] for name in names))
        for batch in dataset.to_batches(
            columns=wanted, batch_size=CHUNK_ROWS, batch_readahead=2, fragment_readahead=1
        ):
            if batch.num_rows:
                columns, first, seen = _flat(batch), seen + 1, seen + batch.num_rows
                yield Chunk({n: columns[n] for n in names}, range(first, seen + 1), seen / length)

    return Table(sample, len(picked) == length, read)


def _take(dataset: Any, rows: NDArray[np.int_]) -> Any:
    """The given rows, reading only the row groups that hold them."""
    pieces, start = [], 0
    for file in dataset.get_fragments():
        for part in file.split_by_row_group() if hasattr(file, "split_by_row_group") else [file]:
            groups = getattr(part, "row_groups", None)
            stop = start + (groups[0].num_rows if groups else part.count_rows())
            inside = rows[(rows >= start) & (rows < stop)] - start
            if len(inside):
                pieces.append(part.scanner(schema=dataset.schema).take(inside))
            start = stop
    return pa.concat_tables(pieces)


def open_npy(path: Path) -> Table:
    array = _load(path, mmap_mode="r")
    if array.dtype.names:
        return _of_arrays({name: array[name] for name in array.dtype.names})
    if array.ndim not in (1, 2):
        raise InputError(f"its array has shape {array.shape}. Save one row a case.")
    columns = np.array(array).reshape(len(array), -1 if array.size else 0).T
    names = column_names(range(1, len(columns) + 1))
    return in_memory(dict(zip(names, map(_cells, columns), strict=True)), has_header=False)


def open_npz(path: Path) -> Table:
    with zipfile.ZipFile(path) as archive:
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
        raise InputError(
            "it holds pickled Python objects, and opening those could run code. Save plain arrays: "
            'np.savez("predictions.npz", label=y_true.astype(str), score=y_score.astype(float))'
        ) from error
    limits.check_memory(3 * array.nbytes)
    return array


def _of_arrays(arrays: dict[str, NDArray[Any]]) -> Table:
    """The longest arrays are the columns; short ones, such as class names, are passed over."""
    length = max((len(array) for array in arrays.values() if array.ndim), default=0)
    columns, others = {}, []
    for name, array in arrays.items():
        if array.ndim not in (1, 2) or len(array) != length:
            others.append(name)
        elif array.size == length:
            columns[name] = _cells(array.reshape(-1))
        elif array.shape[1] <= limits.CATEGORIES:
            columns |= {f"{name}[{n}]": _cells(column) for n, column in enumerate(array.T)}
    if others and len(columns) == 1:
        raise InputError(
            f"{quoted(*columns)} has {length:,} values, but {listed(others)} not as many. "
            "Save arrays of one length."
        )
    notes = (f"passed over {listed(others)}, of another shape",) if others else ()
    return in_memory(columns, notes=notes)


def _cells(values: NDArray[Any]) -> Cells:
    native = values.astype(float if values.dtype.kind == "f" else values.dtype.newbyteorder("="))
    return in_one_piece(pa.array(native))
