"""Gathering one column, chunk by chunk, into a compact array."""

import hashlib
from collections.abc import Callable
from dataclasses import field
from typing import Any, Literal, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prgui.core import limits
from prgui.core.arrays import Bools, Floats, Ids, Ints
from prgui.core.data import classes, ids
from prgui.core.frozen import frozen
from prgui.core.messages import Cure, Message
from prgui.loading.table import Cells, bounds, cells, dates, of_text

DIGEST_CHARACTERS = 32


class BadCells(Exception):
    """The chunk was taken in, but the cells in `bad` could not be. `fault` takes one's text."""

    def __init__(self, bad: Bools, fault: Callable[[str], Message]) -> None:
        self.bad, self.fault = bad, fault


class LostDigits(Exception):
    """Ids were parsed as floats, and must be read again as text."""


class Collector(Protocol):
    needs_text: bool

    @property
    def size(self) -> int: ...

    def add(self, part: Cells, done: float) -> None:
        """Take the next cells, which end at the share `done` of the file."""


class _Growing:
    """An array that is filled chunk by chunk. Joining the chunks would need it all twice."""

    def __init__(self) -> None:
        self._room: NDArray[Any] = np.empty(0)
        self._length = 0

    def extend(self, part: NDArray[Any], done: float) -> None:
        end = self._length + len(part)
        kind = np.result_type(self._room, part) if self._length else part.dtype
        if end > len(self._room) or kind != self._room.dtype:
            # Room that is never written costs nothing.
            wanted = min(1.3 * end / done, 1000 * end)
            if wanted > 2 * end:
                wanted = min(wanted, max(limits.memory() / 4 / kind.itemsize, 2 * end))
            room = np.empty(int(wanted), kind)
            room[: self._length] = self.filled
            self._room = room
        self._room[self._length : end], self._length = part, end

    @property
    def filled(self) -> NDArray[Any]:
        return self._room[: self._length]

    @property
    def size(self) -> int:
        return self.filled.nbytes


class Numbers(_Growing):
    """Floats, with NaN for a missing one."""

    def __init__(self, mark: str) -> None:
        super().__init__()
        self._mark, self.needs_text = mark, mark == ","

    def add(self, part: Cells, done: float) -> None:
        values, bad = cells.numbers(part, self._mark)
        self.extend(values, done)
        if bad is not None:
            raise BadCells(bad, lambda text: Message("not_a_number", text=text))

    def values(self) -> Floats:
        return self.filled


class Measurements(Numbers):
    """Numbers, some of which may be written as a limit."""

    def __init__(self, mark: str) -> None:
        super().__init__(mark)
        self._places: list[Ints] = []
        self._bounds: dict[bounds.Bound, None] = {}

    def add(self, part: Cells, done: float) -> None:
        values, bad, bounded = bounds.measured(part, self._mark)
        if bounded:
            self._places.append(self._length + np.flatnonzero(bounded.rows))
            self._bounds |= dict.fromkeys(bounded.bounds)
        self.extend(values, done)
        if bad is not None:
            raise BadCells(bad, lambda text: Message("not_a_number", text=text))

    def bounded(self) -> bounds.Bounded | None:
        if not self._places:
            return None
        rows = np.zeros(self._length, bool)
        rows[np.concatenate(self._places)] = True
        return bounds.Bounded(rows, tuple(self._bounds))


class CurrencyNumbers(Numbers):
    """Numbers that may have the sign of a currency, which is the same for all."""

    def __init__(self, mark: str) -> None:
        super().__init__(mark)
        self._sign = ""

    def add(self, part: Cells, done: float) -> None:
        if not cells.has_currency(part):
            return super().add(part, done)
        super().add(cells.without_currency(part), done)
        signs = cells.currencies(part)
        self._sign = self._sign or signs.drop_null()[0].as_py()
        other = np.asarray(pc.not_equal(signs, self._sign).fill_null(False))
        if other.any():
            raise BadCells(
                other, lambda text: Message("two_currencies", text=text, sign=self._sign)
            )
        return None


class Times(_Growing):
    """Seconds, with NaN for a missing date; and for an unreadable one, if that is `forgiven`."""

    needs_text = True

    def __init__(self, order: str | None, forgiven: bool) -> None:
        super().__init__()
        self._order, self._forgiven = order, forgiven

    def add(self, part: Cells, done: float) -> None:
        values, bad = dates.seconds(part, self._order)
        self.extend(values, done)
        if bad is not None and not self._forgiven:
            raise BadCells(bad, lambda text: Message("not_a_date", Cure("drop_missing"), text=text))


