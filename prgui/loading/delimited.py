"""Delimited text: finding its layout, and taking the sample."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from prgui.core import limits
from prgui.loading import streams
from prgui.loading.blocks import Layout, Parser
from prgui.loading.dialect import SEPARATORS, guess_dialect
from prgui.loading.header import find_header
from prgui.loading.table import Chunk, Table, column_names, no_rows

HEAD_BYTES = 1 << 17
PROBES, PROBE_BYTES = 8, 1 << 13


def open_delimited(path: Path) -> Table:
    blocks = streams.Blocks(path, HEAD_BYTES)
    head, whole = b"", True
    for block in blocks:
        if len(head) > limits.LINE_BYTES or (len(head) > HEAD_BYTES and head.count(b"\n") > 20):
            whole = False
            break
        head += block
    layout, has_header = _layout(head)
    as_written = Parser(layout, set(layout.names), set(layout.names))
    pieces = [chunk.columns for chunk in as_written.chunks([(head, 1.0)], complete=whole)]
    if not pieces:
        raise no_rows()
    if not whole and blocks.encoding in (None, "UTF-8", "UTF-8-SIG"):
        pieces += as_written.probe(_probes(path, len(head)))
    sample = {name: pa.concat_arrays([piece[name] for piece in pieces]) for name in layout.names}

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        source = streams.Blocks(path)
        return Parser(layout, set(names), as_text).chunks((block, source.done) for block in source)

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
    if dialect.ticked and len(names) == header.width + 1:
        del names[min(dialect.place_of_ticks(head), header.width)]
    if len(names) == header.width - 1:
        trailing = not any(row[-1].strip() for row in body)
        # R writes no name above its row names.
        if not trailing and len({row[0] for row in body}) == len(body) > 2:
            names = ["", *names]
    required = max((n for n, name in enumerate(names, 1) if name.strip()), default=1)
    comments = not any(row[0].startswith("#") for row in body)
    layout = Layout(
        dialect, column_names(names), required, numbered[header.start][0], trailing, comments
    )
    return layout, header.names is not None


def _probes(path: Path, start: int) -> Iterator[bytes]:
    """Lines from further on, for the sample: a sorted file starts with one class only."""
    with streams.unpacked(path) as (content, raw):
        last = path.stat().st_size - PROBE_BYTES
        stride = max((last - start) // PROBES, PROBE_BYTES)
        for offset in range(last, start + PROBE_BYTES, -stride) if content is raw else ():
            raw.seek(offset)
            piece = raw.read(PROBE_BYTES).replace(b"\r\n", b"\n")
            yield piece[piece.find(b"\n") + 1 : piece.rfind(b"\n") + 1]
