"""Reading the needed columns of a whole table into compact arrays, checking every cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, SupportsInt

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prgui.core import limits
from prgui.core.arrays import Floats, Ids, Ints
from prgui.core.data import classes
from prgui.core.data.predictions import Rows
from prgui.core.errors import Doubt, InputError, quoted
from prgui.loading.profile import Column
from prgui.loading.table import Cells, Table, cells, no_rows

MEMORY_FACTOR = 2.5
"""The columns as read, their sorted copies, and room to work."""


class _BadCell(Exception):
    def __init__(self, index: SupportsInt, fault: str) -> None:
        self.index, self.fault = int(index), fault


class Collector(Protocol):
    """Gathers one column, chunk by chunk."""

    needs_text: bool

    def add(self, part: Cells, done: float) -> int:
        """Take the next cells, which end at the share `done`. Returns the bytes that they take."""


class _Growing:
    """An array that is filled chunk by chunk. Joining the chunks would need it all twice."""

    def __init__(self) -> None:
        self._room: NDArray[Any] = np.empty(0)
        self._length = 0

    def add(self, part: NDArray[Any], done: float) -> int:
        end = self._length + len(part)
        kind = np.result_type(self._room, part) if self._length else part.dtype
        if end > len(self._room) or kind != self._room.dtype:
            # Room that is never written costs nothing.
            affordable = max(limits.memory() / 4 / kind.itemsize, 2 * end)
            room = np.empty(int(min(1.3 * end / done, affordable, 1000 * end)), kind)
            room[: self._length] = self.values()
            self._room = room
        self._room[self._length : end], self._length = part, end
        return part.nbytes

    def values(self) -> NDArray[Any]:
        return self._room[: self._length]


class Numbers:
    """Floats, with NaN for a missing one."""

    def __init__(self, column: Column) -> None:
        self.mark, self.needs_text = column.mark, column.mark == ","
        self._all = _Growing()

    def add(self, part: Cells, done: float) -> int:
        values, bad = cells.numbers(part, self.mark)
        if bad is not None:
            text = quoted(part[int(bad.argmax())].as_py())
            raise _BadCell(
                bad.argmax(),
                f"{text} is not a number. Mend it, or empty the cell and give --drop-missing",
            )
        return self._all.add(values, done)

    def values(self) -> Floats:
        return self._all.values()


@dataclass(frozen=True)
class Coded:
    """Row i holds `names[codes[i]]`."""

    codes: Ints
    names: list[str]

    def holds(self, wanted: list[str]) -> NDArray[np.bool_]:
        codes = [code for code, name in enumerate(self.names) if name in wanted]
        if len(codes) > 1:
            return np.isin(self.codes, codes)
        return self.codes == codes[0] if codes else np.zeros(len(self.codes), bool)


class Categories:
    """A few distinct values. As `classes`, all spellings of one class count as one."""

    def __init__(self, as_classes: bool) -> None:
        self.as_classes, self.needs_text = as_classes, not as_classes
        self._codes: dict[str, int] = {}
        self._names: list[str] = []
        self._parts: list[Ints] = []

    def add(self, part: Cells, done: float) -> int:
        texts, places = _distinct(part)
        codes = [self._code(text) for text in texts]
        if len(self._names) > limits.CATEGORIES or len(texts) > 2 * limits.CATEGORIES:
            raise _BadCell(
                0, f"more than {limits.CATEGORIES:,} different values follow. Choose another column"
            )
        table = np.array(codes, np.min_scalar_type(len(self._names)))
        as_they_are = codes == list(range(len(codes)))
        self._parts.append(
            places.astype(table.dtype, copy=False) if as_they_are else table.take(places)
        )
        return self._parts[-1].nbytes

    def _code(self, text: str) -> int:
        name = classes.spelling(cells.class_text(text)) if self.as_classes else text.strip()
        code = self._codes.setdefault(
            classes.key(name) if self.as_classes else name, len(self._names)
        )
        if code == len(self._names):
            self._names.append(name)
        return code

    def values(self) -> Coded:
        return Coded(np.concatenate(self._parts), self._names)


def _distinct(part: Cells) -> tuple[list[str], Ints]:
    """The text of each distinct cell, as far as the limit; and each cell's place among them."""
    if pa.types.is_int64(part.type) and not part.null_count:
        values = part.to_numpy()
        # The usual labels need no hash table. Seen as unsigned, a negative number is huge.
        if values.view(np.uint64).max() == 1 and not (places := values.astype(np.uint8)).all():
            return ["0", "1"], places
    if pa.types.is_dictionary(part.type) and not part.null_count:
        encoded = part
    else:
        typed = cells.is_numeric(part) or pa.types.is_boolean(part.type)
        encoded = (part if typed else cells.as_text(part)).dictionary_encode("encode")
    texts = cells.as_text(encoded.dictionary[: 2 * limits.CATEGORIES + 1]).to_pylist()
    return texts, encoded.indices.to_numpy()


