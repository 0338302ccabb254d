"""Guessing how a text file parts its fields, and splitting it accordingly."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from prgui.core import limits
from prgui.core.data import words
from prgui.core.errors import InputError
from prgui.loading.header import ROWS_TO_STUDY, is_blank, usual_width

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
"""In order of trust: a comma may be a decimal mark, and a space may be just a space."""

_PRINTED = re.compile(rb'(?<![^,\s])([\w.]*+\([^()\n"]*+\)|\[++[^\[\]\n"]*+\]++)(?=[,\s])')
_TICK = re.compile(rb"(?<= )[+*](?=\s)")
_NUMBER = re.compile(r"\s*-?\d*[.,]?\d+(e[-+]?\d+)?\s*", re.IGNORECASE)
_END = "\uffff"


@dataclass(frozen=True)
class Dialect:
    """`bracketed` text holds lists that a program printed without quotes: `1,[0.07, 0.93]`.

    `ticked` text is aligned, with a column that is blank but for a mark in some rows.
    """

    separator: str
    bracketed: bool = False
    ticked: bool = False

    def tidy(self, block: bytes) -> bytes:
        """The same lines, with one separator between fields and quotes around printed lists."""
        if self.bracketed:
            block = _PRINTED.sub(rb'"\1"', block)
        if self.ticked:
            block = _TICK.sub(b"", block)
        if self.separator == " ":
            if b"\t" in block or b"  " in block:
                block = re.sub(rb"[ \t]+", b" ", block)
            block = block.replace(b" \n", b"\n").replace(b"\n ", b"\n").removeprefix(b" ")
            block = re.sub(rb"\A((?:#.*\n)*)", lambda m: m[1].replace(b"# ", b"#"), block)
        return block

    def records(self, block: bytes, first_line: int = 1) -> Iterator[tuple[int, list[str] | None]]:
        """Each record with its first line. The last is None if the block ends inside quotes."""
        csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
        reader = csv.reader(
            io.StringIO(block.decode() + _END, newline="\n"),
            delimiter=self.separator,
            skipinitialspace=self.separator != " ",
        )
        line = first_line
        try:
            for record in reader:
                if record != [_END]:
                    yield line, None if record and record[-1].endswith(_END) else record
                line = first_line + reader.line_num
        except csv.Error as error:
            raise InputError(
                f"line {line} has a cell of more than {limits.CELL_CHARACTERS:,} characters. "
                "Check that every quotation mark is closed."
            ) from error

    def place_of_ticks(self, block: bytes) -> int:
        """Which field the marks would be."""
        last = [*_TICK.finditer(block)][-1].start()
        return len(block[block.rfind(b"\n", 0, last) + 1 : last].split())

    def first_rows(self, block: bytes) -> list[tuple[int, list[str]]]:
        """The first records that hold anything, each with its line."""
        records = self.records(self.tidy(block))
        return list(islice(((n, r) for n, r in records if r and not is_blank(r)), ROWS_TO_STUDY))


def guess_dialect(block: bytes) -> Dialect:
    """The dialect under which the most rows have the same number of fields, above one."""
    block = block[: block.find(b"\n", 1 << 18) + 1 or None]
    if re.fullmatch(rb"[^,;\t\n]*\n(-?\d+(,\d+(e-?\d+)?)?%?\n+)+", block) and re.search(
        rb",\d\d", block
    ):
        return Dialect(";")  # One column, with decimal commas.
    brackets = (False, True) if _PRINTED.search(block) else (False,)
    present = [separator for separator in SEPARATORS if separator.encode() in block]
    candidates = [Dialect(separator, flag) for separator in present for flag in brackets]
    if _TICK.search(block):
        candidates.append(Dialect(" ", ticked=True))
    # With none of these, or none that fits, it is one column.
    candidates.insert(0, Dialect("\t"))
    return max(candidates, key=lambda dialect: _fit(dialect, block))


def _fit(dialect: Dialect, block: bytes) -> tuple[int, ...]:
    """How well the lower rows agree, and then the signs that break a tie, surest first."""
    try:
        rows = [row for _, row in dialect.first_rows(block)]
    except InputError:
        return (0,)
    width = usual_width(rows) if rows else 1
    if width == 1:
        return (1,)
    lower = rows[len(rows) // 2 :]
    agreeing = sum(len(row) == width for row in lower) / len(lower)
    # Free text holds many spaces, and proves nothing unless nearly every row agrees.
    if agreeing < (0.9 if dialect.separator == " " and len(lower) > 10 else 0.5):
        return (0,)
    headers = [row for row in rows[:30] if len(row) == width + dialect.ticked]
    named = any(words.hints(cell) for row in headers for cell in row)
    closed = all(
        cell.count("[") + cell.count("(") <= cell.count("]") + cell.count(")") for cell in lower[-1]
    )
    has_a_number = any(_NUMBER.fullmatch(cell) for cell in lower[-1])
    unanimous = all(len(row) == width for row in rows)
    return 2, named, closed, has_a_number or named, named and unanimous
