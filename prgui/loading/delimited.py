"""Delimited text, read in blocks.

pandas parses a block once it is known to be regular: the right number of fields in every row,
which pandas itself does not check. Any other block (empty rows, comments, a stray quote, a fault)
goes through the `csv` module, which is slower and can name the line.
"""

import io
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.errors import InputError
from prgui.core.parallel import THREADS
from prgui.loading import streams
from prgui.loading.dialect import SEPARATORS, Dialect, guess_dialect
from prgui.loading.header import find_header, is_blank
from prgui.loading.table import Cells, Chunk, Table, column_names, no_rows, of_text

HEAD_BYTES = 1 << 18
PROBES, PROBE_BYTES = 8, 1 << 15
NEWLINE, QUOTE = b'\n"'


@dataclass(frozen=True)
class Layout:
    """`required` fields stand in every row; unnamed ones after them may be left off."""

    dialect: Dialect
    names: list[str]
    required: int
    first_line: int
    trailing_separator: bool


def open_delimited(path: Path) -> Table:
    blocks = streams.Blocks(path, HEAD_BYTES)
    head, whole = b"", True
    for block in blocks:
        if len(head) > limits.LINE_BYTES or (len(head) > HEAD_BYTES and head.count(b"\n") > 20):
            whole = False
            break
        head += block
    layout, has_header = _layout(head)
    chunks = list(_chunks([(head, 1.0)], layout, layout.names, layout.names, complete=whole))
    pieces = [chunk.columns for chunk in chunks]
    if not pieces:
        raise no_rows()
    if not whole and blocks.encoding in (None, "UTF-8", "UTF-8-SIG"):
        pieces += _probes(path, layout, len(head))
    sample = {name: pa.concat_arrays([piece[name] for piece in pieces]) for name in layout.names}

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        source = streams.Blocks(path)
        return _chunks(((block, source.done) for block in source), layout, names, as_text)

    separator = layout.dialect.separator
    notes = {
        f"{blocks.encoding} text": not (blocks.encoding or "UTF-8").startswith("UTF-8"),
        f"parted by {SEPARATORS[separator]}": separator not in ",\t" and len(layout.names) > 1,
        "no header": not has_header,
        f"data from line {layout.first_line}": layout.first_line > 1 + has_header,
    }
    return Table(
        sample, whole, read, "line", has_header, "," if separator == ";" else ".",
        notes=tuple(note for note, applies in notes.items() if applies),
    )  # fmt: skip


def _layout(head: bytes) -> tuple[Layout, bool]:
    dialect = guess_dialect(head)
    numbered = dialect.first_rows(head)
    header = find_header([row for _, row in numbered])
    if header.start == len(numbered):
        raise no_rows()
    body = [row for _, row in numbered[header.start :] if len(row) == header.width]
    names = header.names or [str(number + 1) for number in range(header.width)]
    trailing = False
    if len(names) == header.width - 1:
        trailing = not any(row[-1].strip() for row in body)
        # R writes no name above its row names.
        if not trailing and len({row[0] for row in body}) == len(body) > 2:
            names = ["", *names]
    required = max((n for n, name in enumerate(names, 1) if name.strip()), default=1)
    layout = Layout(dialect, column_names(names), required, numbered[header.start][0], trailing)
    return layout, header.names is not None