class Identifiers:
    """Whole numbers where all ids are written as such, else the bytes of their text."""

    def __init__(self, column: Column) -> None:
        self._may_be_floats = column.is_numeric
        self.needs_text = _as_whole_numbers(column.cells) is None
        self._all, self._whole = _Growing(), True

    def add(self, part: Cells, done: float) -> int:
        if not pa.types.is_signed_integer(part.type) or part.null_count:
            part = pc.utf8_trim_whitespace(cells.as_text(part))
            if self._may_be_floats:
                part = _as_whole_numbers(part) or pc.replace_substring_regex(
                    part, r"^(\d+)\.0$", r"\1"
                )
        if self._whole and cells.is_numeric(part):
            return self._all.add(part.to_numpy().astype(np.int64, copy=False), done)
        if self._whole:
            before, self._all, self._whole = self._all.values(), _Growing(), False
            if len(before):
                self._all.add(as_bytes(before), done)
        return self._all.add(_fixed_width(cells.as_text(part)), done)

    def values(self) -> Ids:
        return self._all.values()


def _as_whole_numbers(part: Cells) -> Cells | None:
    """None unless the numbers are written just as they would be again: not so 007."""
    text = cells.as_text(part)
    try:
        whole = text.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    return whole if cells.as_text(whole).equals(text) else None


def _fixed_width(text: Cells) -> Ids:
    lengths = pc.binary_length(text).to_numpy()
    width = max(int(lengths.max()), 1)
    if width > limits.ID_BYTES:
        raise _BadCell(
            lengths.argmax(),
            f"an id is longer than {limits.ID_BYTES} bytes. Give --ignore or another --id",
        )
    padded = text if lengths.min() == width else pc.ascii_rpad(text, width, "\0")
    _, offsets, data = padded.buffers()
    start = np.frombuffer(offsets, np.int64)[padded.offset]
    return np.frombuffer(data, f"S{width}", len(text), start)


def as_bytes(ids: Ids) -> Ids:
    return _fixed_width(cells.as_text(pa.array(ids))) if ids.dtype.kind == "i" else ids


def collect(table: Table, collectors: Sequence[tuple[str, Collector]]) -> Rows:
    """Feed each named column to its collector, and return the rows' places in the file."""
    names = list(dict.fromkeys(name for name, _ in collectors))
    as_text = {name for name, collector in collectors if collector.needs_text}
    places: list[range | Ints] = []
    size = 0
    for chunk in table.read(names, as_text):
        for name, collector in collectors:
            try:
                size += collector.add(chunk.columns[name], chunk.done)
            except _BadCell as bad:
                place = f"{table.unit} {chunk.numbers[bad.index]}, column {quoted(name)}"
                error = InputError if isinstance(collector, Numbers) else Doubt
                raise error(f"{place}: {bad.fault}.") from None
        limits.check_memory(MEMORY_FACTOR * size / chunk.done)
        places.append(chunk.numbers)
    if not places:
        raise no_rows()
    first, last = int(places[0][0]), int(places[-1][-1])
    if last - first + 1 == sum(map(len, places)):
        return Rows(range(first, last + 1))
    return Rows(
        np.concatenate([np.arange(p.start, p.stop) if isinstance(p, range) else p for p in places])
    )
