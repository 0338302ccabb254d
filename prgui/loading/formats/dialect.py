"""Finding how a text file parts its fields, and splitting it accordingly."""

import re

import numpy as np

from prgui.core import limits
from prgui.core.data import words
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.loading.formats import fields
from prgui.loading.formats.header import ROWS_TO_STUDY, is_blank, usual_width
from prgui.loading.formats.text import TextBlock

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
"""Each with the code of its name. In order of trust: a comma may be a decimal mark."""

_PRINTED = re.compile(rb'(?<![^,\s])([\w.]*+\([^()\n"]*+\)|\[++[^\[\]\n"]*+\]++)(?=[,\s])')
_TICK = re.compile(rb"(?<= )[+*](?=\s)")
_NUMBER = re.compile(r"\s*-?\d*[.,]?\d+(e[-+]?\d+)?\s*", re.IGNORECASE)


@frozen()
class Dialect:
    """`bracketed` text holds lists that a program printed without quotes: `1,[0.07, 0.93]`.

    `ticked` text is aligned, with a column that is blank but for a mark in some rows.
    """

    separator: str
    bracketed: bool = False
    ticked: bool = False

    def tidy(self, block: bytes) -> bytes:
        """The same lines, with one separator between fields and quotes around printed lists."""
        mark = re.escape(self.separator.encode())
        if self.bracketed:
            block = _PRINTED.sub(rb'"\1"', block)
        if self.ticked:
            block = _TICK.sub(b"", block)
        if self.separator == " ":
            if b"\t" in block or b"  " in block:
                block = re.sub(rb"[ \t]+", b" ", block)
            block = block.replace(b" \n", b"\n").replace(b"\n ", b"\n").removeprefix(b" ")
            block = re.sub(rb"\A((?:#.*\n)*)", lambda m: m[1].replace(b"# ", b"#"), block)
        elif self._may_pad_quotes(block):
            # To the parser, a quotation mark opens a cell only as its very first character.
            block = re.sub(rb'(?<![^%s\n]) *+("(?:[^"]++|"")*+"?)' % mark, rb"\1", block)
        return block

    def _may_pad_quotes(self, block: bytes) -> bool:
        """Whether a cell may start with spaces and a quotation mark. A pattern would be slow."""
        if b'"' not in block or b" " not in block:
            return False
        data = np.frombuffer(block, np.uint8)
        quotes = np.flatnonzero(data == ord('"'))
        quotes, ends = quotes[data[quotes - 1] == ord(" ")], list(f" \n{self.separator}".encode())
        before, second, third = (data.take(quotes + step, mode="wrap") for step in (-2, 1, 2))
        # Two marks before a word are a quotation inside a cell.
        inside = (second == ord('"')) & ~np.isin(third, [*ends, ord('"')])
        return bool((np.isin(before, ends) & ~inside).any())

    def place_of_ticks(self, block: bytes) -> int:
        """Which field the marks would be."""
        last = [*_TICK.finditer(block)][-1].start()
        return len(block[block.rfind(b"\n", 0, last) + 1 : last].split())

    def first_rows(self, block: TextBlock) -> dict[int, list[str]]:
        """The first records that hold anything, by their lines."""
        rows = self.padded_rows(block).items()
        return {line: [cell.lstrip(" ") for cell in row] for line, row in rows}

    @memo
    def padded_rows(self, block: TextBlock) -> dict[int, list[str]]:
        """The same, with any spaces that their cells start with."""
        taken = 2 * ROWS_TO_STUDY
        while True:
            *lines, rest = block.data.split(b"\n", taken)
            found = fields.split(self.tidy(b"\n".join([*lines, b""])), self.separator, 1)
            single = zip(found.offsets.tolist(), found.columns[0].to_pylist(), strict=True)
            records = sorted(({offset: [cell] for offset, cell in single} | found.odd).items())
            rows = [(block.line + offset, row) for offset, row in records if not is_blank(row)]
            if len(rows) >= ROWS_TO_STUDY or not rest:
                return dict(rows[:ROWS_TO_STUDY])
            taken *= 4


def find_dialect(block: bytes, stated: str | None) -> Dialect:
    """The dialect under which the most rows have the same number of fields, above one."""
    if stated is not None and not re.fullmatch(r"[\t !#-~\x01\x1f]", stated):
        raise Refusal("bad_separator", separator=stated)
    block = block[: block.find(b"\n", 1 << 18) + 1 or None]
    one_column = re.fullmatch(rb"[^,;\t\n]*\n(-?\d+(,\d+(e-?\d+)?)?%?\n+)+", block)
    if not stated and one_column and re.search(rb",\d\d", block):
        return Dialect(";")  # Its commas are decimal marks.
    brackets = (False, True) if _PRINTED.search(block) else (False,)
    present = [mark for mark in stated or SEPARATORS if mark.encode() in block]
    # With none of the others, or none that fits, it is one column.
    candidates = [
        Dialect(stated or "\t"),
        *(Dialect(s, flag) for s in present for flag in brackets),
    ]
    if " " in present and _TICK.search(block):
        candidates.append(Dialect(" ", ticked=True))
    return max(dict.fromkeys(candidates), key=lambda dialect: _fit(dialect, block))


def _fit(dialect: Dialect, block: bytes) -> tuple[int, ...]:
    """How well the lower rows agree, and then the signs that break a tie, surest first."""
    rows = list(dialect.first_rows(TextBlock(block, 1, 0, 0)).values())
    width = usual_width(rows) if rows else 1
    if width == 1:
        return (1,)
    if width > limits.COLUMNS:
        return (1, 0)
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
    return 2, named, closed, has_a_number or named, named and unanimous, named and has_a_number
