"""Delimited text: finding its columns, taking the sample, and reading on block by block."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from prgui.core import limits, parallel
from prgui.core.data.reading import Form
from prgui.core.data.spelling import Address
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.loading.formats import fields, header, packing, text
from prgui.loading.formats.dialect import SEPARATORS, Dialect, find_dialect
from prgui.loading.formats.text import TextBlock
from prgui.loading.table import Chunk, Table, addresses_of, column_names, no_rows, of_text

PROBES, PROBE_BYTES = 8, 1 << 13


@frozen()
class DelimitedRows:
    """The rows under the header. `required` fields stand in each; unnamed ones may be left off.

    The file `has_comments`, which start with #, unless its own rows start so.
    """

    dialect: Dialect
    names: list[str]
    required: int
    first_line: int
    trailing_separator: bool
    has_comments: bool
    addresses: dict[str, Address] = field(default_factory=dict)

    def table(self, path: Path, encoding: str, head: TextBlock, whole: bool) -> Table:
        found = list(self.chunks([head], self.names, set(self.names), complete=whole))
        if not found:
            raise no_rows()
        for probe in () if whole else _probes(path, encoding, head):
            # A probe may start inside a quoted cell, and a true fault is named when all is read.
            with suppress(Refusal):
                found += self.chunks([probe], self.names, set(self.names), complete=False)
        sample = {n: pa.concat_arrays([chunk.columns[n] for chunk in found]) for n in self.names}
        return Table(sample, whole, lambda *w: self.chunks(text.blocks(path, encoding), *w), "line")

    def chunks(
        self,
        blocks: Iterable[TextBlock],
        names: Sequence[str],
        as_text: Collection[str],
        complete: bool = True,
    ) -> Iterator[Chunk]:
        """The named columns. Unless the `blocks` are `complete`, they may end inside a row.

        Other threads parse ahead, supposing that every block starts with a row. Where a quoted
        cell runs on from the block before, their result is thrown away.
        """
        places = {name: place for place, name in enumerate(self.names)}
        wanted = {name: places[name] for name in names}
        kept = {place for name, place in wanted.items() if name in as_text}

        def tried(block: TextBlock) -> tuple[Chunk, TextBlock] | None:
            with suppress(Refusal):
                return self._parsed(block, wanted, kept)
            return None

        rest = TextBlock(b"", 0, 0, 0)
        body = (text.from_line(block, self.first_line) for block in blocks)
        for block, parsed in parallel.ahead(tried, (block for block in body if block.lines)):
            if rest.lines:
                lines = rest.lines + block.lines
                block, parsed = (
                    TextBlock(rest.data + block.data, rest.line, lines, block.done),
                    None,
                )
            chunk, rest = parsed or self._parsed(block, wanted, kept)
            if len(chunk.numbers):
                yield chunk
            limits.check_row(len(rest.data), rest.line)
        if rest.lines and complete:
            raise Refusal("open_quote", line=rest.line)

    def _parsed(
        self, block: TextBlock, wanted: dict[str, int], as_text: set[int]
    ) -> tuple[Chunk, TextBlock]:
        """The finished rows of a block, and the rest of it, which ends inside a quoted cell."""
        separator, width = self.dialect.separator, len(self.names)
        data, end = self.dialect.tidy(block.data), block.line + block.lines
        if self.trailing_separator:
            data = data.replace(separator.encode() + b"\n", b"\n")
        if columns := fields.typed(data, separator, width, list(wanted.values()), as_text):
            named = dict(zip(wanted, columns, strict=True))
            return Chunk(named, range(block.line, end), block.done), text.from_line(block, end)
        found = fields.split(data, separator, width)
        odd = {
            offset: row + [""] * (width - len(row))
            for offset, row in found.odd.items()
            if self._is_row(row, block.line + offset)
        }
        lines = block.line + np.concatenate([found.offsets, np.array(list(odd), int)])
        order = np.delete(np.arange(len(lines)), header.blank_rows(found.columns))
        order = order[lines[order].argsort(kind="stable")]
        named = {name: found.columns[place] for name, place in wanted.items()}
        if odd or len(order) < len(lines):
            for name, place in wanted.items():
                more = of_text([row[place] for row in odd.values()])
                named[name] = pa.concat_arrays([named[name], more]).take(order)
        in_a_run = len(order) == found.lines
        numbers = range(block.line, block.line + found.lines) if in_a_run else lines[order]
        return Chunk(named, numbers, block.done), text.from_line(block, block.line + found.lines)

    def _is_row(self, row: list[str], line: int) -> bool:
        """Whether fields of an odd number are data. They are refused if they cannot be."""
        if header.is_blank(row) or (self.has_comments and row[0].lstrip().startswith("#")):
            return False
        if len(row) < self.required or any(cell.strip() for cell in row[len(self.names) :]):
            raise Refusal(
                "ragged_row", line=line, n=len(row), expected=len(self.names),
                separator=_separator_name(self.dialect.separator),
            )  # fmt: skip
        return True


def head_of(path: Path, encoding: str, header_row: int) -> tuple[TextBlock, bool]:
    """The lines that are studied, and whether they are the whole file."""
    start, lines = b"", 0
    for block in text.blocks(path, encoding, text.HEAD_BYTES):
        enough = len(start) > text.HEAD_BYTES and lines > 20 + header_row
        if enough or (len(start) > limits.LINE_BYTES and lines > 1):
            return TextBlock(start, 1, lines, 1.0), False
        start, lines = start + block.data, lines + block.lines
    return TextBlock(start, 1, lines, 1.0), True


def open_delimited(path: Path, encoding: str, form: Form) -> Table:
    head, whole = head_of(path, encoding, form.header_row or 0)
    dialect = find_dialect(head.data, form.separator)
    header_row = header.header_row(dialect.first_rows(head), form.header_row)
    rows = _rows_under(header_row, dialect, head)
    separator, notes = dialect.separator, []
    if separator not in ",\t" and len(rows.names) > 1:
        notes.append(Message("note_separator", separator=_separator_name(separator)))
    if not header_row:
        notes.append(Message("note_no_header"))
    if rows.first_line > 1 + bool(header_row):
        notes.append(Message("note_first_line", line=rows.first_line))
    return replace(
        rows.table(path, encoding, head, whole),
        has_header=bool(header_row),
        decimal_mark="," if separator == ";" else ".",
        form=Form(separator=separator, header_row=header_row),
        notes=tuple(notes),
        addresses=rows.addresses,
    )


def _separator_name(separator: str) -> Message | str:
    return Message(SEPARATORS[separator]) if separator in SEPARATORS else separator


def _rows_under(header_row: int, dialect: Dialect, head: TextBlock) -> DelimitedRows:
    rows = dialect.first_rows(text.from_line(head, header_row))
    names, first_line = header.names_and_start(rows, header_row)
    width, trailing = header.usual_width(list(rows.values())), False
    body = [row for line, row in rows.items() if line >= first_line and len(row) == width]
    if dialect.ticked and len(names) == width + 1:
        del names[min(dialect.place_of_ticks(head.data), width)]
    if len(names) == width - 1:
        trailing = not any(row[-1].strip() for row in body)
        # R writes no name above its row names.
        if not trailing and len({row[0] for row in body}) == len(body) > 2:
            names = ["", *names]
    required = max((n for n, name in enumerate(names, 1) if name.strip()), default=1)
    comments = not any(row[0].startswith("#") for row in body)
    tidy = column_names(names)
    # Other programs keep spaces and a comment sign as part of a name.
    written = dialect.padded_rows(text.from_line(head, header_row)).get(header_row, names)
    is_whole = len(written) == len(names) and dialect.separator != " "
    addresses = addresses_of(
        tidy, dict(enumerate(written if is_whole else names)), bool(header_row)
    )
    return DelimitedRows(dialect, tidy, required, first_line, trailing, comments, addresses)


def _probes(path: Path, encoding: str, head: TextBlock) -> Iterator[TextBlock]:
    """Lines from further on, for the sample: a sorted file starts with one class only."""
    with packing.unpacked(path) as (content, raw):
        if content is not raw or "\n".encode(encoding) != b"\n":
            return
        size = max(PROBE_BYTES, min(20 * len(head.data) // head.lines, 1 << 18))
        start, last = len(head.data), path.stat().st_size - size
        for offset in range(last, start + size, -max((last - start) // PROBES, size)):
            raw.seek(offset)
            piece = text.with_newlines(raw.read(size))
            piece = piece[piece.find(b"\n") + 1 : piece.rfind(b"\n") + 1]
            data = piece.decode(encoding, "replace").encode()
            yield TextBlock(data, head.lines + 1, text.count_lines(data), 1.0)
