"""A file's other columns, read again when someone wants to see the rows."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.data.source import Source
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.frozen import frozen
from prgui.core.progress import Progress
from prgui.loading import formats
from prgui.loading.detect.column import columns_of
from prgui.loading.table import Cells, Chunk, Table, cells
from prgui.loading.table.bounds import measured
from prgui.loading.table.columns import decimal_marks

MOST_COLUMNS = 200


@frozen(eq=False)
class Extras:
    """Columns by name, for rows by their `numbers`. `marks` has the numeric ones' decimal marks."""

    columns: dict[str, Cells]
    marks: dict[str, str]
    numbers: Ints

    @property
    def names(self) -> list[str]:
        return list(self.columns)

    def texts(self, name: str, numbers: Ints) -> list[str]:
        column = self.columns[name]
        return list(cells.as_text(column.take(self.numbers.searchsorted(numbers))).to_pylist())

    def order(self, name: str, numbers: Ints) -> Ints:
        """The order that sorts the given rows by one column: as numbers, if it holds numbers."""
        column = self.columns[name].take(self.numbers.searchsorted(numbers))
        if name in self.marks:
            return measured(column, self.marks[name]).values.argsort()
        return np.asarray(pc.sort_indices(cells.as_text(column))).astype(np.intp)


def table_of(source: Source, progress: Progress) -> Table:
    """Raises a `Refusal` if the file has gone or changed."""
    if source.path is None:
        raise Refusal("no_file_behind", name=source.name)
    if source.detection:
        raise Refusal("boxes_are_no_table")
    form = source.reading.form
    with blaming(source.name), decoding():
        if not Path(source.path).exists():
            raise Refusal("file_has_gone")
        if formats.digest(source.path, progress) != source.digest:
            raise Refusal("file_has_changed")
        return formats.open_tables(source.path, form, progress)[0].dated(form.date_order)


def numbers_of(chunk: Chunk) -> Ints:
    places = chunk.numbers
    return np.arange(places.start, places.stop) if isinstance(places, range) else places


def read_extras(source: Source, progress: Progress) -> Extras:
    """Raises a `Refusal` if the file is too big to hold. Clusters and boxes have no other cells."""
    reading = source.reading
    if reading.per_cluster or source.detection:
        return Extras({}, {}, np.empty(0, int))
    shown = {*reading.model, *(name for _, name in reading.roles)} - dict(reading.cuts).keys()
    shown |= set(() if reading.label_file else reading.labels)
    if len(reading.scores) == 1 and reading.scores[0].derivation in ("plain", "hard"):
        shown.add(reading.scores[0].column)
    table = table_of(source, progress)
    with blaming(source.name), decoding():
        columns = [c for c in columns_of(table, ()) if c.name not in shown][:MOST_COLUMNS]
        parts: dict[str, list[Cells]] = {column.name: [] for column in columns}
        numbers, size = [np.empty(0, int)], 0
        for chunk in table.read(list(parts), parts) if parts else ():
            numbers.append(numbers_of(chunk))
            for name, found in parts.items():
                found.append(cells.as_text(chunk.columns[name]))
                size += found[-1].nbytes
            limits.check_memory(4 * size / chunk.done)
        whole = {name: pa.concat_arrays(parts.pop(name)) for name in list(parts)}
    marks = {c.name: decimal_marks(table)[c.name] for c in columns if c.is_numeric}
    return Extras(whole, marks, np.concatenate(numbers))
