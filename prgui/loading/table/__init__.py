"""What every format is opened as: a sample to guess from, and a way to read on in chunks."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.data.reading import Form
from prgui.core.data.source import Unit
from prgui.core.data.spelling import Address
from prgui.core.errors import Question, Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Cure, Message

Cells: TypeAlias = Any
"""A `pyarrow.Array`: part of one column, as text or in the file's own type."""

SAMPLE_ROWS, SAMPLE_CELLS = 20_000, 20_000_000
CHUNK_ROWS = 1 << 18


@frozen()
class Chunk:
    """Some rows, their line or row numbers, and the share of the file that has been read."""

    columns: dict[str, Cells]
    numbers: range | Ints
    done: float


Reader = Callable[[Sequence[str], Collection[str]], Iterator[Chunk]]
"""Yields the named columns of all rows. Those named second keep their text as it was written."""


@frozen(eq=False)
class Table:
    """`sample` starts with the first rows and is spread over the rest; it may be the `whole`.

    `unit` is what the numbers of the rows count. `form` opens the same table again, and `notes`
    say what was unusual about it. `orders` has the classes of columns that state their order.
    `addresses` say where the file has a column, if not simply under its name.
    """

    sample: dict[str, Cells]
    whole: bool
    read: Reader
    unit: Unit = "row"
    has_header: bool = True
    decimal_mark: str = "."
    form: Form = field(default_factory=Form)
    notes: tuple[Message, ...] = ()
    orders: dict[str, tuple[str, ...]] = field(default_factory=dict)
    addresses: dict[str, Address] = field(default_factory=dict)

    def dated(self, order: str | None) -> "Table":
        """This table with the order of day, month and year as it was stated."""
        return replace(self, form=replace(self.form, date_order=order))


def column_names(header: Collection[object]) -> list[str]:
    """Names that are tidy and all different. A column without one is called by its position."""
    limits.check_columns(len(header))
    names: list[str] = []
    uses: Counter[str] = Counter()
    for position, cell in enumerate(header, 1):
        name = " ".join(str(cell).replace("\ufeff", "").split()) or f"unnamed {position}"
        while uses[name]:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] += 1
        names.append(name)
    return names


def addresses_of(
    names: Iterable[str], header: Mapping[int, str], has_header: bool = True
) -> dict[str, Address]:
    """Each column by its cell of the `header`; by its place if that is blank, or came before."""
    found: dict[str, Address] = {}
    seen = {""}
    for name, (place, cell) in zip(names, header.items(), strict=True):
        # To SQL, names that differ only in letter case are the same.
        key = cell.strip().lower()
        found[name] = (cell if has_header and key not in seen else place,)
        seen.add(key)
    return found


def sample_rows(columns: int) -> int:
    return min(SAMPLE_ROWS, SAMPLE_CELLS // columns)


def sheets_meant(names: list[str], stated: str | None) -> list[str]:
    """The stated one, forgiving letter case and stray spaces; or else all."""
    if stated is None:
        return names
    alike = [name for name in names if name.strip().lower() == stated.strip().lower()]
    if not alike:
        cures = (Cure("sheet", name) for name in names)
        raise Question("no_such_sheet", *cures, sheet=stated, sheets=tuple(names))
    return [stated] if stated in alike else alike[:1]


def no_rows() -> Refusal:
    return Refusal("no_rows")


def passed_over(others: list[str], columns: list[str], length: int) -> tuple[Message, ...]:
    """The note on lists that are shorter than the `columns`. One column alone is refused."""
    if others and len(columns) == 1:
        raise Refusal("unequal_lengths", column=columns[0], length=length, others=tuple(others))
    return (Message("note_passed_over", names=tuple(others)),) if others else ()


def in_memory(columns: dict[str, Cells], numbers: range | Ints | None = None, **more: Any) -> Table:
    """A table of columns that are already loaded."""
    length = len(next(iter(columns.values()), ()))
    if not length:
        raise no_rows()
    tidy = column_names(columns)
    header = dict(enumerate(columns))
    more.setdefault("addresses", addresses_of(tidy, header, more.get("has_header", True)))
    columns = dict(zip(tidy, columns.values(), strict=True))
    places = range(1, length + 1) if numbers is None else numbers

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        for start in range(0, length, CHUNK_ROWS):
            rows = slice(start, start + CHUNK_ROWS)
            part = {name: columns[name][rows] for name in names}
            yield Chunk(part, places[rows], min(rows.stop / length, 1))

    first = min(length, sample_rows(len(columns)) // 2)
    spread = np.linspace(first, length - 1, min(length - first, first)).round().astype(int)
    picked = np.concatenate([np.arange(first), spread])
    sample = {name: cells.take(picked) for name, cells in columns.items()}
    return Table(sample, len(picked) == length, read, **more)


def in_one_piece(cells: Any) -> Cells:
    """pyarrow may give a column in chunks, and would copy even a single one to combine them."""
    if not isinstance(cells, pa.ChunkedArray):
        return cells
    return cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()


def of_text(cells: Sequence[str | None]) -> Cells:
    return pa.array(cells, pa.large_string())
