"""Parquet, Feather and Arrow streams: typed columns, which may be nested."""

import io
import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.data.source import Unit
from prgui.core.data.spelling import Address
from prgui.loading.formats import packing
from prgui.loading.table import (
    CHUNK_ROWS,
    Cells,
    Chunk,
    Table,
    cells,
    column_names,
    no_rows,
    of_text,
    sample_rows,
)

SIGNATURES = PARQUET, _, STREAM = b"PAR1", b"ARROW1", b"\xff\xff\xff\xff"
SAMPLED_RUNS = 4
_PLAIN = {pa.string_view(): pa.large_string(), pa.binary_view(): pa.large_binary()}


class RowGroups(NamedTuple):
    """`batches` gives the rows of the numbered groups, with the named fields in their order."""

    schema: Any
    lengths: list[int]
    batches: Callable[[Sequence[int], list[str]], Iterable[Any]]


class ArrowFile:
    """`read` is a `Reader`, and needs no sample."""

    def __init__(self, groups: RowGroups, unit: Unit = "row") -> None:
        self._groups, self._unit, schema = groups, unit, groups.schema
        leaves = _flat(schema.names, [pa.nulls(0, kind) for kind in schema.types])
        self.names = dict(zip(column_names([leaf for _, leaf, _ in leaves]), leaves, strict=True))

    def read(self, names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        lengths, seen = self._groups.lengths, 0
        length, base = sum(lengths), int(self._unit != "index")
        for batch in self._batches(range(len(lengths)), names):
            for start in range(0, len(batch), CHUNK_ROWS):
                rows = batch.slice(start, CHUNK_ROWS)
                first, seen = seen + base, seen + len(rows)
                yield Chunk(self._columns(rows, names), range(first, seen + base), seen / length)

    def table(self) -> Table:
        lengths, names = np.array(self._groups.lengths, int), list(self.names)
        if not (length := int(lengths.sum())):
            raise no_rows()
        # Both ends and the middle: a sorted file starts with one class only.
        run = sample_rows(len(names)) // SAMPLED_RUNS
        starts = np.linspace(0, max(length - run, 0), SAMPLED_RUNS).astype(int)
        picked = np.unique(np.minimum(starts[:, None] + np.arange(run), length - 1))
        homes = lengths.cumsum().searchsorted(picked, "right")
        groups = np.unique(homes)
        lengths[groups] = 0
        rows, seen, found = picked - lengths.cumsum()[homes], 0, []
        for batch in self._batches(groups.tolist(), names):
            inside = rows[(rows >= seen) & (rows < seen + len(batch))] - seen
            seen += len(batch)
            for part in np.split(inside, np.flatnonzero(np.diff(inside) > 1) + 1):
                if len(part):
                    columns = self._columns(batch.slice(part[0], len(part)), names)
                    found.append([pa.concat_arrays([columns[name]]) for name in names])
        sample = dict(zip(names, map(pa.concat_arrays, zip(*found, strict=True)), strict=True))
        whole, addresses = len(picked) == length, self._addresses()
        return Table(
            sample, whole, self.read, self._unit, orders=self._orders(), addresses=addresses
        )

    def _addresses(self) -> dict[str, Address]:
        schema = self._groups.schema
        paths = {(f.name, ".".join(p), 1): p for f in schema for p in _paths(f)}
        return {name: paths.get(leaf, ()) for name, leaf in self.names.items()}

    def _batches(self, groups: Sequence[int], names: Sequence[str]) -> Iterable[Any]:
        fields = {self.names[name][0] for name in names}
        return self._groups.batches(groups, [n for n in self._groups.schema.names if n in fields])

    def _columns(self, batch: Any, names: Sequence[str]) -> dict[str, Cells]:
        leaves = _flat(batch.schema.names, batch.columns)
        return {name: leaves[self.names[name]] for name in names}

    def _orders(self) -> dict[str, tuple[str, ...]]:
        """Those of ordered categories, and of Hugging Face's `ClassLabel`."""
        schema, names = self._groups.schema, {key[:2]: name for name, key in self.names.items()}
        info = json.loads((schema.metadata or {}).get(b"huggingface", "{}")).get("info", {})
        orders = {
            name: feature["names"]
            for name, feature in (info.get("features") or {}).items()
            if isinstance(feature, dict) and "names" in feature
        }
        if ordered := [field.name for field in schema if getattr(field.type, "ordered", False)]:
            batch = next(
                filter(len, self._groups.batches(range(len(self._groups.lengths)), ordered))
            )
            for name, column in zip(batch.schema.names, batch.columns, strict=True):
                if pa.types.is_dictionary(column.type):
                    orders[name] = cells.as_text(column.dictionary).to_pylist()
        return {names[n, n]: tuple(order) for n, order in orders.items() if (n, n) in names}


def open_arrow(path: Path) -> Table:
    return ArrowFile(row_groups(path)).table()


def row_groups(path: Path) -> RowGroups:
    content = packing.seekable(path)
    source: Callable[[], Any] = (
        partial(pa.BufferReader, content.getvalue())
        if isinstance(content, io.BytesIO)
        else partial(pa.OSFile, str(path))
    )
    signature = source().read(4)
    return _parquet(source) if signature == PARQUET else _ipc(source, signature)


def _parquet(source: Callable[[], Any]) -> RowGroups:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(source())
    except OSError as error:
        # pyarrow stops at a million entries, before it can tell their number.
        limits.check_columns(10**6 * ("Exceeded size limit" in str(error)))
        raise
    metadata = file.metadata
    limits.check_columns(metadata.num_columns)

    def batches(groups: Sequence[int], fields: list[str]) -> Iterable[Any]:
        with source() as opened:
            reader = pq.ParquetFile(
                opened, metadata=metadata, buffer_size=1 << 16, pre_buffer=False
            )
            size = min(CHUNK_ROWS, sample_rows(len(fields)) * 16)
            for group in groups:
                yield from reader.iter_batches(size, [group], list(dict.fromkeys(fields)))

    lengths = [metadata.row_group(n).num_rows for n in range(metadata.num_row_groups)]
    return RowGroups(file.schema_arrow, lengths, batches)


def _ipc(source: Callable[[], Any], signature: bytes) -> RowGroups:
    """A stream has no index, and so is one group."""
    opener = pa.ipc.open_stream if signature == STREAM else pa.ipc.open_file
    schema = opener(source()).schema
    limits.check_columns(len(schema))

    def batches(groups: Sequence[int], fields: list[str]) -> Iterable[Any]:
        wanted = set(fields)
        places = [place for place, name in enumerate(schema.names) if name in wanted]
        reader = opener(source(), options=pa.ipc.IpcReadOptions(included_fields=places))
        return reader if signature == STREAM else map(reader.get_batch, groups)

    count = 1 if signature == STREAM else opener(source()).num_record_batches
    lengths = [*map(len, batches(range(count), schema.names[:1]))]
    return RowGroups(schema, [sum(lengths)] if signature == STREAM else lengths, batches)


def _flat(fields: list[str], columns: list[Cells]) -> dict[tuple[str, str, int], Cells]:
    """Each leaf by its field's name, its own, and a count that parts those of the same names."""
    flat, uses = {}, Counter[tuple[str, str]]()
    for field, column in zip(fields, columns, strict=True):
        for leaf, values in _leaves(field, column):
            uses[field, leaf] += 1
            flat[field, leaf, uses[field, leaf]] = values
    return flat


def _paths(field: Any) -> list[tuple[str, ...]]:
    """The names that lead to each field that is no struct."""
    if not pa.types.is_struct(field.type):
        return [(field.name,)]
    return [(field.name, *path) for inner in field.type for path in _paths(inner)]


def _leaves(name: str, column: Cells) -> Iterator[tuple[str, Cells]]:
    """The column as plain ones. A map, or a list of structs, gives a column of lists a field."""
    kind, types = column.type, pa.types
    if types.is_struct(kind):
        for field, inner in zip(kind, column.flatten(), strict=True):
            yield from _leaves(f"{name}.{field.name}", inner)
    elif types.is_map(kind):
        pairs = pa.struct({"key": kind.key_type, "value": kind.item_type})
        yield from _leaves(name, column.cast(pa.list_(pairs)))
    elif types.is_dictionary(kind):
        yield from ((n, c.take(column.indices)) for n, c in _leaves(name, column.dictionary))
    elif isinstance(kind, pa.UuidType):
        yield name, of_text([id and str(id) for id in column.to_pylist()])
    elif isinstance(kind, pa.BaseExtensionType):
        yield from _leaves(name, column.storage)
    elif hasattr(column, "value_lengths"):
        offsets = np.append(0, pc.list_value_length(column).fill_null(0).to_numpy().cumsum())
        for leaf, items in _leaves(name, column.flatten()):
            yield leaf, pa.LargeListArray.from_arrays(offsets, items, mask=column.is_null())
    else:
        yield name, column.cast(_PLAIN[kind]) if kind in _PLAIN else column