@frozen()
class Coded:
    """Row i holds `names[codes[i]]`. Every name occurs. `written` has each text's name."""

    codes: Ints
    names: list[str]
    written: dict[str, str] = field(default_factory=dict)

    def holds(self, wanted: list[str]) -> Bools:
        codes = [self.names.index(name) for name in wanted if name in self.names]
        return self.codes == codes[0] if len(codes) == 1 else np.isin(self.codes, codes)

    def __getitem__(self, index: Ints) -> "Coded":
        codes = self.codes[index]
        present = np.bincount(codes, minlength=len(self.names)) > 0
        names = [name for name, occurs in zip(self.names, present, strict=True) if occurs]
        return Coded((present.cumsum() - 1).astype(codes.dtype)[codes], names, self.written)


class Categories(_Growing):
    """A few distinct values. As "classes", all spellings of one class count as one."""

    def __init__(self, kind: Literal["classes", "names"], needs_text: bool = True) -> None:
        super().__init__()
        self._as_classes, self.needs_text = kind == "classes", needs_text
        self._codes: dict[str, int] = {}
        self._names: list[str] = []
        self._written: dict[str, str] = {}

    def add(self, part: Cells, done: float) -> None:
        texts, places = _distinct(part)
        codes = [self._code(text) for text in texts]
        if len(self._names) > limits.CATEGORIES or len(texts) > 2 * limits.CATEGORIES:
            fault = Message("too_many_values", limit=limits.CATEGORIES)
            raise BadCells(np.ones(len(part), bool), lambda text: fault)
        table = np.array(codes, np.min_scalar_type(len(self._names)))
        as_they_are = codes == list(range(len(codes)))
        self.extend(
            places.astype(table.dtype, copy=False) if as_they_are else table.take(places), done
        )

    def _code(self, text: str) -> int:
        name = classes.spelling(cells.class_text(text)) if self._as_classes else text.strip()
        code = self._codes.setdefault(
            classes.key(name) if self._as_classes else name, len(self._names)
        )
        if code == len(self._names):
            self._names.append(name)
        self._written[text] = self._names[code]
        return code

    def values(self) -> Coded:
        return Coded(self.filled, self._names, self._written)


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

    def __init__(self, sample: Cells, as_text: bool) -> None:
        self.needs_text = as_text or _as_whole_numbers(cells.as_text(sample)) is None
        self._all, self._whole, self.size = _Growing(), True, 0

    def add(self, part: Cells, done: float) -> None:
        if pa.types.is_floating(part.type) and not self.needs_text:
            raise LostDigits
        if not pa.types.is_signed_integer(part.type) or part.null_count:
            text = pc.utf8_trim_whitespace(cells.as_text(part))
            if pc.ends_with(text, ".0").true_count:
                text = pc.replace_substring_regex(text, r"^(\d+)\.0$", r"\1")
            part = (self._whole and _as_whole_numbers(text)) or text
        if self._whole and cells.is_numeric(part):
            self._all.extend(part.to_numpy().astype(np.int64, copy=False), done)
        else:
            if self._whole and self._all.size:
                before, self._all = self._all.filled, _Growing()
                self._all.extend(ids.as_text(before), done)
            self._whole = False
            self._all.extend(_fixed_width(cells.as_text(part)), done)
        self.size = self._all.size

    def values(self) -> Ids:
        return self._all.filled


def _as_whole_numbers(text: Cells) -> Cells | None:
    """None unless the numbers are written just as they would be again: not so 007."""
    try:
        whole = text.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    return whole if cells.as_text(whole).equals(text) else None


def _fixed_width(text: Cells) -> Ids:
    lengths = pc.binary_length(text).to_numpy()
    if lengths.max() > limits.ID_BYTES:
        return _fixed_width(of_text([*map(_shortened, text.to_pylist())]))
    width = max(int(lengths.max()), 1)
    padded = text if lengths.min() == width else pc.ascii_rpad(text, width, "\0")
    _, offsets, data = padded.buffers()
    start = np.frombuffer(offsets, np.int64)[padded.offset]
    return np.frombuffer(data, f"S{width}", len(text), start)


def _shortened(id: str) -> str:
    """Every row takes the room of the longest id, so a very long one ends in its digest."""
    if len(data := id.encode()) <= limits.ID_BYTES:
        return id
    start = data[: limits.ID_BYTES - DIGEST_CHARACTERS].decode(errors="ignore")
    return start + hashlib.sha256(data).hexdigest()[:DIGEST_CHARACTERS]
