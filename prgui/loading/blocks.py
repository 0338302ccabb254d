"""Parsing blocks of delimited text into chunks, each by the quickest reader that is safe for it.

pyarrow takes blocks with numbers and one line a row, and counts their fields. pandas, which does
not count, takes others that are shown to be regular. Any other (empty rows, comments, a stray
quote, a fault) goes through the `csv` module, which is slower and can name the line.
"""

import io
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from prgui.core import limits, parallel
from prgui.core.arrays import Ints
from prgui.core.errors import InputError
from prgui.loading import streams
from prgui.loading.dialect import SEPARATORS, Dialect
from prgui.loading.header import is_blank
from prgui.loading.table import Cells, Chunk, cells, in_one_piece, of_text

NEWLINE, QUOTE = b'\n"'
TEXT = pd.ArrowDtype(pa.large_string())
"""Unlike `str`, this type is filled without a Python object for each cell."""


@dataclass(frozen=True)
class Layout:
    """`required` fields stand in every row; unnamed ones after them may be left off.

    It `has_comments`, which start with #, unless its own rows start so.
    """

    dialect: Dialect
    names: list[str]
    required: int
    first_line: int
    trailing_separator: bool
    has_comments: bool

    def is_comment(self, row: list[str]) -> bool:
        return self.has_comments and len(row) != len(self.names) and row[0].startswith("#")

    def tidy(self, block: bytes) -> bytes:
        block = self.dialect.tidy(block)
        ending = self.dialect.separator.encode() + b"\n"
        return block.replace(ending, b"\n") if self.trailing_separator else block


@dataclass(frozen=True)
class Parsed:
    """The finished rows of a block, and the `rest` of it, which ends inside a quoted cell.

    `offsets` count the lines before each row, and `lines` those before the rest.
    """

    columns: dict[str, Cells]
    offsets: range | Ints
    lines: int
    rest: bytes = b""

    def chunk(self, first_line: int, done: float) -> Chunk:
        if isinstance(self.offsets, range):
            return Chunk(self.columns, range(first_line, first_line + len(self.offsets)), done)
        return Chunk(self.columns, first_line + self.offsets, done)


@dataclass(frozen=True)
class Parser:
    """Reads the columns in `names`. Those in `as_text` are not turned into numbers."""

    layout: Layout
    names: Collection[str]
    as_text: Collection[str]

    def chunks(
        self, blocks: Iterable[tuple[bytes, float]], complete: bool = True
    ) -> Iterator[Chunk]:
        """Each block comes with the progress.

        Other threads parse ahead, supposing that every block starts with a row. Where a quoted
        cell runs on from the block before, their result is thrown away.
        """
        line, rest = self.layout.first_line, b""
        tried = parallel.ahead(lambda item: self._if_regular(item[0]), self._body(blocks))
        for (block, done), parsed in tried:
            if rest:
                block = rest + block
                parsed = self._if_regular(block)
            parsed = parsed or self._with_csv(block, line)
            if len(parsed.offsets):
                yield parsed.chunk(line, done)
            line, rest = line + parsed.lines, parsed.rest
            if len(rest) > limits.LINE_BYTES:
                raise streams.too_long()
        if rest and complete:
            raise InputError(f"line {line} opens a quotation mark that is never closed. Close it.")

    def probe(self, pieces: Iterable[bytes]) -> list[dict[str, Cells]]:
        """The columns of those pieces from the middle of a file that are plainly rows."""
        rows = b"".join(
            piece[: regular[1]]
            for piece in map(self.layout.tidy, pieces)
            if piece.isascii() and (regular := _regular_rows(piece, self.layout))
        )
        return [self._with_pandas(rows)] if rows else []

    def _body(self, blocks: Iterable[tuple[bytes, float]]) -> Iterator[tuple[bytes, float]]:
        above = self.layout.first_line - 1
        for block, done in blocks:
            if above:
                *skipped, block = block.split(b"\n", above)
                above -= len(skipped)
            yield self.layout.tidy(block), done

    def _if_regular(self, block: bytes) -> Parsed | None:
        if not block or b"\0" in block:
            return None
        return self._if_plain(block) or self._if_counted(block)

    def _if_counted(self, block: bytes) -> Parsed | None:
        if not (regular := _regular_rows(block, self.layout)):
            return None
        offsets, end = regular
        lines = len(offsets) if isinstance(offsets, range) else _count(block[:end], NEWLINE)
        return Parsed(self._with_pandas(block[:end]), offsets, lines, block[end:])

    def _if_plain(self, block: bytes) -> Parsed | None:
        """A column of numbers shows that no line is empty or ruled, so that each is a row."""
        quoted = b'"' in block
        # After a space, only the `csv` module takes a quotation mark for one.
        odd = quoted and (_count(block, QUOTE) % 2 or _has_pair(block, ord(" "), QUOTE))
        if odd or all(name in self.as_text for name in self.names):
            return None
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(block),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(block) + 1, column_names=self.layout.names
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.layout.dialect.separator, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(
                    include_columns=list(self.names),
                    column_types=dict.fromkeys(self.as_text, pa.large_string()),
                    null_values=[],
                    auto_dict_encode=True,
                ),
            )
        except pa.ArrowInvalid:
            return None
        columns = {name: in_one_piece(table[name]) for name in self.names}
        plain = (
            any(map(cells.is_numeric, columns.values()))
            and not any(pa.types.is_temporal(column.type) for column in columns.values())
            and not (quoted and _count(block, NEWLINE) != len(table))
        )
        return Parsed(columns, range(len(table)), len(table)) if plain else None

    def _with_pandas(self, block: bytes) -> dict[str, Cells]:
        _keep_freed_memory()
        # Columns go by number: an index of names would cost milliseconds for every block.
        places = {name: place for place, name in enumerate(self.layout.names) if name in self.names}
        frame = pd.read_csv(
            io.BytesIO(block),
            sep=self.layout.dialect.separator,
            header=None,
            usecols=list(places.values()) if len(places) < len(self.layout.names) else None,
            dtype={place: TEXT for name, place in places.items() if name in self.as_text} or None,
            na_filter=False,
            skip_blank_lines=False,
            low_memory=False,
        )
        return {name: _cells(frame[place]) for name, place in places.items()}

    def _with_csv(self, block: bytes, first_line: int) -> Parsed:
        layout, width, rows, offsets = self.layout, len(self.layout.names), [], []
        lines = _count(block, NEWLINE)
        for line, row in layout.dialect.records(block, first_line):
            if row is None:
                lines = line - first_line
            elif not (is_blank(row) or layout.is_comment(row)):
                if len(row) < layout.required or any(cell.strip() for cell in row[width:]):
                    raise InputError(
                        f"line {line} has {len(row)} field{'s' * (len(row) > 1)} where {width} are "
                        f"expected. Mend that line; a cell that holds "
                        f"{SEPARATORS[layout.dialect.separator]} needs quotes."
                    )
                rows.append(row + [""] * (width - len(row)))
                offsets.append(line - first_line)
        places = {name: place for place, name in enumerate(layout.names)}
        columns = {name: of_text([row[places[name]] for row in rows]) for name in self.names}
        return Parsed(columns, np.array(offsets, int), lines, block.split(b"\n", lines)[-1])


