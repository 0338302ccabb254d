"""A file's other columns, read again when someone wants to see the rows."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.data.reading import Form, Source
from prgui.core.errors import InputError, blaming, decoding
from prgui.core.progress import Progress
from prgui.loading import formats
from prgui.loading.profile import profile
from prgui.loading.table import Cells, cells

MOST_COLUMNS = 200


@dataclass(frozen=True, eq=False)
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
            return cells.numbers(column, self.marks[name])[0].argsort()
        return np.asarray(pc.sort_indices(cells.as_text(column))).astype(np.intp)


def read_extras(source: Source, progress: Progress) -> Extras:
    """Raises `InputError` if the file has gone or changed, or is too big to hold."""
    path, reading = source.path, source.reading
    if path is None:
        raise InputError("These rows came from arrays, which have no other columns.")
    shown = {reading.id, reading.weight, reading.group, *reading.model}
    shown |= set(() if source.options.labels else reading.labels)
    with blaming(source.name), decoding():
        if not Path(path).exists():
            raise InputError("it is no longer where it was.")
        if formats.digest(path, progress) != source.digest:
            raise InputError(
                "it has changed since it was read. Reload it to see its other columns."
            )
        table = formats.open_tables(path, Form(reading.sheet), progress)[0]
        if len(reading.scores) == 1 and not (
            reading.scores[0].predicted or reading.scores[0].minus
        ):
            shown.add(reading.scores[0].column)
        columns = [column for column in profile(table) if column.name not in shown][:MOST_COLUMNS]
        parts: dict[str, list[Cells]] = {column.name: [] for column in columns}
        numbers, size = [np.empty(0, int)], 0
        for chunk in table.read(list(parts), parts) if parts else ():
            places = chunk.numbers
            numbers.append(
                np.arange(places.start, places.stop) if isinstance(places, range) else places
            )
            for name, found in parts.items():
                found.append(cells.as_text(chunk.columns[name]))
                size += found[-1].nbytes
            limits.check_memory(4 * size / chunk.done)
        whole = {name: pa.concat_arrays(parts.pop(name)) for name in list(parts)}
    return Extras(whole, {c.name: c.mark for c in columns if c.is_numeric}, np.concatenate(numbers))
