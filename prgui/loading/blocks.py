"""Parsing blocks of delimited text into chunks.

pandas is quick but does not check the number of fields, so it is trusted only with blocks that
are shown to be regular. Any other (empty rows, comments, a stray quote, a fault) goes through the
`csv` module, which is slower and can name the line.
"""

import io
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.errors import InputError
from prgui.core.parallel import THREADS
from prgui.loading import cells, streams
from prgui.loading.dialect import SEPARATORS, Dialect
from prgui.loading.header import is_blank
from prgui.loading.table import Cells, Chunk, of_text

NEWLINE, QUOTE = b'\n"'
Parsed = tuple[dict[str, Cells], range | Ints]
"""Columns, and the line of each row."""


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
class Parser:
    """Reads the columns in `names`. Those in `as_text` are not turned into numbers."""

    layout: Layout
    names: Collection[str]
    as_text: Collection[str]

    def chunks(
        self, blocks: Iterable[tuple[bytes, float]], complete: bool = True
    ) -> Iterator[Chunk]:
        """Parse a few blocks ahead on other threads. Each block comes with the progress."""
        waiting: deque[tuple[Future[Parsed], float]] = deque()

        def finished(leaving: int) -> Iterator[Chunk]:
            while len(waiting) > leaving:
                future, done = waiting.popleft()
                if len((chunk := Chunk(*future.result(), done)).numbers):
                    yield chunk

        with ThreadPoolExecutor(THREADS) as pool:
            for job, done in self._jobs(blocks, complete):
                waiting.append((pool.submit(job), done))
                yield from finished(leaving=3 * THREADS)
            yield from finished(leaving=0)

    def probe(self, piece: bytes) -> dict[str, Cells] | None:
        """The columns of some lines from the middle of a file, if they are plainly rows."""
        piece = self.layout.tidy(piece)
        regular = piece.isascii() and _regular_rows(piece, self.layout, 1)
        return self._with_pandas(piece[: regular[1]]) if regular else None

    def _jobs(
        self, blocks: Iterable[tuple[bytes, float]], complete: bool
    ) -> Iterator[tuple[Callable[[], Parsed], float]]:
        """Only a quoted cell can run on from one block into the next."""
        line, unfinished = 1, b""
        for block, done in blocks:
            if line < self.layout.first_line:
                *skipped, block = block.split(b"\n", self.layout.first_line - line)
                line += len(skipped)
            block = unfinished + self.layout.tidy(block)
            end, job = len(block), None
            if b'"' in block:
                job, end = self._quoted_job(block, line)
            lines = range(line, line + _count(block[:end], NEWLINE))
            yield job or partial(self._unquoted, block, lines), done
            line, unfinished = lines.stop, block[end:]
            if len(unfinished) > limits.LINE_BYTES:
                raise streams.too_long()
        if unfinished and complete:
            raise InputError(f"line {line} opens a quotation mark that is never closed. Close it.")

    def _quoted_job(self, block: bytes, line: int) -> tuple[Callable[[], Parsed], int]:
        """How to parse the block's finished rows, and the byte at which they end."""
        if regular := _regular_rows(block, self.layout, line):
            lines, end = regular
            return lambda: (self._with_pandas(block[:end]), lines), end
        parsed, following = self._with_csv(block, line)
        return lambda: parsed, len(block) - len(block.split(b"\n", following - line)[-1])

    def _unquoted(self, block: bytes, lines: range) -> Parsed:
        names, separator = self.layout.names, ord(self.layout.dialect.separator)
        # pandas itself refuses a long row, unless it is told to pass over some columns.
        all_read = len(self.names) == len(names)
        total_is_right = all_read or _count(block, separator) == (len(names) - 1) * len(lines)
        first_is_right = block[: block.find(b"\n")].count(separator) == len(names) - 1
        if len(names) > 1 and total_is_right and first_is_right and b"\0" not in block:
            with suppress(pd.errors.ParserError):
                columns = self._with_pandas(block)
                # A long row would now need a short one, whose last cell could not be a number.
                last_is_whole = names[-1] in columns and cells.is_numeric(columns[names[-1]])
                if last_is_whole or _regular_rows(block, self.layout, lines.start):
                    return columns, lines
        elif len(names) == 1 and _regular_rows(block, self.layout, lines.start):
            return self._with_pandas(block), lines
        return self._with_csv(block, lines.start)[0]

    def _with_pandas(self, block: bytes) -> dict[str, Cells]:
        # Columns go by number: an index of names would cost milliseconds for every block.
        places = {name: place for place, name in enumerate(self.layout.names) if name in self.names}
        frame = pd.read_csv(
            io.BytesIO(block),
            sep=self.layout.dialect.separator,
            header=None,
            usecols=list(places.values()) if len(places) < len(self.layout.names) else None,
            dtype={place: "str" for name, place in places.items() if name in self.as_text} or None,
            na_filter=False,
            skip_blank_lines=False,
            low_memory=False,
        )
        return {name: _cells(frame[place]) for name, place in places.items()}

    def _with_csv(self, block: bytes, first_line: int) -> tuple[Parsed, int]:
        """Also gives the first line that is left for the next block."""
        layout, width, rows, lines = self.layout, len(self.layout.names), [], []
        following = first_line + _count(block, NEWLINE)
        for line, row in layout.dialect.records(block, first_line):
            if row is None:
                following = line
            elif not (is_blank(row) or layout.is_comment(row)):
                if len(row) < layout.required or any(cell.strip() for cell in row[width:]):
                    raise InputError(
                        f"line {line} has {len(row)} field{'s' * (len(row) > 1)} where {width} are "
                        f"expected. Mend that line; a cell that holds "
                        f"{SEPARATORS[layout.dialect.separator]} needs quotes."
                    )
                rows.append(row + [""] * (width - len(row)))
                lines.append(line)
        places = {name: place for place, name in enumerate(layout.names)}
        columns = {name: of_text([row[places[name]] for row in rows]) for name in self.names}
        return (columns, np.array(lines, int)), following


def _count(block: bytes, byte: int) -> int:
    """Several times as fast as `bytes.count`, and without the GIL."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == byte))


def _cells(column: "pd.Series[float]") -> Cells:
    if column.dtype.kind in "bif":
        return pa.array(column.to_numpy())
    text = pa.array(column.astype("str"), pa.large_string())
    return text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text


def _regular_rows(block: bytes, layout: Layout, first_line: int) -> tuple[range | Ints, int] | None:
    """The lines of the finished rows and the byte after them; None if any row is odd."""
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
        return range(first_line, first_line + len(ends)), end
    return first_line + np.flatnonzero(data == NEWLINE).searchsorted(starts), end


def _may_be_blank(data: NDArray[np.uint8], starts: Ints, ends: Ints, separator: int) -> bool:
    """Whether a row both starts and ends as an empty row or a ruled line does."""
    filler = np.zeros(256, bool)
    filler[[separator, *b" \t\n-=_*+:|`"]] = True
    first, last = data[starts], data[ends - 1]
    empty_quotes = (
        (first == QUOTE) & (last == QUOTE) & (data.take(starts + 1, mode="clip") == QUOTE)
    )
    return bool(((filler[first] & filler[last]) | (empty_quotes & (data[ends - 2] == QUOTE))).any())