def _keep_freed_memory() -> None:
    """Stop glibc from giving pandas' buffers back to the system after every block.

    It keeps up to twice the largest allocation that it has seen freed, if that was under 32 MiB
    (see `M_MMAP_THRESHOLD` in mallopt(3)). Asking for the pages anew would add half to the time.
    """
    np.empty(31 << 20, np.uint8)


def _count(block: bytes, byte: int) -> int:
    """Several times as fast as `bytes.count`, and without the GIL."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == byte))


def _has_pair(block: bytes, first: int, second: int) -> bool:
    data = np.frombuffer(block, np.uint8)
    return first in block and bool(((data[:-1] == first) & (data[1:] == second)).any())


def _cells(column: "pd.Series[float]") -> Cells:
    if column.dtype.kind in "bif":
        return pa.array(column.to_numpy())
    text = pa.array(column if column.dtype == TEXT else column.astype("str"), pa.large_string())
    return in_one_piece(text)


def _regular_rows(block: bytes, layout: Layout) -> tuple[range | Ints, int] | None:
    """The offsets of the finished rows and the byte after them; None if any row is odd."""
    width, separator = len(layout.names), ord(layout.dialect.separator)
    if not block or b"\0" in block:
        return None
    data = np.frombuffer(block, np.uint8)
    marks = np.flatnonzero((data == separator) | (data == NEWLINE))
    if b'"' in block:
        quotes = np.flatnonzero(data == QUOTE)
        if not np.isin(data[quotes[::2] - 1], (separator, NEWLINE, QUOTE)).all():
            return None
        marks = marks[quotes.searchsorted(marks) % 2 == 0]
    ends = marks[data[marks] == NEWLINE]
    if not len(ends) or not np.array_equal(marks[width - 1 :: width][: len(ends)], ends):
        return None
    lengths = np.diff(ends, prepend=-1)
    starts, end = ends - lengths + 1, int(ends[-1]) + 1
    if lengths.max() > limits.CELL_CHARACTERS or _may_be_blank(data, starts, ends, separator):
        return None
    if _count(block[:end], NEWLINE) == len(ends):
        return range(len(ends)), end
    return np.flatnonzero(data == NEWLINE).searchsorted(starts), end


def _may_be_blank(data: NDArray[np.uint8], starts: Ints, ends: Ints, separator: int) -> bool:
    """Whether a row both starts and ends as an empty row or a ruled line does."""
    filler = np.zeros(256, bool)
    filler[[separator, *b" \t\n-=_*+:|`"]] = True
    first, last = data[starts], data[ends - 1]
    empty_quotes = (
        (first == QUOTE) & (last == QUOTE) & (data.take(starts + 1, mode="clip") == QUOTE)
    )
    return bool(((filler[first] & filler[last]) | (empty_quotes & (data[ends - 2] == QUOTE))).any())
