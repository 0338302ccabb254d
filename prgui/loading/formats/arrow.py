"""Parquet and Feather: typed columns, in one file or a folder of parts."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prgui.loading.table import (
    CHUNK_ROWS,
    SAMPLE_ROWS,
    Cells,
    Chunk,
    Table,
    column_names,
    in_one_piece,
    no_rows,
)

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


def parts_of(path: Path) -> list[Path]:
    """The file; or a folder's files, without the markers and checksums that Spark leaves there."""
    parts = sorted(path.rglob("*")) if path.is_dir() else [path]
    data = (p for p in parts if not any(name[0] in "_." for name in p.relative_to(path).parts))
    # A pipe is no file: opening it would wait for ever.
    return [part for part in data if part.is_file()]


def open_dataset(format: str, path: Path) -> Table:
    """One file, or a folder of parts. Folders named `key=value` give a column."""
    import pyarrow.dataset
    import pyarrow.fs

    dataset = pyarrow.dataset.dataset(
        [str(part) for part in parts_of(path)],
        format=format,
        filesystem=pyarrow.fs.LocalFileSystem(),
        partitioning="hive" if path.is_dir() else None,
        partition_base_dir=str(path),
    )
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