def _probes(path: Path, layout: Layout, start: int) -> list[dict[str, Cells]]:
    """Rows from further on, for the sample: a sorted file starts with one class only."""
    found = []
    with streams.unpacked(path) as (content, raw):
        last = path.stat().st_size - PROBE_BYTES
        stride = max((last - start) // PROBES, PROBE_BYTES)
        for offset in range(last, start + PROBE_BYTES, -stride) if content is raw else ():
            raw.seek(offset)
            piece = raw.read(PROBE_BYTES).replace(b"\r\n", b"\n")
            piece = _tidy(piece[piece.find(b"\n") + 1 : piece.rfind(b"\n") + 1], layout)
            if piece.isascii() and _regular_rows(piece, layout) is not None:
                found.append(_parse(piece, layout, layout.names, layout.names))
    return found


def _tidy(block: bytes, layout: Layout) -> bytes:
    block = layout.dialect.tidy(block)
    ending = layout.dialect.separator.encode() + b"\n"
    return block.replace(ending, b"\n") if layout.trailing_separator else block


def _chunks(
    blocks: Iterable[tuple[bytes, float]],
    layout: Layout,
    names: Sequence[str],
    as_text: Collection[str],
    complete: bool = True,
) -> Iterator[Chunk]:
    """Parse the blocks a few ahead on other threads, and yield them in order."""
    waiting: deque[tuple[Future[dict[str, Cells]], range | Ints, float]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for parse, numbers, done in _jobs(blocks, layout, names, as_text, complete):
            waiting.append((pool.submit(parse), numbers, done))
            if len(waiting) > THREADS:
                future, numbers, done = waiting.popleft()
                yield Chunk(future.result(), numbers, done)
        yield from (Chunk(future.result(), numbers, done) for future, numbers, done in waiting)


def _jobs(
    blocks: Iterable[tuple[bytes, float]],
    layout: Layout,
    names: Sequence[str],
    as_text: Collection[str],
    complete: bool,
) -> Iterator[tuple[Callable[[], dict[str, Cells]], range | Ints, float]]:
    """For each block: how to parse it, the lines of its rows, and the progress."""
    line, unfinished = 1, b""
    for block, done in blocks:
        if line < layout.first_line:
            *skipped, block = block.split(b"\n", layout.first_line - line)
            line += len(skipped)
        block, unfinished = unfinished + _tidy(block, layout), b""
        if (regular := _regular_rows(block, layout, line)) is not None:
            numbers, line, end = regular
            block, unfinished = block[:end], block[end:]
            yield partial(_parse, block, layout, names, as_text), numbers, done
        elif block:
            columns, lines, following = _parse_slowly(block, layout, names, line)
            unfinished, line = block.split(b"\n", following - line)[-1], following
            if lines:
                yield columns.copy, np.array(lines), done
        if len(unfinished) > limits.LINE_BYTES:
            raise streams.too_long()
    if unfinished and complete:
        raise InputError(f"line {line} opens a quotation mark that is never closed. Close it.")


def _regular_rows(
    block: bytes, layout: Layout, first_line: int = 1
) -> tuple[range | Ints, int, int] | None:
    """The rows' lines, the line after them and the byte after them; None if any row is odd."""
    width, separator = len(layout.names), ord(layout.dialect.separator)
    if b"\0" in block or (b"-" in block and b"---" in block) or b"`" in block:
        return None
    data = np.frombuffer(block, np.uint8)
    marks = np.flatnonzero((data == separator) | (data == NEWLINE))
    every_mark = len(marks)
    if b'"' in block:
        quotes = np.flatnonzero(data == QUOTE)
        if not np.isin(data[quotes[::2] - 1], (separator, NEWLINE, QUOTE)).all():
            return None
        marks = marks[quotes.searchsorted(marks) % 2 == 0]
    ends = marks[data[marks] == NEWLINE] if len(marks) < every_mark else marks[width - 1 :: width]
    if not len(ends) or not np.array_equal(marks[width - 1 :: width][: len(ends)], ends):
        return None
    lines = int(np.count_nonzero(data[: ends[-1] + 1] == NEWLINE))
    lengths = np.diff(ends, prepend=-1)
    if lengths.min() <= width or lengths.max() > limits.CELL_CHARACTERS:
        return None
    if len(marks) == every_mark:
        regular = lines == len(ends) and (data[ends] == NEWLINE).all() and ends[-1] == len(data) - 1
        return (
            (range(first_line, first_line + lines), first_line + lines, len(data))
            if regular
            else None
        )
    above = np.flatnonzero(data == NEWLINE).searchsorted(ends - lengths + 1)
    return first_line + above, first_line + lines, int(ends[-1]) + 1


def _parse(
    block: bytes, layout: Layout, names: Sequence[str], as_text: Collection[str]
) -> dict[str, Cells]:
    frame = pd.read_csv(
        io.BytesIO(block),
        sep=layout.dialect.separator,
        header=None,
        names=layout.names,
        usecols=list(names),
        dtype={name: "str" for name in names if name in as_text},
        na_filter=False,
        skip_blank_lines=False,
        low_memory=False,
    )
    return {name: _cells(frame[name]) for name in names}


def _cells(column: "pd.Series[float]") -> Cells:
    if column.dtype.kind in "bif":
        return pa.array(column.to_numpy())
    cells = pa.array(column.astype("str"), pa.large_string())
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def _parse_slowly(
    block: bytes, layout: Layout, names: Sequence[str], first_line: int
) -> tuple[dict[str, Cells], list[int], int]:
    """The columns, the lines of their rows, and the first line that is left for the next block."""
    width, rows, lines = len(layout.names), [], []
    following = first_line + block.count(b"\n")
    for line, row in layout.dialect.records(block, first_line):
        if row is None:
            following = line
        elif not is_blank(row) and not (len(row) != width and row[0].startswith("#")):
            if len(row) < layout.required or any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"line {line} has {len(row)} fields where {width} are expected. Mend that "
                    f"line; a cell that holds {SEPARATORS[layout.dialect.separator]} needs quotes."
                )
            rows.append(row + [""] * (width - len(row)))
            lines.append(line)
    places = {name: place for place, name in enumerate(layout.names)}
    return {name: of_text([row[places[name]] for row in rows]) for name in names}, lines, following
